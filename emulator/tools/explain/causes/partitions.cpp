// Requests crowd onto one memory partition while the others idle.
#include <fmt/core.h>

#include <algorithm>

#include "emulator/support/text.hpp"
#include "emulator/tools/explain/causes/causes.hpp"

namespace halfwarp::causes {

Suspects partition_camping(const Case& seen) {
  const MemoryConfig& memory = seen.gpu.memory;
  if (memory.mapping == PartitionMapping::hashed) return {};
  const auto pc = seen.worst_instruction([&](unsigned each) -> std::uint64_t {
    if (seen.kernel().code[each].is_atomic()) return 0;  // no hash spreads one word
    // Up to twice an even share is chance.
    const InstructionEvidence& evidence = seen.evidence[each];
    return evidence.at_busiest - std::min(evidence.at_busiest, 2 * evidence.stretch_lanes / memory.partitions);
  });
  if (!pc) return {};
  const InstructionEvidence& tally = seen.evidence[*pc];
  const std::string evidence = fmt::format(
      "Of every {} requests in a row from here, {} go to one of the {} memory partitions, while the others idle.",
      EvidenceCollector::kStretch, percent(ratio(tally.at_busiest, tally.stretch_lanes)), memory.partitions);
  const std::string remedy = fmt::format(
      "Addresses a multiple of {} bytes apart share a partition. Let the blocks take their tiles along "
      "diagonals, (x + y) mod the grid's width, or make each row of the array {} bytes longer.",
      memory.partitions * memory.interleave, memory.interleave);
  return {{.finding = {.pc = pc, .evidence = {evidence}, .remedy = remedy, .partitions = tally.stretches},
           .cure = [](Trial& trial) { trial.gpu.memory.mapping = PartitionMapping::hashed; },
           .can_hide = true}};
}

}  // namespace halfwarp::causes
