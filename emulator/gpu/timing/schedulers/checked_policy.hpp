// Wraps a user's policy. A wrong pick or an exception is then the user's mistake, and gets a message like any other.
#pragma once

#include <fmt/core.h>

#include "emulator/gpu/timing/schedulers/scheduler.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp {

class CheckedPolicy final : public Scheduler, private Listener {
 public:
  CheckedPolicy(std::string name, const SchedulerFactory& make, const Gpu& gpu) : name_(std::move(name)) {
    policy_ = guarded([&] { return make(gpu); });
    if (!policy_) throw InputError(fmt::format("the factory of scheduler '{}' returned null", name_));
    hearer_ = policy_->listener();
  }

  Pick pick(const WarpPool& pool) override {
    const Pick pick = guarded([&] { return policy_->pick(pool); });
    if (pick.is_idle() || (pick.slot < kMaxWarpsPerSm && (pool.eligible & bit(pick.slot)) != 0)) return pick;
    std::vector<std::string> eligible;
    for (const unsigned slot : Members(pool.eligible)) eligible.push_back(std::to_string(slot));
    throw InputError(fmt::format("scheduler '{}' picked warp {} in cycle {}, when only these were eligible: {}", name_,
                                 pick.slot, pool.now, join(eligible)));
  }

  std::optional<WarpSet> active_set(const WarpPool& pool) const override {
    return guarded([&] { return policy_->active_set(pool); });
  }

  Listener* listener() override { return hearer_ != nullptr ? this : nullptr; }

 private:
  template <class Call>
  std::invoke_result_t<Call> guarded(Call call) const {
    try {
      return call();
    } catch (const Error&) {
      throw;
    } catch (const std::exception& thrown) {
      throw InputError(fmt::format("scheduler '{}' threw an exception: {}", name_, thrown.what()));
    } catch (...) {
      throw InputError(fmt::format("scheduler '{}' threw an exception", name_));
    }
  }

  // clang-format off
  void on_block_start(const BlockEvent& event) override { guarded([&] { hearer_->on_block_start(event); }); }
  void on_block_end(const BlockEvent& event) override { guarded([&] { hearer_->on_block_end(event); }); }
  void on_issue(const IssueEvent& event) override { guarded([&] { hearer_->on_issue(event); }); }
  void on_cache(const CacheEvent& event) override { guarded([&] { hearer_->on_cache(event); }); }
  // clang-format on

  std::string name_;
  std::unique_ptr<Scheduler> policy_;
  Listener* hearer_ = nullptr;
};

}  // namespace halfwarp
