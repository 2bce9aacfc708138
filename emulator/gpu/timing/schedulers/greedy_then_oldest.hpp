// Greedy-then-oldest: stay with one warp until it stalls, then take the oldest. Warps drift
// apart, so some compute while others wait for memory.
#pragma once

#include "emulator/gpu/timing/schedulers/scheduler.hpp"

namespace halfwarp {

class GreedyThenOldest final : public Scheduler {
 public:
  Pick pick(const WarpPool& pool) override {
    if ((pool.eligible & current_) != 0) return Pick::warp(lowest(current_), {"{w} is still ready", current_});
    const WarpSet stalled = current_ & pool.running;
    const unsigned oldest = pool.oldest(pool.eligible);
    current_ = bit(oldest);
    return Pick::warp(oldest, stalled != 0 ? Reason("{w} stalled; {w} is the oldest ready", stalled, current_)
                                           : Reason("{w} is the oldest ready", current_));
  }

  /// The warp that it stays with, if there is one yet.
  WarpSet current() const { return current_; }

 private:
  WarpSet current_ = 0;
};

}  // namespace halfwarp
