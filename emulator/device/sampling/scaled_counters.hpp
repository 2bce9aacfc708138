// Arithmetic on whole sets of counters.
#pragma once

#include <algorithm>
#include <cmath>

#include "emulator/gpu/events/counters.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp::sampling {

/// The nearest count. None is negative, and the largest stands for any that is too large.
inline std::uint64_t as_count(double value) {
  constexpr double kMost = 0x1p62;
  return static_cast<std::uint64_t>(std::round(std::clamp(value, 0.0, kMost)));
}

inline void add_scaled(Counters& sum, const Counters& added, double factor) {
  const auto add = [factor](std::uint64_t& to, std::uint64_t value) {
    if (value != 0) to = as_count(static_cast<double>(to) + static_cast<double>(value) * factor);
  };
  for (const Metric& metric : all_metrics()) add(metric.field(sum), metric.value(added));
  for (std::size_t i = kUnitNames.size(); i < kMaxUnitKinds; ++i) add(sum.unit_cycles.at(i), added.unit_cycles.at(i));
}

/// Gives an instruction's counts the cycles and the traffic that it had in a timed run, in proportion.
inline void take_costs(Counters& counters, const Counters& timed) {
  Counters costs;
  add_scaled(costs, timed, ratio(counters.warp_instructions, timed.warp_instructions));
  counters.warp_cycles = costs.warp_cycles;
  counters.unit_cycles = costs.unit_cycles;
  counters.caches = costs.caches;
  counters.dram = costs.dram;
  counters.in(WarpState::issued) = counters.warp_instructions;
}

}  // namespace halfwarp::sampling
