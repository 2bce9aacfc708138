// What stands in the way of sampling a launch, or of trusting its scale model.
#pragma once

#include <algorithm>

#include "emulator/device/sampling/timed_part.hpp"

namespace halfwarp::sampling {

inline bool may_be_global(const Instruction& instruction) {
  return instruction.space == Space::global || instruction.space == Space::generic;
}

inline bool polls_memory(const Instruction& instruction) {
  return instruction.is_load() && instruction.flags.contains(Suffix::is_volatile) && may_be_global(instruction);
}

/// What such a block does may depend on those before it, so none can be left out.
inline bool hears_other_blocks(const Instruction& instruction) {
  return polls_memory(instruction) || instruction.uses_heap() ||
         (instruction.opcode == Opcode::atom && may_be_global(instruction));
}

/// A scale model spreads all accesses evenly, so only the pilot can show that some keep to one partition.
inline bool may_hide_camping(const Gpu& gpu, const Survey& survey, const TimedPart& pilot) {
  std::uint64_t all = 0;
  std::uint64_t unseen = 0;
  for (std::size_t pc = 0; pc < survey.counters().size(); ++pc) {
    const std::uint64_t transactions = survey.counters()[pc].global.total(&GlobalCounters::transactions);
    all += transactions;
    unseen += pilot.counts.by_instruction[pc].warp_instructions == 0 ? transactions : 0;
  }
  return gpu.memory.mapping == PartitionMapping::interleaved && unseen > all / 5;
}

}  // namespace halfwarp::sampling
