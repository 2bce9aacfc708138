// Greedy-then-oldest among the warps that a policy allows. Both of the policies that protect L1 are built on it.
#pragma once

#include "emulator/gpu/timing/schedulers/greedy_then_oldest.hpp"

namespace halfwarp {

class ThrottledGreedy {
 public:
  /// `held` are the eligible warps that may not go, and `why` says why not.
  Pick pick(WarpPool pool, WarpSet held, Reason why) {
    const WarpSet unthrottled =
        (pool.eligible & greedy_.current()) != 0 ? greedy_.current() : bit(pool.oldest(pool.eligible));
    pool.eligible &= ~held;
    if (pool.eligible == 0) return Pick::idle_until(pool.now + 1, why);
    const Pick pick = greedy_.pick(pool);
    return (unthrottled & held) != 0 ? Pick::warp(pick.slot, why) : pick;
  }

 private:
  GreedyThenOldest greedy_;
};

}  // namespace halfwarp
