// Keeps what a program's launches did: their sums by kernel, and for a page, a recording of each kernel's first.
#pragma once

#include "emulator/analysis/recorded_run.hpp"
#include "emulator/cuda/runtime/program_result.hpp"

namespace halfwarp::cuda {

class LaunchLog {
 public:
  /// With no window, nothing is recorded.
  LaunchLog(Device& device, const std::optional<RecordingWindow>& window);

  /// `kernels` is how many the program has, for sharing out the window's cap.
  LaunchResult run(const Launch& launch, RunOptions options, std::size_t kernels);

  const std::vector<KernelTotal>& totals() const { return totals_; }
  const std::vector<LaunchEntry>& sequence() const { return sequence_; }
  const RecordedRun& recorded() const { return recorded_; }

 private:
  LaunchResult record(const Launch& launch, RunOptions options, const RecordingWindow& window);
  void add(const LaunchResult& result);

  Device& device_;
  std::optional<RecordingWindow> window_;
  std::vector<KernelTotal> totals_;
  std::map<const Kernel*, std::size_t> places_;
  std::vector<LaunchEntry> sequence_;
  std::uint64_t launches_ = 0;
  RecordedRun recorded_;
};

}  // namespace halfwarp::cuda
