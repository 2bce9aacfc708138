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
  /// The warps of one scheduler that are awake and want one port, and the pipeline that serves it.
  struct Line {
    WarpSet warps = 0;
    Pipeline* pipeline = nullptr;
  };

  /// One scheduler.
  struct Issuer {
    Cycle tries_at = kNever;  // it has nothing to pick before then, unless a warp wakes
    Cycle free_at = 0;
    Issuer* next = nullptr;
    std::unique_ptr<Scheduler> policy;
    std::array<Line, kPortCount> lines{};
    WarpSet slots = 0;

    Line& line(Port port) { return lines[index(port)]; }
    const Line& line(Port port) const { return lines[index(port)]; }
  };

  /// `has_special_work` if any instruction can use the SFUs or the DPUs.
  IssueStage(const Gpu& gpu, const SchedulerFactory& make_scheduler, bool has_special_work = true);

  Issuer& issuer_for(unsigned slot) { return schedulers_[slot % schedulers_.size()]; }
  std::vector<Scheduler*> policies() const;

  /// Lets each free scheduler pick, and calls `issue(slot)` for its pick, which must leave its line. If that returns false, the others wait for
  /// another call in the same cycle. `describe()` gives the whole SM's pool. Whoever takes a common unit picks last
  /// next time, so none starves. Returns the earliest that any could pick again, if no warp wakes.
  template <class Policy, class Describe, class Issue>
  Cycle run_schedulers(Cycle now, Describe describe, Issue issue) {
    Cycle earliest = kNever;
    Issuer* const first = first_;
    Issuer* scheduler = first;
    do {
      if (scheduler->tries_at <= now) {
        bool goes_on = true;
        if (const WarpSet eligible = eligible_for(*scheduler, now); eligible != 0) {
          if (const auto slot = pick<Policy>(*scheduler, eligible, describe())) goes_on = issue(*slot);
        }
        scheduler->tries_at = next_chance(*scheduler);
        if (!goes_on) return now;
      }
      earliest = std::min(earliest, scheduler->tries_at);
      scheduler = scheduler->next;
    } while (scheduler != first);
    return earliest;
  }

  void set_memory_refusing(Cycle from, bool is_refusing) {
    if (is_refusing != gate_.is_closed()) turn_gate(from, is_refusing);
  }

  /// See Pipeline::closed_before and state_at.
  ClosedCycles closed_before(Cycle end, Port port, const Pipeline& pipeline) const {
    return port == Port::global ? gate_.closed_before(end, pipeline) : pipeline.closed_before(end);
  }
  WarpState state_at(Cycle now, Port port, const Pipeline& pipeline) const {
    const bool is_refused = port == Port::global && gate_.is_closed();
    return std::min(pipeline.state_at(now), is_refused ? WarpState::memory_queue : WarpState::not_selected);
  }

 private:
  static constexpr std::size_t index(Port port) { return static_cast<std::size_t>(port); }
  static WarpSet all_if(bool condition) { return -static_cast<WarpSet>(condition); }

  void turn_gate(Cycle from, bool is_refusing);

  /// Calls `visit(free_at, warps)` for each pipeline, with the warps that it would take.
  template <class Visit>
  void for_each_queue(const Issuer& scheduler, Visit visit) const {
    const auto visit_line = [&](Port port, WarpSet others = 0) {
      visit(scheduler.line(port).pipeline->free_at(), scheduler.line(port).warps | others);
    };
    visit_line(Port::sp);
    visit_line(Port::shared, scheduler.line(Port::global).warps & through_gate_);
    if (!has_special_work_) return;
    visit_line(Port::sfu);
    visit_line(Port::dpu);
  }

  // These two use masks in place of branches, which the host could not predict.
  WarpSet eligible_for(const Issuer& scheduler, Cycle now) const {
    WarpSet served = 0;
    for_each_queue(scheduler, [&](Cycle free_at, WarpSet warps) { served |= warps & all_if(free_at <= now); });
    return served;
  }

  Cycle next_chance(const Issuer& scheduler) const {
    Cycle earliest = kNever;
    for_each_queue(scheduler, [&](Cycle free_at, WarpSet warps) {
      earliest = std::min(earliest, free_at | all_if(warps == 0));
    });
    return std::max(earliest, scheduler.free_at);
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
    Issuer* const if_common = scheduler.next;
    Issuer* const if_own = first_;
    first_ = (scheduler.line(Port::sp).warps & chosen) == 0 ? if_common : if_own;
    scheduler.free_at = pool.now + issue_interval_;
    return pick.slot;
  }

  WarpSet through_gate_ = ~WarpSet{0};  // all warps, or none
  bool has_special_work_;
  std::vector<Pipeline> pipelines_;
  std::vector<Issuer> schedulers_;
  Issuer* first_;
  MemoryGate gate_;
  Cycle issue_interval_;
};

}  // namespace halfwarp
