// The constants here are an H100's, from tests/calibration/copies.cu and overlap.cu.
#include "emulator/cuda/runtime/streams/work.hpp"

#include <algorithm>

namespace halfwarp::cuda {
namespace {

constexpr double kShareOfBus = 0.54;      // so copies in both directions at once slow each other by 8%
constexpr double kPageableReturn = 1.65;  // how much faster a pageable copy is to the host than from it
constexpr double kShareOfCall = 0.5;      // a copy costs the host half of what a launch does
constexpr double kBytesOfWave = 1 << 20;  // a smaller copy on the card leaves room for other work

std::array<double, kResources> loads(double sm_units, double memory, double bus) {
  return {std::min(sm_units, 1.0), std::min(memory, 1.0), bus};
}

}  // namespace

std::string name_in_prose(const Work& work) {
  const char* start = work.kind == WorkKind::kernel    ? "the kernel "
                      : work.kind == WorkKind::library ? "the call of "
                                                       : "the ";
  return start + std::string(work.name);
}

double call_seconds(const Gpu& gpu, WorkKind kind) {
  return gpu.host.call_overhead_us / 1e6 * (kind < WorkKind::kernel ? kShareOfCall : 1);
}

Work work_of_launch(const Gpu& gpu, const LaunchResult& result, std::uint64_t index) {
  const RunCounts& counts = result.counts;
  Work work = {.name = result.launch.kernel->name, .launch = index, .is_estimate = counts.estimate.has_value()};
  if (!result.is_timed()) return work;
  const auto cycles = static_cast<double>(counts.cycles);
  const double sms = gpu.sm_count();
  work.lead_seconds = gpu.launch_overhead_us / 1e6;
  work.seconds = cycles / gpu.shader_mhz / 1e6;
  work.waves = static_cast<double>(result.launch.grid.volume()) / (sms * result.occupancy.blocks_per_sm);
  const double busiest_unit = std::ranges::max(result.unit_use) * static_cast<double>(counts.sm_active_cycles) / cycles;
  const double issue = result.ipc * gpu.sm.issue_interval / gpu.sm.schedulers;
  work.load = loads(std::max(busiest_unit, issue) / sms, result.memory_use / kShareOfPeak, 0);
  return work;
}

Work work_of_transfer(const Gpu& gpu, WorkKind direction, std::uint64_t bytes, bool is_pageable) {
  const bool is_in = direction == WorkKind::to_device;
  double rate = gpu.host.copy_gb_per_second;
  if (is_pageable && gpu.host.pageable_gb_per_second != 0)
    rate = std::min(rate, gpu.host.pageable_gb_per_second * (is_in ? 1 : kPageableReturn));
  // The overhead of a whole cudaMemcpy includes the call, and the host's waking afterwards.
  const double lead = gpu.host.copy_overhead_us - (1 + kShareOfCall) * gpu.host.call_overhead_us;
  return {.kind = direction,
          .name = is_pageable ? (is_in ? "pageable copy to the device" : "pageable copy to the host")
                              : (is_in ? "copy to the device" : "copy to the host"),
          .lead_seconds = std::max(lead, 0.0) / 1e6,
          .seconds = static_cast<double>(bytes) / (rate * 1e9),
          .load = loads(0, 0, kShareOfBus * rate / gpu.host.copy_gb_per_second),
          .bytes = bytes};
}

Work work_on_device(const Gpu& gpu, std::string_view name, std::uint64_t bytes, std::uint64_t bytes_at_pins) {
  return {.kind = WorkKind::on_device,
          .name = name,
          .lead_seconds = gpu.launch_overhead_us / 1e6,
          .seconds = static_cast<double>(bytes_at_pins) / (kShareOfPeak * gpu.peak_bytes_per_second()),
          .waves = std::min(static_cast<double>(bytes) / kBytesOfWave, 1.0),
          .load = loads(0, 1, 0),
          .bytes = bytes};
}

Work work_of_library(const Gpu& gpu, std::string_view name, double seconds) {
  const double lead = std::min(gpu.launch_overhead_us / 1e6, seconds);
  return {
      .kind = WorkKind::library, .name = name, .lead_seconds = lead, .seconds = seconds - lead, .is_estimate = true};
}

}  // namespace halfwarp::cuda
