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
  /// One scheduler.
  struct alignas(128) Issuer {
    Cycle tries_at = kNever;  // it has nothing to pick before then, unless a warp wakes
    Cycle free_at = 0;
    WarpSet slots = 0;
    Issuer* next = nullptr;
    std::unique_ptr<Scheduler> policy;
    std::array<Pipeline*, kPortCount> pipelines{};  // that serve each port

    void note_woken_warp() { tries_at = free_at; }
  };

  /// `has_special_work` if any instruction can use the SFUs or the DPUs.
  IssueStage(const Gpu& gpu, const SchedulerFactory& make_scheduler, bool has_special_work = true);

  Issuer& issuer_for(unsigned slot) { return schedulers_[slot % schedulers_.size()]; }
  std::vector<Scheduler*> policies() const;

  /// The warp's next instruction needs this port, once the warp wakes. The same call takes that back.
  void toggle_want(WarpSet warp, Port port) { wanting_[index(port)] ^= warp; }
  WarpSet wanting(Port port) const { return wanting_[index(port)]; }

  /// Their schedulers must be told too.
  void wake(WarpSet slots) { awake_ |= slots; }

  /// Lets each free scheduler pick, and calls `issue(slot)` for its pick. If that returns false, the others wait for
  /// another call in the same cycle. `describe()` gives the whole SM's pool. Whoever takes a common unit picks last
  /// next time, so none starves. Returns the earliest that any could pick again, if no warp wakes.
  template <class Policy, class Describe, class Issue>
  Cycle run_schedulers(Cycle now, Describe describe, Issue issue) {
    Cycle earliest = kNever;
    Issuer* const first = first_;
    Issuer* scheduler = first;
    do {
      if (scheduler->tries_at <= now) {
        if (const WarpSet eligible = eligible_for(*scheduler, now); eligible != 0) {
          if (const auto slot = pick<Policy>(*scheduler, eligible, describe()); slot && !issue(*slot)) {
            scheduler->tries_at = scheduler->free_at;
            return now;
          }
        }
        scheduler->tries_at = next_chance(*scheduler);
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
    const auto visit_port = [&](Port port, WarpSet others = 0) {
      visit(scheduler.pipelines[index(port)]->free_at(), wanting(port) | others);
    };
    visit_port(Port::sp);
    visit_port(Port::shared, wanting(Port::global) & through_gate_);
    if (!has_special_work_) return;
    visit_port(Port::sfu);
    visit_port(Port::dpu);
  }

  // These two use masks in place of branches, which the host could not predict.
  WarpSet eligible_for(const Issuer& scheduler, Cycle now) const {
    WarpSet served = 0;
    for_each_queue(scheduler, [&](Cycle free_at, WarpSet warps) { served |= warps & all_if(free_at <= now); });
    return served & awake_ & scheduler.slots;
  }

  Cycle next_chance(const Issuer& scheduler) const {
    Cycle earliest = kNever;
    const WarpSet awake = awake_ & scheduler.slots;
    for_each_queue(scheduler, [&](Cycle free_at, WarpSet warps) {
      earliest = std::min(earliest, free_at | all_if((warps & awake) == 0));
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
    first_ += (scheduler.next - first_) & -static_cast<std::ptrdiff_t>((wanting(Port::sp) & chosen) == 0);
    awake_ ^= chosen;
    scheduler.free_at = pool.now + issue_interval_;
    return pick.slot;
  }

  std::array<WarpSet, kPortCount> wanting_{};
  WarpSet awake_ = 0;
  WarpSet through_gate_ = ~WarpSet{0};  // all warps, or none
  bool has_special_work_;
  std::vector<Pipeline> pipelines_;
  std::vector<Issuer> schedulers_;
  Issuer* first_;
  MemoryGate gate_;
  Cycle issue_interval_;
};

}  // namespace halfwarp
