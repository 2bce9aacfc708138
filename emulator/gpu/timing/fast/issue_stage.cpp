#include "emulator/gpu/timing/fast/issue_stage.hpp"

#include <algorithm>

namespace halfwarp {
namespace {

template <class Policy>
bool all_follow(const std::vector<WarpScheduler>& schedulers) {
  return std::ranges::all_of(
      schedulers, [](const WarpScheduler& each) { return dynamic_cast<Policy*>(&each.policy()) != nullptr; });
}

}  // namespace

IssueStage::IssueStage(const LaunchState& launch, const IssueQueues& queues)
    : memory_queue_(queues.for_memory()), units_(launch.gpu), load_store_(units_.pipeline(0, Unit::lsu)) {
  std::vector<WarpScheduler> schedulers = make_warp_schedulers(launch.gpu, launch.options);
  listeners_ = listeners_of(schedulers, launch.options);
  is_greedy_ = launch.options.listeners.empty() && all_follow<GreedyThenOldest>(schedulers);
  is_round_robin_ = launch.options.listeners.empty() && all_follow<LooseRoundRobin>(schedulers);
  issuers_.reserve(schedulers.size());
  for (WarpScheduler& scheduler : schedulers) issuers_.push_back({std::move(scheduler)});
  first_ = issuers_.data();
  closed_.occupy(kNever - 1, {1});
  for (unsigned index = 0; index < issuers_.size(); ++index) {
    Issuer& issuer = issuers_[index];
    issuer.next = &issuers_[(index + 1) % issuers_.size()];
    issuer.queues.fill({0, &closed_});
    for (const Unit unit : queues.units)
      issuer.queues.at(queues.for_unit(unit)).pipeline = &units_.pipeline(index, unit);
    issuer.queues.at(queues.for_memory()).pipeline = &load_store_;
  }
}

void IssueStage::turn_gate(Cycle from, bool is_refusing) {
  gate_.set_closed(is_refusing, from, load_store_);
  for (Issuer& issuer : issuers_) {
    issuer.queues.at(memory_queue_).pipeline = is_refusing ? &closed_ : &load_store_;
    issuer.look_at = std::min(issuer.look_at, from);
  }
}

}  // namespace halfwarp
