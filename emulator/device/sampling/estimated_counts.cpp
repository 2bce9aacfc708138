#include "emulator/device/sampling/estimated_counts.hpp"

#include "emulator/device/sampling/scaled_counters.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp::sampling {
namespace {

std::uint64_t scaled(std::uint64_t count, double factor) { return as_count(static_cast<double>(count) * factor); }

std::vector<Counters> counters_of(const Survey& survey, const TimedPart& sample, double chips) {
  // What the sample left out is like its steady stretch.
  const double stretches = std::max(0.0, survey.total() / chips - sample.work()) / std::max(sample.steady_work(), 1.0);
  std::vector<Counters> all(survey.counters().size());
  for (std::size_t pc = 0; pc < all.size(); ++pc) {
    Counters& counters = all[pc];
    add_scaled(counters, survey.counters()[pc], ratio(survey.blocks(), survey.counted_blocks()));
    Counters timed = sample.counts.by_instruction[pc];
    add_scaled(timed, sample.steady_counters[pc], stretches);
    take_costs(counters, timed);
  }
  return all;
}

/// The SMs of a scale model are the chip's own, so if the chip is slower, its warps wait longer for memory.
void stretch_waits(std::vector<Counters>& by_instruction, double slowdown) {
  const std::vector<WarpState> for_memory = {WarpState::global, WarpState::texture, WarpState::memory_queue};
  const auto cycles_in = [&](const std::vector<WarpState>& states) {
    Cycle sum = 0;
    for (const Counters& counters : by_instruction) {
      for (const WarpState state : states) sum += counters.in(state);
    }
    return static_cast<double>(sum);
  };
  std::vector<WarpState> waits;
  for (const WarpStateInfo& info : kWarpStates) {
    if (info.state != WarpState::issued) waits.push_back(info.state);
  }
  const double added = (cycles_in(waits) + cycles_in({WarpState::issued})) * (slowdown - 1);
  if (cycles_in(for_memory) > std::max(0.0, -added)) waits = for_memory;
  const double factor = 1 + added / std::max(cycles_in(waits), 1.0);
  for (Counters& counters : by_instruction) {
    for (const WarpState state : waits) counters.in(state) = scaled(counters.in(state), factor);
  }
}

/// The sample says how much traffic there is, and a run on the whole chip how it is spread.
std::vector<PartitionTraffic> partitions_of(const Findings& findings, Cycle cycles) {
  const std::vector<PartitionTraffic>& sampled = findings.sample.counts.partitions;
  std::vector<PartitionTraffic> all = findings.pilot != nullptr ? findings.pilot->counts.partitions : sampled;
  const auto spread = [&](std::uint64_t PartitionTraffic::*field, double factor) {
    const auto sum = [field](const std::vector<PartitionTraffic>& partitions) {
      std::uint64_t total = 0;
      for (const PartitionTraffic& each : partitions) total += each.*field;
      return total;
    };
    if (sum(all) == 0) {
      for (PartitionTraffic& each : all) each.*field = 1;
    }
    factor *= ratio(sum(sampled), sum(all));
    for (PartitionTraffic& each : all) each.*field = scaled(each.*field, factor);
  };
  const double times = findings.survey.total() / findings.sample.work();
  spread(&PartitionTraffic::packets, times);
  spread(&PartitionTraffic::bytes, times);
  spread(&PartitionTraffic::busy_cycles,
         times * ratio(findings.sample.places.sms, findings.chip.sms) * ratio(all.size(), sampled.size()));
  for (PartitionTraffic& each : all) each.busy_cycles = std::min(each.busy_cycles, cycles);
  return all;
}

}  // namespace

RunCounts estimated_counts(const Findings& findings, const EstimatedCycles& cycles, bool has_values) {
  const TimedPart& sample = findings.sample;
  const unsigned sms = findings.chip.sms;
  RunCounts counts = {.cycles = std::max<Cycle>(as_count(cycles.likely), 1),
                      .sms_used = sms,
                      .by_instruction = counters_of(findings.survey, sample, ratio(sms, sample.places.sms))};
  stretch_waits(counts.by_instruction, cycles.slowdown);
  counts.partitions = partitions_of(findings, counts.cycles);

  // SMs fall idle as long before the end as they did in the sample.
  const double idle =
      static_cast<double>(sample.counts.cycles) - ratio(sample.counts.sm_active_cycles, sample.places.sms);
  counts.sm_active_cycles = as_count(std::max(cycles.likely - idle, cycles.likely / sms) * sms);

  Estimate& estimate = counts.estimate.emplace();
  estimate.least_cycles = std::min(as_count(cycles.least), counts.cycles);
  estimate.most_cycles = std::max(as_count(cycles.most), counts.cycles);
  estimate.timed_sms = sample.places.sms;
  estimate.timed_blocks = sample.blocks_begun;
  for (const Counters& counters : sample.counts.by_instruction)
    estimate.timed_instructions += counters.warp_instructions;
  estimate.counted_blocks = findings.survey.counted_blocks();
  estimate.has_values = has_values;
  return counts;
}

}  // namespace halfwarp::sampling
