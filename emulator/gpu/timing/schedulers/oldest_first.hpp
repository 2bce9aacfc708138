// Oldest-first: always the oldest warp that can go, even in the middle of another's run.
#pragma once

#include "emulator/gpu/timing/schedulers/scheduler.hpp"

namespace halfwarp {

class OldestFirst final : public Scheduler {
 public:
  Pick pick(const WarpPool& pool) override {
    const unsigned oldest = pool.oldest(pool.eligible);
    return Pick::warp(oldest, {"{w} is the oldest ready", bit(oldest)});
  }
};

}  // namespace halfwarp
