// Reads the debugging information in LLVM's IR, whose nodes are lines such as
//
//   !37 = !DILocalVariable(name: "sum", scope: !13, file: !3, line: 11, type: !17)
#pragma once

#include <map>

#include "emulator/toolchain/rewrites/ir_lines.hpp"
#include "isa/ptx/source_variables.hpp"

namespace halfwarp::clang_driver {

class DebugNodes {
 public:
  /// The types are made in `types`, which must outlive them.
  DebugNodes(IrLines lines, std::deque<SourceType>& types);

  /// Without its quotes. Empty if there is no such node or field.
  std::string field(const std::string& node, std::string_view name) const;
  std::uint64_t number(const std::string& node, std::string_view name) const;

  /// Such as "DISubprogram".
  bool is(const std::string& node, std::string_view kind) const;

  /// The whole path of the file that the node is in.
  std::string path_of(const std::string& node) const;

  /// The function that holds a scope, or nothing.
  std::string function_of(std::string scope) const;

  /// The last line that has code in a function or a block.
  unsigned last_line_of(const std::string& scope) const;

  const SourceType* type_of(const std::string& node);

 private:
  std::vector<std::string> items_of(const std::string& list) const;
  void read_array(const std::string& node, SourceType& type);
  void read_members(const std::string& node, SourceType& type);

  std::map<std::string, std::string> nodes_;
  std::map<std::string, unsigned> last_lines_;
  std::deque<SourceType>& types_;
  std::map<std::string, const SourceType*> types_by_node_;
};

}  // namespace halfwarp::clang_driver
