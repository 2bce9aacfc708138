#include "emulator/device/repeats/forecasts.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "emulator/device/l2_guess.hpp"
#include "emulator/device/sampling/scaled_counters.hpp"
#include "emulator/device/sampling/work.hpp"
#include "emulator/support/floats/standard_floats.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp::repeats {
namespace {

constexpr double kSamplesBeforeForecasts = 3;  // which take about ten seconds
constexpr double kLeastOfSample = 1.0 / 512;   // a shorter launch is timed about as quickly as it is forecast
constexpr std::size_t kTestsToPass = 4;
constexpr double kMostError = 0.1;
constexpr double kMostDistance = 0.2;
constexpr unsigned kLongestGap = 16;
constexpr std::size_t kTestsKept = 16;
constexpr std::size_t kMostPrecedents = 32;

std::vector<double> work_by_instruction(const LaunchResult& result) {
  std::vector<double> work;
  work.reserve(result.counts.by_instruction.size());
  for (const Counters& counters : result.counts.by_instruction)
    work.push_back(sampling::work_of(result.launch.kernel->code[work.size()], counters));
  return work;
}

double total_of(const std::vector<double>& work) { return std::accumulate(work.begin(), work.end(), 0.0); }

/// While there are few waves, one more block can take as long as all the rest.
bool fill_chip_alike(const Gpu& gpu, const LaunchResult& first, const LaunchResult& second) {
  constexpr std::uint64_t kManyWaves = 10;
  const auto have_like_waves = [&](std::uint64_t blocks_in_wave) {
    const auto waves = [&](const LaunchResult& each) {
      return std::min(divide_up(each.launch.grid.volume(), blocks_in_wave), kManyWaves);
    };
    return waves(first) == waves(second);
  };
  const unsigned per_sm = first.occupancy.blocks_per_sm;
  return first.launch.block.volume() == second.launch.block.volume() && per_sm == second.occupancy.blocks_per_sm &&
         have_like_waves(gpu.sm_count()) && have_like_waves(std::uint64_t{gpu.sm_count()} * per_sm);
}

/// The launch's own counts, with the precedent's costs for each instruction.
RunCounts counts_like(const RunCounts& timed, const RunCounts& untimed, double scale) {
  const auto scaled = [scale](std::uint64_t count) { return sampling::as_count(static_cast<double>(count) * scale); };
  RunCounts counts = {.cycles = std::max<Cycle>(scaled(timed.cycles), 1),
                      .sms_used = timed.sms_used,
                      .sm_active_cycles = std::max<Cycle>(scaled(timed.sm_active_cycles), 1),
                      .by_instruction = untimed.by_instruction};
  for (std::size_t pc = 0; pc < counts.by_instruction.size(); ++pc)
    sampling::take_costs(counts.by_instruction[pc], timed.by_instruction[pc]);
  for (const PartitionTraffic& each : timed.partitions)
    counts.partitions.push_back({scaled(each.packets), scaled(each.bytes), scaled(each.busy_cycles)});
  return counts;
}

}  // namespace

bool Forecasts::are_trusted(const RunOptions& options) const {
  return made_ < gap_ && work_timed_ >= kSamplesBeforeForecasts * static_cast<double>(options.sample_work);
}

std::optional<Forecasts::Match> Forecasts::nearest_to(const Gpu& gpu, const LaunchResult& launch,
                                                      const std::vector<double>& work) const {
  // The latest launch is the likeliest to have found the same in L2, so an older one must be clearly nearer.
  constexpr double kClearly = 0.01;
  const double total = total_of(work);
  std::optional<Match> best;
  for (const Precedent& precedent : precedents_) {
    const LaunchResult& earlier = precedent.result;
    if (!fill_chip_alike(gpu, earlier, launch)) continue;
    double differs = 0;
    for (std::size_t pc = 0; pc < work.size(); ++pc) differs += std::abs(work[pc] - precedent.work[pc]);
    const double blocks = ratio(launch.launch.grid.volume(), earlier.launch.grid.volume());
    const double distance = std::max(differs / total, std::abs(blocks - 1));
    if (distance <= (best ? best->distance - kClearly : kMostDistance))
      best = Match{&precedent, distance, total / total_of(precedent.work)};
  }
  return best;
}

std::optional<LaunchResult> Forecasts::make(const Gpu& gpu, const LaunchResult& untimed, const GlobalMemory& memory,
                                            const RunOptions& options) {
  const StandardFloats floats;
  const std::optional<Match> match = nearest_to(gpu, untimed, work_by_instruction(untimed));
  if (!match) {
    gap_ /= 2;  // since the functional run was wasted
    return std::nullopt;
  }
  ++made_;
  const RunCounts& timed = match->precedent->result.counts;
  RunCounts counts = counts_like(timed, untimed.counts, match->scale);
  const Estimate own = timed.estimate.value_or(Estimate{timed.cycles, timed.cycles});
  const double doubt = 1 + kMostError + std::ranges::max(errors_) + match->distance;
  counts.estimate = {.least_cycles = sampling::as_count(static_cast<double>(own.least_cycles) * match->scale / doubt),
                     .most_cycles = sampling::as_count(static_cast<double>(own.most_cycles) * match->scale * doubt),
                     .counted_blocks = untimed.launch.grid.volume(),
                     .has_values = true,
                     .is_borrowed = true};
  if (options.warm_l2 != nullptr) {
    // All of a large buffer would push everything out, though the precedent used only a part of it.
    counts.l2_use = guess_l2_use(*options.warm_l2, *memory.journal);
    if (counts.l2_use->overflows && timed.l2_use && !timed.l2_use->overflows)
      counts.l2_use = std::make_shared<const L2Use>(options.warm_l2->repeated(*timed.l2_use));
  }
  LaunchResult result = summarise(gpu, untimed.launch, untimed.occupancy, std::move(counts));
  result.warnings = untimed.warnings;
  return result;
}

void Forecasts::add(const Gpu& gpu, const LaunchResult& timed, const RunOptions& options) {
  const StandardFloats floats;
  const auto budget = static_cast<double>(options.sample_work);
  std::vector<double> work = work_by_instruction(timed);
  const double total = total_of(work);
  if (total < kLeastOfSample * budget) {
    gap_ = 0;
    return;
  }
  work_timed_ += std::min(total, budget);
  if (const std::optional<Match> match = nearest_to(gpu, timed, work)) {
    errors_.push_front(std::abs(match->scale * ratio(match->precedent->result.counts.cycles, timed.counts.cycles) - 1));
    if (errors_.size() > kTestsKept) errors_.pop_back();
    const bool passes = errors_.size() >= kTestsToPass &&
                        *std::max_element(errors_.begin(), errors_.begin() + kTestsToPass) <= kMostError;
    gap_ = passes ? std::clamp(std::max(2 * made_, gap_), 1U, kLongestGap) : 0;
    made_ = 0;
  }
  if (precedents_.size() == kMostPrecedents) precedents_.pop_back();
  precedents_.push_front({timed, std::move(work)});
}

}  // namespace halfwarp::repeats
