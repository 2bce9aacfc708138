// A warp scheduler. It owns some of the SM's warp slots, and at most once in each issue interval it picks one of their
// warps to issue. Which one is up to its policy; those are in schedulers/.
// Left out: two instructions of one warp in one issue.
#pragma once

#include <optional>
#include <stdexcept>
#include <vector>

#include "emulator/gpu/timing/run_options.hpp"
#include "emulator/gpu/timing/schedulers/scheduler.hpp"

namespace halfwarp {

class WarpScheduler {
 public:
  /// Only one that `is_watched` can give an `account`.
  WarpScheduler(const Gpu& gpu, unsigned index, std::unique_ptr<Scheduler> policy, bool is_watched)
      : issue_interval_(gpu.sm.issue_interval), is_watched_(is_watched), policy_(std::move(policy)) {
    for (unsigned slot = 0; slot < kMaxWarpsPerSm; ++slot) slots_ |= gpu.scheduler_of(slot) == index ? bit(slot) : 0;
  }

  WarpSet slots() const { return slots_; }
  Cycle free_at() const { return free_at_; }
  Scheduler& policy() const { return *policy_; }

  /// `pool` holds only its own warps. Nothing, if it is busy, no warp is eligible, or its policy prefers to wait.
  /// A caller that knows the policy's class may name it, unless the scheduler is watched.
  template <class Policy = Scheduler>
  std::optional<unsigned> pick(const WarpPool& pool) {
    if (pool.now < free_at_ || pool.eligible == 0) return std::nullopt;
    const Pick pick = static_cast<Policy&>(*policy_).pick(pool);
    if (std::is_same_v<Policy, Scheduler> && is_watched_) remember(pool, pick);
    if (pick.is_idle()) {
      if (pick.ask_again_at > kLatestWake)
        throw InputError("the scheduler idles until so late a cycle that it would never be asked again");
      last_refusal_ = pick;
      free_at_ = std::max(pick.ask_again_at, pool.now + 1);
      return std::nullopt;
    }
    if (pick.slot >= kMaxWarpsPerSm || (pool.eligible & bit(pick.slot)) == 0)
      throw std::logic_error("the scheduler picked a warp that is not eligible");
    free_at_ = pool.now + issue_interval_;
    return pick.slot;
  }

  /// What it did with the cycle that has just run. The pool's eligible warps are those that were ready as it began.
  PickEvent account(const WarpPool& pool) const;

  /// The last time that its policy let no ready warp go, if it ever has.
  const Pick& last_refusal() const { return last_refusal_; }

 private:
  static constexpr Cycle kLatestWake = Cycle{1} << 47U;

  void remember(const WarpPool& pool, const Pick& pick);

  Cycle free_at_ = 0;
  WarpSet slots_ = 0;
  unsigned issue_interval_;
  bool is_watched_;
  std::unique_ptr<Scheduler> policy_;
  std::unique_ptr<PickEvent> last_answer_;  // of the policy
  Pick last_refusal_;
};

/// One SM's.
std::vector<WarpScheduler> make_warp_schedulers(const Gpu& gpu, const RunOptions& options);

/// Those who hear of an SM's blocks, issues and L1: the run's listeners, and any of its policies that listen.
std::vector<Listener*> listeners_of(const std::vector<WarpScheduler>& schedulers, const RunOptions& options);

}  // namespace halfwarp
