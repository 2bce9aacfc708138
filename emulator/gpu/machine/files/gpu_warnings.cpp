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

/// A setting of a policy that is not in use would give a flat line in a study. A file may well hold such settings, for
/// other runs, so only a flag gets a warning.
std::vector<std::string> warnings_of_idle_policies(const Gpu& gpu) {
  std::vector<std::string> warnings;
  for (const auto& [key, origin] : gpu.origins) {
    if (origin.where.line != 0 || origin.where.file.find('@') != std::string::npos) continue;
    if (const auto owner = scheduler_owning(key); owner && owner != gpu.sm.scheduler)
      warnings.push_back(
          fmt::format("{} is for --scheduler {}, and this run is under {}", key, *owner, gpu.sm.scheduler));
    if (key == "l1.bypass_limit" && (gpu.l1.bypass == "none" || gpu.l1.bypass == "all"))
      warnings.emplace_back("l1.bypass_limit has no effect unless l1.bypass is scattered or warps");
  }
  if (gpu.l1.cache.size == 0 && gpu.l1.split_step == 0) {
    if (gpu.l1.bypass != L1Config().bypass || gpu.l1.cache.replacement != CacheConfig().replacement)
      warnings.push_back(gpu.name + " has no L1, so l1.bypass and l1.replacement have no effect");
    if (gpu.sm.scheduler == "ccws")
      warnings.push_back(gpu.name + " has no L1, so ccws never throttles, and picks as gto does");
  }
  if (gpu.l2.size == 0 && gpu.l2.replacement != CacheConfig().replacement)
    warnings.push_back(gpu.name + " has no L2, so l2.replacement has no effect");
  return warnings;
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
  std::ranges::move(warnings_of_idle_policies(gpu), std::back_inserter(warnings));
  if (auto warning = warning_of_inherited_limits(gpu)) warnings.push_back(std::move(*warning));
  return warnings;
}

}  // namespace halfwarp
