// Alarms for up to 64 sleepers, so that nobody is polled and the clock can jump to the next one.
// Alarms within 64 cycles sit in a ring of sets, one for each cycle; later ones are searched.
#pragma once

#include <algorithm>
#include <utility>

#include "emulator/events/basics.hpp"

namespace halfwarp {

class WakeWheel {
 public:
  /// `id` must have no alarm, and `when` must be after `now`.
  void set(unsigned id, Cycle when, Cycle now) {
    if (when - now < kSize) [[likely]] {
      ring_[when % kSize] |= bit(id);
      occupied_ |= bit(when % kSize);
    } else {
      alarms_[id] = when;
      far_ |= bit(id);
      earliest_far_ = std::min(earliest_far_, when);
    }
  }

  /// The earliest alarm, or kNever.
  Cycle next(Cycle now) const {
    const Cycle in_ring = now + lowest(std::rotr(occupied_, static_cast<int>(now % kSize)));
    return std::min(occupied_ == 0 ? kNever : in_ring, earliest_far_);
  }

  /// Removes and returns the sleepers whose alarm is now. No cycle with an alarm may be passed over.
  std::uint64_t take_due(Cycle now) {
    if (earliest_far_ == now) [[unlikely]]
      bring_near(now);
    occupied_ &= ~bit(now % kSize);
    return std::exchange(ring_[now % kSize], 0);
  }

 private:
  static constexpr unsigned kSize = 64;

  [[gnu::noinline]] void bring_near(Cycle now) {
    earliest_far_ = kNever;
    for (const unsigned id : Members(std::exchange(far_, 0))) set(id, alarms_[id], now);
  }

  std::uint64_t occupied_ = 0;
  std::uint64_t far_ = 0;
  Cycle earliest_far_ = kNever;
  std::array<std::uint64_t, kSize> ring_{};
  std::array<Cycle, kSize> alarms_{};  // of the far ones
};

}  // namespace halfwarp
