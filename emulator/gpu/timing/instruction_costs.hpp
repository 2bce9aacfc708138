// All that the timing model knows of an instruction: its unit, its cost and its registers.
#pragma once

#include <vector>

#include "emulator/gpu/timing/pipeline.hpp"
#include "emulator/gpu/timing/scoreboard.hpp"
#include "isa/program.hpp"

namespace halfwarp {

/// What is known before the instruction runs.
struct InstructionCost {
  Unit unit = Unit::sp;      // whose use it counts towards
  Unit pipeline = Unit::sp;  // that it goes down: its unit's, except that printf goes the way of a store
  bool adds_floats = false;  // atomically
  bool is_branch = false;    // the warp's next instruction waits for it
  bool is_access = false;
  bool is_global_load = false;  // or a local one
  bool is_async = false;        // it closes a group of asynchronous copies, or waits for some
  bool may_leave_sm = false;    // it cannot issue while the way to memory is full
  bool is_spared = false;       // its access, so that `explain` can measure what that costs
  Source source = Source::arithmetic;
  unsigned hold = 1;  // cycles in the pipeline's entrance, with no bank conflict
  unsigned latency = 1;
  unsigned sfu_hold = 0;  // if the SFUs can stand in for busy SPs
  std::vector<unsigned> results;
  std::vector<unsigned> registers;  // read or written: none may be pending when it issues
};

/// What one issue of it comes to. For an access, that depends on the addresses.
struct IssueCost {
  enum class Result : std::uint8_t { none, after_latency, by_reply };

  Unit unit = Unit::sp;
  PipelineHold hold{};
  Result result = Result::none;
  unsigned latency = 0;
  Source source = Source::arithmetic;
  unsigned loop_cycles = 0;  // if it stands for a loop, the warp can issue nothing else for this long

  /// Cycles until the pipeline is free, and a result that needs no reply is ready.
  Cycle duration() const {
    return Cycle{std::max(result == Result::after_latency ? latency : 0, hold.cycles)} + hold.conflict_cycles;
  }

  Scoreboard::Entry scoreboard_entry(unsigned pc, Cycle now) const {
    return {result == Result::by_reply ? kNever : now + duration(), hold.conflict_cycles, pc, source};
  }
};

InstructionCost cost_of(const Gpu& gpu, const Instruction& instruction);
std::vector<InstructionCost> instruction_costs(const Gpu& gpu, const Kernel& kernel,
                                               const std::vector<unsigned>& spared = {});

/// For an issue that touches no memory. A load with no active lane is one, and has no result to wait for.
inline IssueCost usual_cost(const InstructionCost& cost) {
  const bool has_result = !cost.results.empty() && !cost.is_access;
  return {cost.unit,
          {cost.hold},
          has_result ? IssueCost::Result::after_latency : IssueCost::Result::none,
          cost.latency,
          cost.source};
}

/// For an instruction that goes through its unit several times, each after the last has ended.
inline IssueCost repeated(IssueCost cost, unsigned passes) {
  cost.hold.cycles *= passes;
  cost.latency *= passes;
  return cost;
}

/// For a multiply that finds the SPs busy, and goes to the SFUs' multipliers.
inline IssueCost cost_on_sfus(const InstructionCost& cost) {
  return {Unit::sfu, {cost.sfu_hold}, IssueCost::Result::after_latency, cost.latency, cost.source};
}

}  // namespace halfwarp
