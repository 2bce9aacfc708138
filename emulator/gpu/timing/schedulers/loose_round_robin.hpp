// Loose round-robin: take turns, skipping warps that cannot go. Warps advance together, so they
// also reach their long loads together.
#pragma once

#include "emulator/gpu/timing/schedulers/scheduler.hpp"

namespace halfwarp {

class LooseRoundRobin final : public Scheduler {
 public:
  Pick pick(const WarpPool& pool) override {
    const WarpSet before = last_;
    const unsigned next = before == 0 ? lowest(pool.eligible) : next_after(lowest(before), pool.eligible);
    last_ = bit(next);
    if (before == 0) return Pick::warp(next, "the first ready");
    return Pick::warp(next, before == last_ ? Reason("the only one ready") : Reason("next after {w}", before));
  }

 private:
  WarpSet last_ = 0;
};

}  // namespace halfwarp
