// Why a scheduler did what it did, in its own words:
//
//   Reason("{w} stalled; {w} is the oldest ready", bit(1), bit(0))      reads "w1 stalled; w0 is the oldest ready"
//
// It is put into words only if somebody asks, so it costs a run nothing.
#pragma once

#include <concepts>
#include <string>

#include "emulator/gpu/events/basics.hpp"

namespace halfwarp {

class Reason {
 public:
  constexpr Reason() = default;

  /// `words` is a literal. Each {w} in it stands for a set of warps, and each {n} for a number. {is} reads "is"
  /// or "are", to suit the last set.
  template <std::size_t Length, std::integral... Values>
  constexpr Reason(const char (&words)[Length],
                   Values... values)  // NOLINT(*-avoid-c-arrays, google-explicit-constructor)
      : words_(words), values_{static_cast<std::uint64_t>(values)...} {}

  std::string text() const;

  bool operator==(const Reason&) const = default;

 private:
  const char* words_ = "its policy gives no reason";
  std::array<std::uint64_t, 3> values_{};
};

/// Such as "w0-w3, w8".
std::string warps_text(WarpSet warps);

}  // namespace halfwarp
