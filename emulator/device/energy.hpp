// An estimate of a launch's energy: each count of events, times what the GPU's file says that one costs.
// Left out: that energy depends on the data, the temperature and the voltage, and that a card slows down at its power
// limit.
#pragma once

#include <array>
#include <numeric>
#include <optional>
#include <string_view>

#include "emulator/gpu/timing/run_options.hpp"

namespace halfwarp {

enum class EnergyPart : std::uint8_t { constant, issue, arithmetic, shared, l1, l2, dram };
constexpr std::array<std::string_view, 7> kEnergyPartNames = {"constant", "issue", "arithmetic", "shared",
                                                              "l1",       "l2",    "dram"};

struct Energy {
  std::array<double, kEnergyPartNames.size()> parts{};  // in joules
  double watts = 0;                                     // the mean over the launch's cycles

  double& of(EnergyPart part) { return parts.at(static_cast<std::size_t>(part)); }
  double joules() const { return std::accumulate(parts.begin(), parts.end(), 0.0); }
};

/// Nothing after a functional run, or if the GPU has no figures.
std::optional<Energy> estimate_energy(const Gpu& gpu, const Kernel& kernel, const RunCounts& counts);

}  // namespace halfwarp
