#include "emulator/device/repeats/launch_history.hpp"

#include <algorithm>
#include <bit>

#include "emulator/device/specials_read.hpp"
#include "emulator/gpu/timing/schedulers/registry.hpp"

namespace halfwarp::repeats {
namespace {

// Costs are rough. Their unit is the host's time to compare one byte.
std::uint64_t cost_to_run(const LaunchResult& result) {
  const bool was_timed = result.is_timed() && !result.counts.estimate;
  return 100'000 + work_in(result.totals) * (was_timed ? 512 : 64);
}

std::uint64_t cost_to_repeat(const Footprint& footprint) { return footprint.bytes_read + 3 * footprint.bytes_written; }

std::uint64_t cost_to_keep(const Footprint& footprint) {
  return 50'000 + footprint.bytes_read + 16 * footprint.bytes_written;
}

/// Of the host's memory, for all the records.
std::uint64_t room_beside(const GlobalMemory& memory) {
  constexpr std::uint64_t kLeast = 16 << 20;
  constexpr std::uint64_t kMost = sizeof(std::size_t) < 8 ? 64 << 20 : 1 << 30;
  return std::clamp(4 * memory.bytes_in_use(), kLeast, kMost);
}

}  // namespace

bool LaunchHistory::may_serve(const Gpu& gpu, const GlobalMemory& memory, const RunOptions& options) {
  const std::span<const SchedulerEntry> builtin = builtin_schedulers();
  return options.reuses_launches && options.listeners.empty() && memory.journal == nullptr && !options.scheduler &&
         options.spared.empty() && options.spared_accesses.empty() &&
         std::ranges::find(builtin, gpu.sm.scheduler, &SchedulerEntry::name) != builtin.end();
}

/// A kernel that does not repeat is soon compared only in short bursts, unless that costs it next to nothing.
bool LaunchHistory::KnownKernel::is_worth_comparing() const {
  constexpr std::uint64_t kFirstTries = 8;
  constexpr std::uint64_t kBurst = 4;
  constexpr std::uint64_t kBurstsApart = 128;
  return is_cheap_to_keep || misses < kFirstTries || misses % kBurstsApart < kBurst;
}

LaunchHistory::KnownKernel& LaunchHistory::known(const Kernel& kernel) {
  constexpr std::size_t kMostKernels = 1024;
  const auto found = kernels_.find(&kernel);
  if (found != kernels_.end() && are_alike(found->second.copy, kernel)) return found->second;
  if (kernels_.size() == kMostKernels) kernels_.clear();
  KnownKernel fresh = {kernel, ++kernels_seen_, reads_special(kernel, Special::globaltimer), reads_clock_or_sm(kernel)};
  return kernels_.insert_or_assign(&kernel, std::move(fresh)).first->second;
}

LaunchResult LaunchHistory::launch(const Place& place, Launch launch, const RunOptions& options) {
  KnownKernel& kernel = known(*launch.kernel);
  const Key setting = key_of(place.gpu, place.memory, launch, options);
  const bool compares = kernel.is_worth_comparing();
  Key key;
  if (compares) {
    key = {kernel.number, kernel.reads_timer ? std::bit_cast<std::uint64_t>(launch.start_seconds) : 0};
    key.insert(key.end(), setting.begin(), setting.end());
    key.insert(key.end(), launch.arguments.begin(), launch.arguments.end());
  }
  if (const LaunchRecord* record = compares ? records_.find(key, options) : nullptr) {
    if (options.on_progress) options.on_progress({launch.kernel, 0, launch.grid.volume()});
    kernel.misses = 0;
    record->effects.repeat();
    place.output += record->output;
    LaunchResult result = record->result;
    result.launch = std::move(launch);
    result.is_repeat = true;
    return result;
  }
  ++kernel.misses;

  // A try may have to be undone, which another thread of the host would see.
  const bool may_save =
      options.samples && !options.functional && options.needs_values && !options.host_has_threads && !kernel.sees_chip;
  if (may_save && !kernel.saver) kernel.saver = std::make_unique<TimeSaver>(kernel.copy);
  TimeSaver::Plan plan = may_save ? kernel.saver->plan(setting, launch, place.memory, options) : TimeSaver::Plan{};

  const std::uint64_t room = room_beside(place.memory);
  std::optional<MemoryJournal> journal;
  if (compares || plan.tries())
    journal.emplace(place.memory, plan.may_undo() ? INT64_MAX : compares ? static_cast<std::int64_t>(room / 2) : -1);
  const std::size_t printed = place.output.size();
  LaunchResult result =
      may_save ? kernel.saver->run(place, launch, options, std::move(plan)) : place.run(launch, options);
  if (compares && journal) {
    const Footprint footprint = footprint_of(*journal);
    kernel.cost_to_keep = cost_to_keep(footprint);
    if (journal->is_whole() && 2 * footprint.bytes_written <= room &&
        2 * cost_to_repeat(footprint) <= cost_to_run(result) &&
        !(options.host_has_threads && footprint.is_shared_with_host)) {
      records_.add({std::move(key), MemoryEffects(*journal), result, place.output.substr(printed),
                    footprint.is_shared_with_host},
                   room);
    }
  }
  constexpr std::uint64_t kTimesCheaper = 16;
  kernel.is_cheap_to_keep = kTimesCheaper * kernel.cost_to_keep <= cost_to_run(result);
  return result;
}

}  // namespace halfwarp::repeats
