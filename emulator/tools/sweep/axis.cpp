#include "emulator/tools/sweep/axis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "emulator/gpu/machine/files/gpu_loader.hpp"
#include "emulator/support/files.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp {
namespace {

constexpr std::size_t kLongestRange = 100'000;
constexpr std::int64_t kKilobyte = 1024;

/// Paths and macros may hold two dots as well, but do not start as a number does.
bool is_range(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" -");
  return text.find("..") != std::string_view::npos && std::isdigit(static_cast<unsigned char>(text[first])) != 0;
}

std::int64_t whole_number(std::string_view text, const Location& where) {
  text = trim(text);
  const bool is_negative = text.starts_with('-');
  const auto size = parse_size(text.substr(is_negative ? 1 : 0));
  if (!size || *size > INT64_MAX / 4)
    throw InputError(where, "a range is of whole numbers, and is written 1..8, 0..64:16 or 32..1024*2");
  return static_cast<std::int64_t>(*size) * (is_negative ? -1 : 1);
}

void add_range(std::string_view text, Axis& axis) {
  const std::size_t dots = text.find("..");
  const std::size_t mark = std::min(text.find_first_of(":*", dots), text.size());
  const bool multiplies = text.substr(mark).starts_with('*');
  const std::int64_t first = whole_number(text.substr(0, dots), axis.where);
  const std::int64_t last = whole_number(text.substr(dots + 2, mark - dots - 2), axis.where);
  const std::int64_t step = mark == text.size() ? 1 : whole_number(text.substr(mark + 1), axis.where);
  if (last < first) throw InputError(axis.where, "a range goes from its smaller end to its larger");
  if (multiplies && (step < 2 || first < 1))
    throw InputError(axis.where, "a range by factors starts above 0, and has a factor of 2 or more");
  if (step < 1) throw InputError(axis.where, "a range's step is 1 or more");

  // Constants take no unit.
  const bool keeps_unit = axis.kind == Axis::Kind::setting && text.find_first_of("kKmMgG") != std::string_view::npos;
  for (std::int64_t value = first;; value = multiplies ? value * step : value + step) {
    if (axis.values.size() == kLongestRange)
      throw InputError(axis.where, fmt::format("that is more than {} values", with_commas(kLongestRange)));
    const bool in_kilobytes = keeps_unit && value % kKilobyte == 0;
    axis.values.push_back(in_kilobytes ? fmt::format("{}KB", value / kKilobyte) : std::to_string(value));
    if (value > (multiplies ? last / step : last - step)) return;
  }
}

Axis::Kind kind_of(const std::string& key) {
  if (key == "gpu") return Axis::Kind::gpu;
  if (key == "kernel") return Axis::Kind::kernel;
  for (const char* size : {"block", "local", "grid", "global", "regs"}) {
    if (key == size) return Axis::Kind::launch;
  }
  return is_setting_key(key) || key.find('.') != std::string::npos ? Axis::Kind::setting : Axis::Kind::constant;
}

}  // namespace

std::string Axis::label(const std::string& value) const {
  if (kind != Kind::program && kind != Kind::gpu) return value;
  return std::ranges::count(values, stem_of(value), stem_of) == 1 ? stem_of(value) : value;
}

std::string Axis::setting_of(const std::string& value) const {
  const bool needs_name =
      kind == Kind::constant || kind == Kind::launch || (kind == Kind::setting && name != kSchedulerKey);
  return (needs_name ? name + '=' : "") + label(value);
}

std::size_t axis_named(const std::vector<Axis>& axes, const std::string& name, const Location& where) {
  std::vector<std::string> headings;
  for (const Axis& axis : axes) {
    if (axis.name == name || axis.heading() == name) return headings.size();
    headings.push_back(axis.heading());
  }
  throw InputError(where, fmt::format("'{}' is not one of the axes, which are {}", name, join(headings)));
}

Axis vary(const std::string& key, const std::vector<std::string>& values, const Location& where) {
  const std::string name = key == "scheduler" ? kSchedulerKey : key;
  Axis axis = {kind_of(name), name, {}, where};
  for (const std::string& value : values) {
    if (is_range(value)) {
      add_range(value, axis);
    } else {
      axis.values.push_back(value);
    }
  }
  return axis;
}

}  // namespace halfwarp
