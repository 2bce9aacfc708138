#include "emulator/device/energy.hpp"

#include "emulator/gpu/memory/packet.hpp"

namespace halfwarp {
namespace {

constexpr double kPico = 1e-12;

double times(std::uint64_t events, double picojoules) { return static_cast<double>(events) * picojoules * kPico; }

/// A class that stands for a routine costs as many plain instructions as it takes turns on its unit.
double lane_picojoules(const Gpu& gpu, TimingClass timing_class) {
  const EnergyConfig& cost = gpu.energy;
  const auto length_in = [&](TimingClass plain) { return gpu.timing(timing_class).slots / gpu.timing(plain).slots; };
  switch (timing_class) {
    case TimingClass::single:
    case TimingClass::half: return cost.single;
    case TimingClass::double_precision: return cost.double_precision;
    case TimingClass::special:
    case TimingClass::transcendental: return cost.special;
    case TimingClass::divide: return cost.integer * length_in(TimingClass::integer);
    case TimingClass::single_divide:
    case TimingClass::library: return cost.single * length_in(TimingClass::single);
    case TimingClass::double_divide:
    case TimingClass::double_library: return cost.double_precision * length_in(TimingClass::double_precision);
    default: return cost.integer;
  }
}

double arithmetic_joules(const Gpu& gpu, const Instruction& instruction, const Counters& counters) {
  if (instruction.opcode != Opcode::mma)
    return times(counters.thread_instructions, lane_picojoules(gpu, instruction.timing_class()));
  return times(counters.warp_instructions * instruction.shape().m * 8 * instruction.shape().k, gpu.energy.tensor);
}

}  // namespace

std::optional<Energy> estimate_energy(const Gpu& gpu, const Kernel& kernel, const RunCounts& counts) {
  const EnergyConfig& cost = gpu.energy;
  if (counts.cycles == 0 || cost == EnergyConfig{}) return std::nullopt;
  const unsigned sector_bytes = LineFormat(gpu.memory).packet(0, 1).bytes;
  Energy energy;
  for (std::size_t pc = 0; pc < counts.by_instruction.size(); ++pc) {
    const Counters& counters = counts.by_instruction[pc];
    const CacheCounters& textures = counters.in(CacheKind::texture);
    const std::uint64_t l1_bytes = counters.global.total(&GlobalCounters::bytes_moved) +
                                   counters.local.total(&GlobalCounters::bytes_moved) +
                                   (textures.hits + textures.misses) * sector_bytes;
    energy.of(EnergyPart::issue) += times(counters.warp_instructions, cost.issue);
    energy.of(EnergyPart::arithmetic) += arithmetic_joules(gpu, kernel.code[pc], counters);
    energy.of(EnergyPart::shared) +=
        times(counters.shared.total(&SharedCounters::passes) + counters.constant_passes, cost.shared);
    energy.of(EnergyPart::l1) += times(l1_bytes, cost.l1);
    energy.of(EnergyPart::dram) += times(counters.dram.bytes_read + counters.dram.bytes_written, cost.dram);
  }
  for (const PartitionTraffic& traffic : counts.partitions) energy.of(EnergyPart::l2) += times(traffic.bytes, cost.l2);
  const double seconds = static_cast<double>(counts.cycles) / gpu.shader_mhz / 1e6;
  energy.of(EnergyPart::constant) = cost.constant_watts * seconds;
  energy.watts = energy.joules() / seconds;
  return energy;
}

}  // namespace halfwarp
