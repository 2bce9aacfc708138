#include "emulator/toolchain/variables/line_starts.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "emulator/toolchain/variables/variable_uses.hpp"

namespace halfwarp::clang_driver {
namespace {

/// 0 if it has none, or does none of its line's work, or is such that nothing may stand before it.
std::uint64_t working_line_of(IrLines function, std::size_t at, const DebugNodes& nodes) {
  const std::string& line = function[at];
  const auto ends_life = [&](std::size_t each) {
    return each < function.size() && mentions(function[each], "@llvm.lifetime.end");
  };
  if (!line.starts_with("  ") || line.starts_with("  ]") || is_variable_declaration(line) ||
      mentions(line, " = phi ") || ends_life(at) || (mentions(line, " = bitcast ") && ends_life(at + 1)))
    return 0;
  const std::string place = debug_place_in(line);
  return nodes.number(place.substr(place.rfind(' ') + 1), "line");
}

bool only_jumps(const std::string& line) { return line.starts_with("  br label "); }

bool starts_trip(const std::string& label) {
  return std::ranges::any_of(std::array{"for.body", "while.body", "do.body"},
                             [&](const char* name) { return label.starts_with(name); });
}

}  // namespace

std::vector<const std::string*> line_starts_in(IrLines function, const DebugNodes& nodes) {
  // A jump counts only if it is all that its line has, as `break` is.
  std::set<std::uint64_t> lines_with_work;
  for (std::size_t at = 0; at < function.size(); ++at) {
    if (!only_jumps(function[at])) lines_with_work.insert(working_line_of(function, at, nodes));
  }
  std::vector<const std::string*> starts;
  std::uint64_t previous = 0;
  bool is_cleanup = false;
  for (std::size_t at = 0; at < function.size(); ++at) {
    const std::string& text = function[at];
    if (!text.empty() && !text.starts_with(' '))
      is_cleanup = at != 0 && mentions(text.substr(0, text.find(':')), "cond.cleanup");
    if (starts_trip(text)) previous = 0;
    const std::uint64_t line = working_line_of(function, at, nodes);
    if (line == 0 || line == previous || is_cleanup || (only_jumps(text) && lines_with_work.contains(line))) continue;
    starts.push_back(&text);
    previous = line;
  }
  return starts;
}

}  // namespace halfwarp::clang_driver
