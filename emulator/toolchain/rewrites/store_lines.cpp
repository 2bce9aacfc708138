// When clang 14 joins neighbouring stores into a vector store, it gives that the line of whichever instruction follows
// them. So each store is followed by a label for debuggers, which has the same line and changes no code.
//
//   store float %w, ptr %p, !dbg !7      ->      the same, and then      call void @llvm.dbg.label(...), !dbg !7
#include <fmt/core.h>

#include "emulator/support/text.hpp"
#include "emulator/toolchain/rewrites/rewrites.hpp"
#include "emulator/toolchain/variables/debug_nodes.hpp"

namespace halfwarp::clang_driver {

std::string with_store_lines_kept(const std::string& ir) {
  // Only -O0 makes whole line tables. It joins no stores, and clang would crash on a label in those tables.
  if (!mentions(ir, "emissionKind: DebugDirectivesOnly")) return ir;
  std::vector<std::string> lines = split(ir, '\n');
  std::deque<SourceType> no_types;
  const DebugNodes nodes(lines, no_types);
  for (std::string& line : lines) {
    const std::string place = line.starts_with("  store ") ? debug_place_in(line) : "";
    if (place.empty()) continue;
    const std::string scope = nodes.field(place.substr(place.rfind(' ') + 1), "scope");
    line += fmt::format(
        "\n  call void @llvm.dbg.label(metadata !DILabel(scope: {}, name: \"stored\", file: null, line: 0)){}", scope,
        place);
  }
  constexpr std::string_view kDeclaration = "\ndeclare void @llvm.dbg.label(metadata)";
  return join(lines, "\n") + (mentions(ir, kDeclaration) ? "" : std::string(kDeclaration) + '\n');
}

}  // namespace halfwarp::clang_driver
