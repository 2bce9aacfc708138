// Two-level: round-robin within a small active set. A warp that starts a long wait gives up its
// place to one that is pending, so the groups reach their loads at different times.
#pragma once

#include <utility>

#include "emulator/gpu/timing/schedulers/scheduler.hpp"

namespace halfwarp {

class TwoLevel final : public Scheduler {
 public:
  explicit TwoLevel(const Gpu& gpu) : capacity_(gpu.sm.active_warps) {}

  Pick pick(const WarpPool& pool) override {
    const WarpSet awake = pool.running & ~pool.long_waiting;
    active_ &= awake;
    while (count(active_) < capacity_ && active_ != awake) {
      last_promoted_ = next_after(last_promoted_, awake & ~active_);
      active_ |= bit(last_promoted_);
    }
    const WarpSet ready = pool.eligible & active_;
    const WarpSet pending = pool.eligible & ~active_;
    if (ready == 0) return Pick::idle_until(pool.now + 1, {"{w} {is} outside the active set", pending});

    const unsigned before = last_issued_;
    last_issued_ = next_after(before, ready);
    if (!std::exchange(has_issued_, true)) return Pick::warp(last_issued_, "the first ready in the active set");
    return Pick::warp(last_issued_,
                      pending != 0 ? Reason("next after {w}; {w} {is} outside the active set", bit(before), pending)
                                   : Reason("next after {w} in the active set", bit(before)));
  }

  std::optional<WarpSet> active_set(const WarpPool& pool) const override {
    return active_ & pool.running & ~pool.long_waiting;
  }

 private:
  unsigned capacity_;
  WarpSet active_ = 0;
  unsigned last_promoted_ = kMaxWarpsPerSm - 1;
  unsigned last_issued_ = kMaxWarpsPerSm - 1;
  bool has_issued_ = false;
};

}  // namespace halfwarp
