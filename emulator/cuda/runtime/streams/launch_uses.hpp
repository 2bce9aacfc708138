// Notes which bytes of global memory a launch uses, and how.
#pragma once

#include <map>

#include "emulator/cuda/runtime/allocations.hpp"
#include "emulator/cuda/runtime/streams/footprint.hpp"
#include "emulator/gpu/events/listener.hpp"

namespace halfwarp::cuda {

/// It needs a functional run.
class LaunchUses final : public Listener {
 public:
  LaunchUses(GlobalMemory& memory, Allocations& allocations) : memory_(memory), allocations_(allocations) {}

  void on_launch(const Kernel& kernel) override { kernel_ = &kernel; }
  void before_access(const AccessOperands& operands) override { operands_ = operands; }
  void on_issue(const IssueEvent& event) override;

  Footprint footprint() const;

  /// From the first to the last byte in each buffer that the host can use too, by the buffer's address and whether
  /// they are written.
  using Ranges = std::map<std::pair<std::uint64_t, bool>, ByteRange>;
  Ranges shared_ranges() const { return may_signal_host() ? Ranges{} : shared_; }

  /// A fence or a volatile word is how a running kernel signals to the host, which may then rightly not wait.
  bool may_signal_host() const { return shares_volatile_ || (has_fence_ && !shared_.empty()); }

 private:
  GlobalMemory& memory_;
  Allocations& allocations_;
  const Kernel* kernel_ = nullptr;
  AccessOperands operands_{};
  ByteSet read_;
  ByteSet written_;
  ByteSet polled_;
  ByteSet signalled_;
  Ranges shared_;
  bool has_fence_ = false;
  bool shares_volatile_ = false;
};

}  // namespace halfwarp::cuda
