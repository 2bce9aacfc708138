// Reads LLVM's IR a line at a time.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace halfwarp::clang_driver {

using IrLines = std::span<std::string>;

inline bool mentions(const std::string& line, std::string_view part) { return line.find(part) != std::string::npos; }

/// The name that starts at `start`, with its `%` or `@`.
inline std::string name_at(const std::string& line, std::size_t start) {
  return start == std::string::npos ? "" : line.substr(start, line.find_first_of(" ,()", start) - start);
}

inline std::string result_of(const std::string& line) { return line.starts_with("  %") ? name_at(line, 2) : ""; }

/// ", !dbg !7", or nothing if the line has no place in the source.
inline std::string debug_place_in(const std::string& line) {
  const std::size_t start = line.find(", !dbg ");
  return start == std::string::npos ? "" : line.substr(start, line.find(',', start + 1) - start);
}

inline std::vector<IrLines> functions_in(IrLines lines) {
  std::vector<IrLines> functions;
  for (std::size_t at = 0, start = 0; at < lines.size(); ++at) {
    if (lines[at].starts_with("define ")) start = at;
    if (lines[at] == "}") functions.push_back(lines.subspan(start, at - start));
  }
  return functions;
}

}  // namespace halfwarp::clang_driver
