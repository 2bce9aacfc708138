#include "isa/llvm/source_lines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "emulator/support/text.hpp"
#include "isa/llvm/names.hpp"

namespace halfwarp::llvm {
namespace {

std::uint64_t number_in(const Metadata& node, std::string_view field) {
  return std::min<std::uint64_t>(parse_size(node.fields[field]).value_or(0), UINT32_MAX);
}

}  // namespace

SourceLines::File SourceLines::file_named(const std::string& path) {
  return {numbers_.try_emplace(path, numbers_.size() + 1).first->second, path.starts_with("/usr/")};
}

SourceLines::File SourceLines::file_of(const Metadata& scope) {
  const Metadata& file = module_.node(scope.fields["file"]);
  const auto [entry, is_new] = files_.try_emplace(&file);
  if (is_new) entry->second = file_named(std::filesystem::path(file.fields["directory"]) / file.fields["filename"]);
  return entry->second;
}

std::string SourceLines::place_of(const Metadata& location) {
  return fmt::format("{} {} {}", file_of(module_.node(location.fields["scope"])).number, number_in(location, "line"),
                     number_in(location, "column"));
}

std::string SourceLines::of_function(const Function& function) {
  if (!function.attributes.has("!dbg"))
    return fmt::format(".loc {} {} 0", file_named(module_.source.path).number, function.line);
  const Metadata& subprogram = module_.node(function.attributes["!dbg"]);
  return fmt::format(".loc {} {} 0", file_of(subprogram).number, number_in(subprogram, "line"));
}

std::string SourceLines::of_instruction(const Value& instruction, const Function& function) {
  if (!function.attributes.has("!dbg"))
    return fmt::format(".loc {} {} 0", file_named(module_.source.path).number, instruction.line);
  if (!instruction.attributes.has("!dbg"))
    return fmt::format(".loc {} 0 0", file_of(module_.node(function.attributes["!dbg"])).number);

  // Code from a library counts toward the nearest line of the user's that called it.
  const Metadata* location = &module_.node(instruction.attributes["!dbg"]);
  std::string own = ".loc " + place_of(*location);
  for (unsigned depth = 0; depth < kDeepestNesting && location->fields.has("inlinedAt"); ++depth) {
    location = &module_.node(location->fields["inlinedAt"]);
    if (!file_of(module_.node(location->fields["scope"])).is_systems)
      return own + ", inlined_at " + place_of(*location);
  }
  return own;
}

std::string SourceLines::files() const {
  std::string text;
  for (const auto& [path, number] : numbers_) text += fmt::format(".file {} {}\n", number, quoted(path));
  return text;
}

}  // namespace halfwarp::llvm
