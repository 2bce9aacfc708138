// Where the host's code is. Taking one is cheap; finding its line is not, and is done only for a message.
#pragma once

#include <array>
#include <cstdint>

#include "emulator/support/errors.hpp"

namespace halfwarp::cuda {

struct CallSite {
  static CallSite here();

  /// From `__builtin_return_address`.
  static CallSite before(const void* return_address) {
    return {{reinterpret_cast<std::uintptr_t>(return_address) - 1}};
  }

  /// The innermost line of the program's own source. Empty if it has no line tables, or there is no addr2line.
  /// For one thread at a time.
  Location locate() const;

  /// " at saxpy.cu:12", or nothing.
  std::string at() const;

  auto operator<=>(const CallSite&) const = default;

  std::array<std::uintptr_t, 24> frames{};
};

}  // namespace halfwarp::cuda
