// Keeps what a program's launches did: their sums by kernel, and for a page, a recording of each kernel's first.
#pragma once

#include "emulator/cuda/runtime/program_result.hpp"
#include "emulator/report/page/fault_replay.hpp"

namespace halfwarp::cuda {

class LaunchLog {
 public:
  /// With no window, nothing is recorded.
  LaunchLog(Device& device, const std::optional<RecordingWindow>& window)
      : device_(device), window_(window), replay_(device) {}

  /// `index` counts the program's launches. `kernels` is how many it has, for sharing out the window's cap.
  LaunchResult run(std::uint64_t index, const Launch& launch, const RunOptions& options, std::size_t kernels);

  /// Of the next launch, if a kernel made it.
  void set_parent(std::optional<std::uint64_t> index) { parent_ = index; }

  /// Puts it on the page, whether or not the launch was recorded.
  void note_fault(std::uint64_t index, const Launch& launch, const Error& error);

  std::vector<KernelTotal> totals() const;
  std::uint64_t repeats() const { return repeats_; }
  std::uint64_t borrowed() const { return borrowed_; }
  const std::vector<LaunchEntry>& sequence() const { return sequence_; }

  /// Each launch is a run of its own, so that it keeps its number, and one that faults takes no figures from the rest.
  std::vector<RecordedRun> recorded(const std::optional<CheckReport>& checks) const;

 private:
  LaunchResult run_or_record(std::uint64_t index, const Launch& launch, const RunOptions& options, std::size_t kernels);
  bool prepare_replay(std::uint64_t index, const Launch& launch, const RunOptions& options);
  RecordedRun& entry_for(std::uint64_t index, const Launch& launch);
  LaunchResult record(RecordedRun& into, const Launch& launch, RunOptions options, RecordingWindow window);
  void add(const LaunchResult& result);

  Device& device_;
  std::optional<RecordingWindow> window_;
  std::size_t events_ = 0;  // recorded so far
  FaultReplay replay_;
  std::uint64_t bytes_to_copy_ = std::uint64_t{1} << 30U;  // for replays; each launch earns more
  std::vector<KernelTotal> totals_;  // whose figures are worked out from their counts only at the end
  std::uint64_t repeats_ = 0;
  std::uint64_t borrowed_ = 0;
  std::map<const Kernel*, std::size_t> places_;
  std::optional<std::uint64_t> parent_;
  std::vector<LaunchEntry> sequence_;
  std::vector<RecordedRun> recorded_;
};

}  // namespace halfwarp::cuda
