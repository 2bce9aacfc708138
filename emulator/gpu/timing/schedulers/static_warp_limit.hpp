// Static warp limiting (Rogers, O'Connor and Aamodt, MICRO 2012): only the SM's oldest few warps may issue, so that
// their data fits in L1. A warp at a barrier gives up its place, or the rest of its block could never get there.
#pragma once

#include "emulator/gpu/timing/schedulers/scheduler_entry.hpp"
#include "emulator/gpu/timing/schedulers/throttled_greedy.hpp"

namespace halfwarp {

class StaticWarpLimit final : public Scheduler {
 public:
  static constexpr Parameter kLimit = {"limit", 4, 1, kMaxWarpsPerSm, "Warps of an SM that may issue."};

  explicit StaticWarpLimit(const Gpu& gpu) : limit_(kLimit.of(gpu)) {}

  Pick pick(const WarpPool& pool) override {
    const WarpSet held = pool.eligible & ~allowed(pool);
    return greedy_.pick(pool, held, {"{w} {is} not among the oldest {n}", held, limit_});
  }

  std::optional<WarpSet> active_set(const WarpPool& pool) const override { return allowed(pool) & pool.running; }

 private:
  WarpSet allowed(const WarpPool& pool) const {
    const WarpSet candidates = pool.all_running & ~pool.all_at_barrier;
    WarpSet oldest = 0;
    while (count(oldest) < limit_ && oldest != candidates) oldest |= bit(pool.oldest(candidates & ~oldest));
    return oldest;
  }

  unsigned limit_;
  ThrottledGreedy greedy_;
};

}  // namespace halfwarp
