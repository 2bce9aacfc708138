// Turns debugging information into PTX's `.file` and `.loc`. A function that has none gets the lines of the IR itself.
#pragma once

#include <map>
#include <string>

#include "isa/llvm/syntax.hpp"

namespace halfwarp::llvm {

class SourceLines {
 public:
  explicit SourceLines(const Module& module) : module_(module) {}

  /// Each gives a `.loc`. Line 0 means that the optimiser has lost it.
  std::string of_function(const Function& function);
  std::string of_instruction(const Value& instruction, const Function& function);

  /// The `.file` of each number that those have used.
  std::string files() const;

 private:
  struct File {
    std::size_t number = 0;
    bool is_systems = false;
  };

  File file_of(const Metadata& scope);
  File file_named(const std::string& path);
  std::string place_of(const Metadata& location);

  const Module& module_;
  std::map<std::string, std::size_t> numbers_;  // by path
  std::map<const Metadata*, File> files_;
};

}  // namespace halfwarp::llvm
