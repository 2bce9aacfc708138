#include "emulator/gpu/timing/warp_scheduler.hpp"

#include "emulator/gpu/timing/schedulers/registry.hpp"

namespace halfwarp {

void WarpScheduler::remember(const WarpPool& pool, const Pick& pick) {
  if (!last_answer_) last_answer_ = std::make_unique<PickEvent>();
  *last_answer_ = {.cycle = pool.now,
                   .slot = pick.is_idle() ? std::nullopt : std::optional(pick.slot),
                   .ready = pool.eligible,
                   .reason = pick.reason,
                   .active = policy_->active_set(pool)};
}

PickEvent WarpScheduler::account(const WarpPool& pool) const {
  if (last_answer_ && last_answer_->cycle == pool.now) return *last_answer_;
  PickEvent event = {.cycle = pool.now, .ready = pool.eligible, .active = policy_->active_set(pool)};
  if (pool.eligible == 0) {
    event.reason = "no warp is ready";
  } else if (pool.now >= free_at_) {
    event.reason = {"another scheduler took what {w} needs", pool.eligible};
  } else if (last_answer_->slot) {
    event.reason = {"it issues once in {n} cycles, and did in cycle {n}", issue_interval_, last_answer_->cycle};
  } else {
    event.reason = last_answer_->reason;  // for which the policy asked to be left alone
  }
  return event;
}

std::vector<WarpScheduler> make_warp_schedulers(const Gpu& gpu, const RunOptions& options) {
  const SchedulerFactory& make_policy = options.scheduler ? options.scheduler : scheduler_of(gpu).make;
  std::vector<WarpScheduler> schedulers;
  schedulers.reserve(gpu.sm.schedulers);
  for (unsigned index = 0; index < gpu.sm.schedulers; ++index)
    schedulers.emplace_back(gpu, index, make_policy(gpu), !options.listeners.empty());
  return schedulers;
}

std::vector<Listener*> listeners_of(const std::vector<WarpScheduler>& schedulers, const RunOptions& options) {
  std::vector<Listener*> listeners = options.listeners;
  for (const WarpScheduler& scheduler : schedulers) {
    if (Listener* listener = scheduler.policy().listener()) listeners.push_back(listener);
  }
  return listeners;
}

}  // namespace halfwarp
