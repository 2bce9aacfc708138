// What one issue of an instruction does to its unit and its warp, worked out ahead of time. An instruction has
// one for each outcome: a shared access has one for each number of passes that it has taken.
#pragma once

#include <map>
#include <tuple>

#include "emulator/timing/instruction_costs.hpp"
#include "emulator/timing/meter.hpp"

namespace halfwarp {

struct alignas(64) Timing {
  Scoreboard::Few awaited{};     // all its registers, unless it has more
  Counters* counters = nullptr;  // the instruction's
  Cycle result_mark = 0;         // see Scoreboard::expect_one
  unsigned result = 0;
  unsigned hold = 1;      // cycles on the unit, with no bank conflict
  unsigned conflict = 0;  // and more because of one
  unsigned done = 1;      // until its result is ready and its unit free
  unsigned resume = 0;    // until the warp may go on, after a branch
  unsigned pc = 0;
  Port port = Port::sp;
  Unit unit = Unit::sp;
  Source source = Source::arithmetic;
  bool or_sfus = false;
  bool awaits_more = false;
  bool needs_details = false;  // for its results, which one mark cannot describe
  bool is_unknown = false;     // it has not run yet, so only what it waits for holds
};

class Timings {
 public:
  /// `keeps_details` of every result, for listeners. The first three must outlive it.
  Timings(const Gpu& gpu, const std::vector<InstructionCost>& costs, Meter& meter, std::size_t registers,
          bool keeps_details);

  const Timing& before_running(unsigned pc) const { return instructions_[pc].unknown; }

  /// With no access: arithmetic, control, or a load or store with no active lane.
  const Timing& plain(unsigned pc) const { return instructions_[pc].plain; }

  const Timing& shared(unsigned pc, PassCount passes, const WarpAccess& access) {
    const Instruction& known = instructions_[pc];
    return known.last_passes == passes ? *known.last_shared : find_shared(pc, passes, access);
  }

  /// An access that has a result after `latency`, and holds its unit so long.
  Timing access(unsigned pc, unsigned hold, unsigned latency, unsigned conflict, Source source) const;

 private:
  struct Instruction {
    Timing unknown;
    Timing plain;
    PassCount last_passes{};
    const Timing* last_shared = nullptr;
  };

  const Timing& find_shared(unsigned pc, PassCount passes, const WarpAccess& access);

  const Gpu& gpu_;
  const std::vector<InstructionCost>& costs_;
  unsigned plain_passes_;
  bool keeps_details_;
  std::vector<Instruction> instructions_;
  std::map<std::tuple<unsigned, unsigned, unsigned>, Timing> shared_;  // by instruction, passes and ideal passes
};

}  // namespace halfwarp
