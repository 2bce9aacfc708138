// A streaming multiprocessor, written plainly: in every cycle it asks every warp what it waits for.
// docs/sm.md draws it, and follows an instruction through it. fast/ gives the same counts in less time.
//
// An instruction computes its values at the moment when it issues. Everything else is about time: how long it holds
// its pipeline, and when the scoreboard lets other instructions use its result.
// Left out: decoding, which is taken to be free.
#pragma once

#include <vector>

#include "emulator/gpu/timing/execution_units.hpp"
#include "emulator/gpu/timing/instruction_cache.hpp"
#include "emulator/gpu/timing/load_store_unit.hpp"
#include "emulator/gpu/timing/sm_view.hpp"
#include "emulator/gpu/timing/warp_scheduler.hpp"

namespace halfwarp {

class Sm final : public SmView {
 public:
  Sm(unsigned id, LaunchState& launch);

  void run_cycle(Cycle now);

  bool ask_for_block(Cycle now) { return blocks_.ask_for_block(now); }
  bool is_done() const { return blocks_.is_empty() && load_store_.next_reply() == kNever; }

  const LaunchState& launch() const override { return launch_; }
  const ResidentBlocks& blocks() const override { return blocks_; }
  const WarpScheduler& scheduler(unsigned index) const override { return schedulers_[index]; }
  NextInstruction next_instruction(unsigned slot) const override {
    return instruction_at(blocks_.warp_in(slot).stack.pc());
  }
  const WarpWaits& waits_of(unsigned slot) const override { return warps_[slot].waits; }
  unsigned last_pc(unsigned slot) const override { return warps_[slot].last_pc; }
  const Pipeline& pipeline_for(unsigned slot, Unit unit) const override { return units_.pipeline(slot, unit); }

 private:
  struct WarpSlot {
    WarpWaits waits;
    unsigned last_pc = 0;  // of the instruction that it issued last
  };

  void write_back_loads(Cycle now);
  void fetch_next(unsigned slot, Cycle now);
  std::optional<unsigned> pick(WarpScheduler& scheduler, Cycle now);
  bool can_issue(unsigned slot, const InstructionCost& next, Cycle now) const;
  void issue(unsigned slot, Cycle now);
  IssueCost send_to_unit(unsigned slot, const Step& step, Cycle now);
  void update_barriers(unsigned slot, const Step& step, Cycle now);

  LaunchState& launch_;
  std::vector<WarpScheduler> schedulers_;
  unsigned first_scheduler_ = 0;
  ResidentBlocks blocks_;
  std::vector<WarpSlot> warps_;
  InstructionCache instructions_;
  ExecutionUnits<> units_;
  LoadStoreUnit load_store_;
  WarpStates states_;  // in the present cycle
};

}  // namespace halfwarp
