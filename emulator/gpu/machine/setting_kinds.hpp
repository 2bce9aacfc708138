// One function for each kind of row in the table of settings.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <type_traits>

#include "emulator/gpu/machine/settings.hpp"
#include "emulator/support/number.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp::setting_kinds {

using Kind = Setting::Kind;

/// Reaches one field of a Gpu, to read or to write it, by its distance from the start.
template <class T>
struct Field {
  using Value = T;

  std::ptrdiff_t offset;

  T& write(Gpu& gpu) const { return *reinterpret_cast<T*>(reinterpret_cast<std::byte*>(&gpu) + offset); }
  const T& read(const Gpu& gpu) const {
    return *reinterpret_cast<const T*>(reinterpret_cast<const std::byte*>(&gpu) + offset);
  }
};

inline const Gpu& sample_gpu() {
  static const Gpu sample{};
  return sample;
}

/// `part` is in `sample_gpu()`.
template <class T>
Field<T> field_of(const T& part) {
  return {reinterpret_cast<const std::byte*>(&part) - reinterpret_cast<const std::byte*>(&sample_gpu())};
}

template <class T>
Field<T> at(T Gpu::*member) {
  return field_of(sample_gpu().*member);
}

template <class Section, class T>
Field<T> at(const Field<Section>& section, T Section::*member) {
  return field_of(section.read(sample_gpu()).*member);
}

struct Range {
  std::uint64_t least;
  std::uint64_t most;
  bool power_of_two = false;
};

constexpr bool kPowerOfTwo = true;
constexpr std::uint64_t kMillion = 1'000'000;
constexpr std::uint64_t kMegabyte = 1 << 20;

template <class AnyField>
Setting whole(const std::string& name, const AnyField& field, Range range, const char* meaning,
              Kind kind = Kind::integer) {
  const auto show = [kind](std::uint64_t value) {
    return kind == Kind::bytes ? format_size(value) : std::to_string(value);
  };
  const char* noun = kind == Kind::bytes ? "a size" : "a whole number";
  return {name,
          kind,
          fmt::format("{} from {} to {}", range.power_of_two ? "a power of two" : noun, show(range.least),
                      show(range.most)),
          meaning,
          [field, range](Gpu& gpu, const std::string& text) {
            const auto value = parse_size(text);
            if (!value || *value < range.least || *value > range.most) return false;
            field.write(gpu) = static_cast<typename AnyField::Value>(*value);
            return !range.power_of_two || std::has_single_bit(*value);
          },
          [field, show](const Gpu& gpu) { return show(field.read(gpu)); }};
}

template <class T>
Setting bytes(const std::string& name, const Field<T>& field, Range range, const char* meaning) {
  return whole(name, field, range, meaning, Kind::bytes);
}

/// Written as "8 KB / 16 KB", since a comma would part the values of a sweep.
template <std::size_t Most>
Setting sizes(const std::string& name, const Field<std::array<unsigned, Most>>& field, const char* meaning) {
  return {name,
          Kind::word,
          fmt::format("none, or up to {} rising sizes with / between them", Most),
          meaning,
          [field](Gpu& gpu, const std::string& text) {
            std::array<unsigned, Most>& list = field.write(gpu) = {};
            std::size_t length = 0;
            for (const std::string& item : lower_case(text) == "none" ? std::vector<std::string>() : split(text, '/')) {
              const std::uint64_t size = parse_size(trim(item)).value_or(0);
              if (length == Most || size > 16 * kMegabyte || size <= std::ranges::max(list)) return false;
              list.at(length++) = static_cast<unsigned>(size);
            }
            return true;
          },
          [field](const Gpu& gpu) {
            std::vector<std::string> items;
            for (const unsigned size : field.read(gpu)) {
              if (size != 0) items.push_back(format_size(size));
            }
            return items.empty() ? "none" : join(items, " / ");
          }};
}

inline Setting real(const std::string& name, const Field<double>& field, double least, double most,
                    const char* meaning) {
  return {name,
          Kind::real,
          fmt::format("a number from {} to {}", least, most),
          meaning,
          [=](Gpu& gpu, const std::string& text) {
            const auto value = Number::parse(text);
            if (value) field.write(gpu) = value->real;
            return value && value->real >= least && value->real <= most;
          },
          [field](const Gpu& gpu) { return fmt::format("{}", field.read(gpu)); }};
}

/// `names` are in the order of the enum.
template <class AnyField, class T = typename AnyField::Value>
Setting choice(const std::string& name, const AnyField& field, const std::vector<std::string>& names,
               const char* meaning) {
  return {name,
          std::is_same_v<T, bool> ? Kind::boolean : Kind::word,
          "one of " + join(names),
          meaning,
          [field, names](Gpu& gpu, const std::string& text) {
            const auto found = std::ranges::find(names, lower_case(text));
            if (found != names.end()) field.write(gpu) = static_cast<T>(found - names.begin());
            return found != names.end();
          },
          [field, names](const Gpu& gpu) { return names.at(static_cast<std::size_t>(field.read(gpu))); },
          names};
}

template <class AnyField>
Setting flag(const std::string& name, const AnyField& field, const char* meaning) {
  return choice(name, field, {"false", "true"}, meaning);
}

inline Setting word(const std::string& name, const Field<std::string>& field, const char* values, const char* meaning) {
  return {name,
          Kind::word,
          values,
          meaning,
          [field](Gpu& gpu, const std::string& text) {
            field.write(gpu) = lower_case(text);
            return !text.empty();
          },
          [field](const Gpu& gpu) { return field.read(gpu); }};
}

/// The name of a policy, which the component that has such policies looks up.
inline Setting policy(const std::string& name, const Field<std::string>& field, const std::vector<std::string>& names,
                      const char* meaning) {
  return {name,
          Kind::word,
          "one of " + join(names),
          meaning,
          [field, names](Gpu& gpu, const std::string& text) {
            field.write(gpu) = lower_case(text);
            return std::ranges::count(names, field.read(gpu)) != 0;
          },
          [field](const Gpu& gpu) { return field.read(gpu); },
          names};
}

inline Setting optional(Setting setting) {
  setting.is_optional = true;
  return setting;
}

/// Shared memory, global memory and all that lies between.
std::vector<std::vector<Setting>> memory_sections();

}  // namespace halfwarp::setting_kinds
