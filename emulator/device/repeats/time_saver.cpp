#include "emulator/device/repeats/time_saver.hpp"

#include "emulator/gpu/execute/faults.hpp"
#include "emulator/gpu/execute/memory_journal.hpp"

namespace halfwarp::repeats {
namespace {

/// A launch that faults with no clock may not with one, as when a block waits for a later one.
std::optional<LaunchResult> run_untimed(const Place& place, const Launch& launch, RunOptions options,
                                        bool can_undo) try {
  options.functional = true;
  options.samples = false;
  return place.run(launch, options);
} catch (const KernelError&) {
  if (!can_undo) throw;
  return std::nullopt;
}

}  // namespace

TimeSaver::Plan TimeSaver::plan(const Key& key, const Launch& launch, GlobalMemory& memory, const RunOptions& options) {
  Plan made = {.pattern = borrowed_.pattern_of(key, launch, memory), .forecasts = forecasts_.are_trusted(options)};
  if (made.pattern) made.chance = borrowed_.chance_of(*made.pattern, launch, memory, options);
  return made;
}

LaunchResult TimeSaver::run(const Place& place, const Launch& launch, const RunOptions& options, Plan plan) {
  std::vector<Counters> work;
  if (plan.tries()) {
    const std::size_t printed = place.output.size();
    std::optional<LaunchResult> untimed = run_untimed(place, launch, options, plan.may_undo());
    std::optional<LaunchResult> result;
    if (plan.pattern && plan.chance != BorrowedTimes::Chance::none) {
      if (untimed) result = borrowed_.borrow(*plan.pattern, *untimed, place.memory, options);
      borrowed_.note_try(result.has_value());
    }
    if (!result && untimed && plan.forecasts) result = forecasts_.make(place.gpu, *untimed, place.memory, options);
    if (result) return std::move(*result);
    place.memory.journal->undo();
    place.output.resize(printed);
    if (untimed) work = std::move(untimed->counts.by_instruction);
    if (!untimed) forecasts_ = {};
  }
  LaunchResult result = place.run(launch, options);
  if (plan.pattern) borrowed_.add(std::move(*plan.pattern), result, std::move(work), place.memory, options);
  forecasts_.add(place.gpu, result, options);
  return result;
}

}  // namespace halfwarp::repeats
