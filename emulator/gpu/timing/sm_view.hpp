// What can be seen of an SM from outside, in either engine. The debugger and the listeners look through it.
#pragma once

#include <array>

#include "emulator/gpu/timing/resident_blocks.hpp"
#include "emulator/gpu/timing/stall_reason.hpp"
#include "emulator/gpu/timing/warp_scheduler.hpp"

namespace halfwarp {

using WarpStates = std::array<WarpCycleEvent, kMaxWarpsPerSm>;

class SmView : public InstructionBuffers {
 public:
  virtual const LaunchState& launch() const = 0;
  virtual const ResidentBlocks& blocks() const = 0;
  virtual const WarpScheduler& scheduler(unsigned index) const = 0;

  // These are for a slot that holds a warp. The fast engine keeps them whole only while the run has a listener.
  virtual const WarpWaits& waits_of(unsigned slot) const = 0;
  virtual unsigned last_pc(unsigned slot) const = 0;
  virtual const Pipeline& pipeline_for(unsigned slot, Unit unit) const = 0;

  /// What the warp is doing in a cycle in which the schedulers have not yet picked.
  WarpCycleEvent state_of(unsigned slot, Cycle now) const;

 protected:
  /// What a scheduler's policy gets to see, but for which warps are eligible.
  WarpPool pool_of(const WarpScheduler& scheduler, Cycle now) const;
  NextInstruction instruction_at(unsigned pc) const;

  /// Tells the listeners that watch this cycle what each scheduler and each resident warp did with it.
  void report_states(const WarpStates& states, Cycle now) const;

 private:
  void report_picks(Listener& listener, const WarpStates& states, Cycle now) const;
};

}  // namespace halfwarp
