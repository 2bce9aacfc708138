// All the checks of `--check`, as one listener. It needs a functional run, where blocks go one at a
// time; what it finds does not depend on that order.
#pragma once

#include <deque>

#include "emulator/observe/check/barrier_check.hpp"
#include "emulator/observe/check/global_check.hpp"
#include "emulator/observe/check/shared_check.hpp"
#include "emulator/observe/check/value_check.hpp"

namespace halfwarp {

class Checker final : public Listener {
 public:
  /// Both must outlive it.
  Checker(const Gpu& gpu, const GlobalMemory& memory) : context_{gpu, memory} {}
  Checker(const Checker&) = delete;
  Checker& operator=(const Checker&) = delete;
  ~Checker() override = default;

  /// It must be told of each launch before that runs.
  void expect(const Launch& launch) { expected_.push_back(launch); }

  /// What the host does to global memory between launches, by physical address.
  void note_host_write(std::uint64_t start, std::uint64_t bytes) { global_.set_written(start, bytes, true); }
  void note_allocation(std::uint64_t start, std::uint64_t bytes) { global_.set_written(start, bytes, false); }

  std::vector<Defect> defects() const { return context_.log.defects(); }

  void on_launch(const Kernel& /*kernel*/) override {
    context_.launch = expected_.at(0);
    expected_.pop_front();
    context_.log.begin(context_.launch);
    shared_.start_launch();
    global_.start_launch();
    barriers_.start_launch();
  }

  void on_block_start(const BlockEvent& /*event*/) override {
    shared_.start_block();
    global_.start_block();
    barriers_.start_block();
    values_.start_block();
  }

  void on_issue(const IssueEvent& event) override {
    shared_.on_issue(event);
    global_.on_issue(event);
    barriers_.on_issue(event);
    values_.on_issue(event);
  }

  void on_block_end(const BlockEvent& /*event*/) override { barriers_.end_block(); }

 private:
  CheckContext context_;
  std::deque<Launch> expected_;
  SharedCheck shared_{context_};
  GlobalCheck global_{context_};
  BarrierCheck barriers_{context_};
  ValueCheck values_{context_};
};

}  // namespace halfwarp
