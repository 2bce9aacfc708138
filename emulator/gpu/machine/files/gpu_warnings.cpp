#include "emulator/gpu/machine/files/gpu_warnings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "emulator/gpu/machine/files/bottlenecks.hpp"
#include "emulator/gpu/machine/parameter_settings.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp {
namespace {

/// A data sheet gives the width and the clock of the memory. It says nothing of the links to a partition, so a file
/// that is written from one inherits links that were meant for other partitions.
std::optional<std::string> warning_of_inherited_limits(const Gpu& gpu) {
  const std::array keys = {"memory.partition_bits", "memory.mhz", "memory.transfers_per_clock"};
  if (std::ranges::none_of(keys, [&](const char* key) { return is_users(gpu, key); })) return std::nullopt;
  const double peak = gpu.partition_bytes_per_cycle() * gpu.memory.partitions;
  double least = peak;
  std::vector<std::string> changes;
  for (const Bottleneck& each : bottlenecks_of(gpu)) {
    const bool is_per_partition = each.key.starts_with("network.partition") || each.key.starts_with("l2.");
    if (!is_per_partition || each.value == 0 || each.bytes_a_cycle() >= 0.9 * peak || is_users(gpu, each.key)) continue;
    least = std::min(least, each.bytes_a_cycle());
    changes.push_back(fmt::format("{} to {}", each.key, each.value_for(peak)));
  }
  if (changes.empty()) return std::nullopt;
  return fmt::format(
      "the DRAM of {} could move {:.0f} GB/s, but each partition inherits limits that let as little as {:.0f}% of that "
      "pass; set {}, or divide the same pins among more partitions",
      gpu.name, gpu.peak_bytes_per_second() / 1e9, 100 * least / peak, join(changes));
}

}  // namespace

std::vector<std::string> warnings_about(const Gpu& gpu) {
  std::vector<std::string> warnings;
  for (const UnitKind& kind : gpu.units()) {
    if (kind.unit > Unit::lsu && kind.count != 0 &&
        std::ranges::count(gpu.instructions, kind.unit, &ClassCost::unit) == 0)
      warnings.push_back(
          fmt::format("nothing runs on the {}s; name '{}' in instructions.CLASS.unit", kind.noun, kind.name));
  }
  for (const auto& [key, value] : gpu.scheduler_parameters) {
    const std::string scheduler = parameter_named_in(key).value_or(ParameterName{}).scheduler;
    const auto origin = gpu.origins.find(key);
    // A file may well hold parameters for several schedulers.
    if (scheduler != gpu.sm.scheduler && origin != gpu.origins.end() && origin->second.where.line == 0) {
      warnings.push_back(
          fmt::format("{} has no effect under {}; it goes with --scheduler {}", key, gpu.sm.scheduler, scheduler));
    }
  }
  if (gpu.l1.cache.size == 0 && gpu.l1.split_step == 0) {
    const Gpu usual;
    if (gpu.l1.bypass != usual.l1.bypass || gpu.l1.cache.replacement != usual.l1.cache.replacement)
      warnings.push_back(gpu.name + " has no L1, so l1.bypass and l1.replacement have no effect");
    if (gpu.sm.scheduler == "ccws")
      warnings.push_back(gpu.name + " has no L1, so ccws never throttles, and picks as gto does");
  }
  if (gpu.l2.size == 0 && gpu.l2.replacement != L2Config().replacement)
    warnings.push_back(gpu.name + " has no L2, so l2.replacement has no effect");
  if (auto warning = warning_of_inherited_limits(gpu)) warnings.push_back(std::move(*warning));
  return warnings;
}

}  // namespace halfwarp
