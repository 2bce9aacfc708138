// Nobody knows beforehand on which SM, or when, a kernel will go wrong. But a launch always runs in the same way, so it
// can be run again from the memory that it began with, to record the faulting SM's last cycles.
#pragma once

#include "emulator/report/page/recorded_run.hpp"

namespace halfwarp {

class FaultReplay final : public Listener {
 public:
  /// The device must outlive it.
  explicit FaultReplay(Device& device) : device_(device) {}

  /// Copies the device's memory.
  void on_launch(const Kernel& kernel) override;

  /// If the recording of the latest launch does not lead up to its fault, replaces it with one that does.
  void follow(RecordedLaunch& faulted, const RunOptions& options, RecordingWindow window);

 private:
  /// Nothing, unless the same fault comes again.
  std::optional<Recording> run_again(const RecordedLaunch& faulted, RunOptions options, const RecordingWindow& window);

  Device& device_;
  std::vector<std::vector<std::byte>> memory_;  // by buffer
};

}  // namespace halfwarp
