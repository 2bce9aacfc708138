#include "emulator/device/launch_result.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "emulator/support/text.hpp"

namespace halfwarp {

std::vector<LineCounters> LaunchResult::lines() const {
  std::map<std::pair<std::string, unsigned>, LineCounters> by_place;
  for (std::size_t pc = 0; pc < counts.by_instruction.size(); ++pc) {
    if (counts.by_instruction[pc].warp_instructions == 0) continue;
    const SourceLine& source = launch.kernel->lines[pc];
    LineCounters& line = by_place[{source.file ? source.file->path : "", source.line}];
    line.source = source;
    line.counters += counts.by_instruction[pc];
  }
  std::vector<LineCounters> ordered;
  ordered.reserve(by_place.size());
  for (const auto& entry : by_place) ordered.push_back(entry.second);
  return ordered;
}

LaunchResult summarise(const Gpu& gpu, const Launch& launch, const Occupancy& occupancy, RunCounts counts) {
  LaunchResult result{launch, occupancy, std::move(counts)};
  result.units = gpu.units();
  for (const Counters& counters : result.counts.by_instruction) result.totals += counters;
  result.roofline = roofline_of(gpu, *launch.kernel, result.counts.by_instruction, result.counts.cycles);
  if (!result.is_timed()) return result;

  result.energy = estimate_energy(gpu, *launch.kernel, result.counts);
  const auto cycles = static_cast<double>(result.counts.cycles);
  result.seconds = (cycles / gpu.shader_mhz + gpu.launch_overhead_us) / 1e6;
  result.ipc = static_cast<double>(result.totals.warp_instructions) / cycles;
  for (std::size_t unit = 0; unit < result.units.size(); ++unit) {
    const Cycle available = result.counts.sm_active_cycles * std::max(1U, gpu.pipelines(static_cast<Unit>(unit)));
    result.unit_use.at(unit) = static_cast<double>(result.totals.unit_cycles.at(unit)) / static_cast<double>(available);
  }
  result.achieved_occupancy = ratio(result.totals.all_warp_cycles() - result.totals.in(WarpState::finished),
                                    result.counts.sm_active_cycles * occupancy.resource(Limiter::warps).capacity);
  const auto per_second = [&](std::uint64_t bytes) {
    return static_cast<double>(bytes) / cycles * gpu.shader_mhz * 1e6;
  };
  result.dram_bandwidth = per_second(result.totals.dram.bytes_read + result.totals.dram.bytes_written);
  result.useful_bandwidth = per_second(result.totals.global.total(&GlobalCounters::bytes_used));
  result.memory_use = result.dram_bandwidth / gpu.peak_bytes_per_second();
  return result;
}

}  // namespace halfwarp
