// An SM's schedulers and the pipelines that they feed. It knows which warps want which unit, and
// lets each scheduler pick among those that are awake and whose unit is free.
//
// Each scheduler owns an equal share of the SPs; the load/store units are common, and so are the SFUs
// and DPUs unless the chip divides them too.
// With no load/store units, loads and stores go down the first scheduler's SPs.
// Left out: two instructions of one warp in one issue.
#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <vector>

#include "emulator/timing/instruction_costs.hpp"
#include "emulator/timing/pipeline.hpp"
#include "emulator/timing/schedulers/scheduler.hpp"

namespace halfwarp {

class IssueStage {
 public:
  /// `has_special_work` if any instruction can use the SFUs or the DPUs.
  IssueStage(const Gpu& gpu, const SchedulerFactory& make_scheduler, bool has_special_work = true);

  /// The pipeline that serves each port for a warp in this slot.
  const std::array<Pipeline*, kPortCount>& pipelines_for(unsigned slot) const {
    return schedulers_[slot % schedulers_.size()].pipelines;
  }

  /// The warp's next instruction needs this port, once the warp wakes.
  void announce(unsigned slot, Port port, bool or_sfus) {
    wanting_[index(port)] |= bit(slot);
    if (or_sfus) [[unlikely]] wanting_[index(Port::sfu)] |= bit(slot);
  }
  void wake(WarpSet slots) { awake_ |= slots; }
  bool is_wanted_now(Port port) const { return (wanting_[index(port)] & awake_) != 0; }
  bool is_anyone_awake() const { return awake_ != 0; }
  WarpSet wanting(Port port) const { return wanting_[index(port)]; }

  /// The warp has been picked.
  void withdraw(unsigned slot, Port port, bool or_sfus) {
    wanting_[index(port)] &= ~bit(slot);
    if (or_sfus) [[unlikely]] wanting_[index(Port::sfu)] &= ~bit(slot);
  }

  std::vector<Scheduler*> policies() const;

  /// Lets each free scheduler pick, and calls `issue(slot)` for its pick, which must `withdraw` it. If that returns
  /// false, the others wait for another call in the same cycle. `describe()` gives the whole SM's pool. Whoever takes
  /// a common unit picks last next time, so none starves. Returns whether any picked.
  template <class Policy = Scheduler, class Describe, class Issue>
  bool run_schedulers(Cycle now, Describe describe, Issue issue) {
    bool has_picked = false;
    Issuer* const first = first_;
    Issuer* scheduler = first;
    do {
      if (const WarpSet eligible = scheduler->free_at <= now ? eligible_for(*scheduler, now) : 0; eligible != 0) {
        has_picked = true;
        if (const auto slot = pick<Policy>(*scheduler, eligible, describe()); slot && !issue(*slot)) break;
      }
      scheduler = scheduler->next;
    } while (scheduler != first);
    return has_picked;
  }

  /// The earliest that any scheduler may pick again.
  Cycle next_free() const {
    Cycle earliest = kNever;
    for (const Issuer& scheduler : schedulers_) earliest = std::min(earliest, scheduler.free_at);
    return earliest;
  }

  /// The earliest that anything could issue, given that no sleeping warp wakes before `next_wake`.
  Cycle next_chance(Cycle next_wake) const {
    Cycle earliest = kNever;
    for (const Issuer& scheduler : schedulers_) {
      Cycle has_work = kNever;
      for (std::size_t port = 0; port < kPortCount; ++port) {
        const WarpSet wanting = wanting_[port] & scheduler.slots;
        if (wanting == 0 || is_refused(port)) continue;
        has_work =
            std::min(has_work, std::max(scheduler.pipelines[port]->free_at(), (wanting & awake_) != 0 ? 0 : next_wake));
      }
      earliest = std::min(earliest, std::max(has_work, scheduler.free_at));
    }
    return earliest;
  }

  void set_memory_refusing(Cycle from, bool is_refusing) {
    if (is_refusing == gate_.is_closed()) return;
    gate_.set_closed(is_refusing, from, *first_->pipelines[index(Port::global)]);
    gate_is_open_ = is_refusing ? 0 : ~WarpSet{0};
  }

  /// See Pipeline::closed_before and state_at.
  ClosedCycles closed_before(Cycle end, Port port, const Pipeline& pipeline) const {
    return port == Port::global ? gate_.closed_before(end, pipeline) : pipeline.closed_before(end);
  }
  WarpState state_at(Cycle now, Port port, const Pipeline& pipeline) const {
    return std::min(pipeline.state_at(now),
                    is_refused(index(port)) ? WarpState::memory_queue : WarpState::not_selected);
  }

 private:
  struct Issuer {
    Cycle free_at = 0;
    WarpSet slots = 0;
    std::array<Pipeline*, kPortCount> pipelines{};
    Issuer* next = nullptr;
    std::unique_ptr<Scheduler> policy;
  };

  static constexpr std::size_t index(Port port) { return static_cast<std::size_t>(port); }
  bool is_refused(std::size_t port) const { return port == index(Port::global) && gate_.is_closed(); }

  WarpSet eligible_for(const Issuer& scheduler, Cycle now) const {
    const auto if_free = [&](Port port, WarpSet warps) {
      return warps & -static_cast<WarpSet>(scheduler.pipelines[index(port)]->free_at() <= now);
    };
    WarpSet served = if_free(Port::sp, wanting(Port::sp)) |
                     if_free(Port::shared, wanting(Port::shared) | (wanting(Port::global) & gate_is_open_));
    if (has_special_work_) served |= if_free(Port::sfu, wanting(Port::sfu)) | if_free(Port::dpu, wanting(Port::dpu));
    return served & awake_ & scheduler.slots;
  }

  template <class Policy>
  std::optional<unsigned> pick(Issuer& scheduler, WarpSet eligible, WarpPool pool) {
    pool.eligible = eligible;
    pool.running &= scheduler.slots;
    pool.long_waiting &= scheduler.slots;
    const Pick pick = static_cast<Policy&>(*scheduler.policy).pick(pool);
    if (pick.is_idle()) {
      scheduler.free_at = std::max(pick.ask_again_at, pool.now + 1);
      return std::nullopt;
    }
    if (std::is_same_v<Policy, Scheduler> && (pick.slot >= kMaxWarpsPerSm || (bit(pick.slot) & eligible) == 0))
      throw std::logic_error("the scheduler picked a warp that is not eligible");
    const WarpSet chosen = bit(pick.slot);
    const std::array<Issuer*, 2> next_first = {first_, scheduler.next};
    first_ = next_first[(wanting(Port::sp) & chosen) == 0 ? 1 : 0];
    awake_ &= ~chosen;
    scheduler.free_at = pool.now + issue_interval_;
    return pick.slot;
  }

  std::array<WarpSet, kPortCount> wanting_{};
  WarpSet awake_ = 0;
  WarpSet gate_is_open_ = ~WarpSet{0};  // for all warps, or none
  bool has_special_work_;
  std::vector<Pipeline> pipelines_;
  std::vector<Issuer> schedulers_;
  Issuer* first_;
  MemoryGate gate_;
  unsigned issue_interval_;
};

}  // namespace halfwarp
