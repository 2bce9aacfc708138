#include "emulator/cuda/runtime/launch_log.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace halfwarp::cuda {
namespace {

constexpr std::size_t kMostShares = 4;
constexpr std::uint64_t kBytesCopiedInAnInstructionsTime = 256;

void add_counts(RunCounts& sum, const RunCounts& more) {
  add_estimate(sum, more);
  sum.cycles += more.cycles;
  sum.sm_active_cycles += more.sm_active_cycles;
  sum.sms_used = std::max(sum.sms_used, more.sms_used);
  for (std::size_t pc = 0; pc < sum.by_instruction.size(); ++pc) sum.by_instruction[pc] += more.by_instruction[pc];
  for (std::size_t i = 0; i < sum.partitions.size(); ++i) {
    sum.partitions[i].packets += more.partitions[i].packets;
    sum.partitions[i].bytes += more.partitions[i].bytes;
    sum.partitions[i].busy_cycles += more.partitions[i].busy_cycles;
  }
}

std::array<unsigned, 6> shape_of(const Launch& launch) {
  return {launch.grid.x, launch.grid.y, launch.grid.z, launch.block.x, launch.block.y, launch.block.z};
}

std::uint64_t threads_of(const Launch& launch) { return launch.grid.volume() * launch.block.volume(); }

}  // namespace

LaunchResult LaunchLog::run(std::uint64_t index, const Launch& launch, const RunOptions& options, std::size_t kernels) {
  const bool can_replay = prepare_replay(index, launch, options);
  try {
    return run_or_record(index, launch, options, kernels);
  } catch (const KernelError& fault) {
    if (!window_) throw;
    std::vector<RecordedLaunch>& launches = entry_for(index, launch).launches;
    if (launches.empty()) launches.push_back({launch, {.sm = window_->sm}});
    launches.back().end_with(fault, options);
    if (can_replay) replay_.follow(launches.back(), options, window_->shared_by(kMostShares));
    throw;
  }
}

/// A replay needs a copy of memory. Many small launches on large buffers must not spend their time on making those,
/// and memory that another thread of the host may be using cannot be put back.
bool LaunchLog::prepare_replay(std::uint64_t index, const Launch& launch, const RunOptions& options) {
  if (!window_ || !window_->follows_fault || window_->launch.value_or(index) != index) return false;
  const std::uint64_t bytes = device_.memory().bytes_in_use();
  if (options.functional || options.host_has_threads || bytes > bytes_to_copy_) return false;
  bytes_to_copy_ -= bytes;
  device_.link(*launch.kernel);
  replay_.on_launch(*launch.kernel);
  return true;
}

std::vector<RecordedRun> LaunchLog::recorded(const std::optional<CheckReport>& checks) const {
  std::vector<RecordedRun> runs = recorded_;
  if (!checks) return runs;
  for (RecordedRun& run : runs) {
    if (run.launches.empty()) continue;
    // The host's own defects go with the first.
    const auto is_own = [&](const Defect& defect) {
      return defect.kernel.empty() ? &run == runs.data() : defect.kernel == run.launches.front().launch.kernel->name;
    };
    std::ranges::copy_if(checks->defects, std::back_inserter(run.checks.emplace().defects), is_own);
  }
  return runs;
}

LaunchResult LaunchLog::run_or_record(std::uint64_t index, const Launch& launch, const RunOptions& options,
                                      std::size_t kernels) {
  if (!window_ || (window_->launch ? *window_->launch != index : places_.contains(launch.kernel))) {
    LaunchResult result = device_.launch(launch, options);
    add(result);
    return result;
  }
  // A program may have hundreds of kernels and launch two, so each takes a fair part of what is left.
  RecordingWindow left = *window_;
  left.most_events -= std::min(left.most_events - 1, events_);
  RecordedRun& entry = entry_for(index, launch);
  LaunchResult result =
      record(entry, launch, options, left.shared_by(left.launch ? 1 : std::min(kernels - places_.size(), kMostShares)));
  events_ += entry.launches.back().recording.events;
  add(result);
  return result;
}

void LaunchLog::note_fault(std::uint64_t index, const Launch& launch, const Error& error) {
  if (window_) entry_for(index, launch).error = error;
}

RecordedRun& LaunchLog::entry_for(std::uint64_t index, const Launch& launch) {
  const std::string label = fmt::format("launch {}: {}", index, launch.kernel->name);
  if (recorded_.empty() || recorded_.back().label != label) recorded_.push_back({label, device_.gpu()});
  return recorded_.back();
}

LaunchResult LaunchLog::record(RecordedRun& into, const Launch& launch, RunOptions options, RecordingWindow window) {
  window.launch.reset();
  Recorder recorder(into.gpu, window);
  options.listeners.push_back(&recorder);
  const auto keep = [&] {
    for (Recording& recording : recorder.take()) into.launches.push_back({launch, std::move(recording)});
  };
  try {
    LaunchResult result = device_.launch(launch, options);
    keep();
    into.outcome.emplace(Explanation{{into.gpu, nullptr}}).result.launches.push_back(result);
    into.mark_estimates();
    return result;
  } catch (...) {
    keep();
    throw;
  }
}

void LaunchLog::add(const LaunchResult& result) {
  const Launch& launch = result.launch;
  bytes_to_copy_ += result.totals.warp_instructions * kBytesCopiedInAnInstructionsTime;
  if (sequence_.size() < ProgramResult::kMostEntries)
    sequence_.push_back(
        {launch.kernel, launch.grid, launch.block, result.counts.cycles, result.seconds, estimate_of(result), parent_});
  const auto [place, is_first] = places_.try_emplace(launch.kernel, totals_.size());
  if (result.is_repeat) ++repeats_;
  if (!result.is_repeat && result.counts.estimate && result.counts.estimate->is_borrowed) ++borrowed_;
  if (is_first) {
    totals_.push_back({result, 1});
    return;
  }
  KernelTotal& total = totals_[place->second];
  ++total.launches;
  total.shapes_vary = total.shapes_vary || shape_of(launch) != shape_of(total.sum.launch);
  LaunchResult& sum = total.sum;
  if (threads_of(launch) > threads_of(sum.launch))
    std::tie(sum.launch, sum.occupancy) = std::tie(launch, result.occupancy);
  sum.seconds += result.seconds;
  add_counts(sum.counts, result.counts);
}

std::vector<KernelTotal> LaunchLog::totals() const {
  std::vector<KernelTotal> totals = totals_;
  for (KernelTotal& total : totals) {
    if (total.launches == 1) continue;
    const double seconds = total.sum.seconds;
    total.sum = summarise(device_.gpu(), total.sum.launch, total.sum.occupancy, std::move(total.sum.counts));
    total.sum.seconds = seconds;
  }
  return totals;
}

}  // namespace halfwarp::cuda
