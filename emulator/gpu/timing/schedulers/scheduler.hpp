// A warp-scheduling policy. Each scheduler of each SM has its own instance, which is asked for a
// pick in every cycle in which it is free and at least one of its warps could issue.
// One that is also a Listener hears of its SM's blocks, issues, and hits, misses and evictions in L1.
#pragma once

#include <span>
#include <stdexcept>

#include "emulator/gpu/events/listener.hpp"
#include "emulator/gpu/timing/schedulers/scheduler_factory.hpp"

namespace halfwarp {

/// What a scheduler sees in a warp's instruction buffer.
struct NextInstruction {
  unsigned pc = 0;
  Unit unit = Unit::sp;
  bool is_global_load = false;  // or a local one: those that go to L1
};

class InstructionBuffers {
 public:
  virtual ~InstructionBuffers() = default;
  virtual NextInstruction next_instruction(unsigned slot) const = 0;
};

/// One scheduler's warps, as sets of the SM's warp slots.
struct WarpPool {
  Cycle now = 0;
  WarpSet eligible = 0;                    // operands ready and unit free; never empty
  WarpSet running = 0;                     // resident and not exited
  WarpSet long_waiting = 0;                // for a global load or at a barrier
  std::span<const WarpSet> blocks_by_age;  // the SM's blocks, oldest first

  // Of the whole SM, with the other schedulers' warps.
  WarpSet all_running = 0;
  WarpSet all_at_barrier = 0;
  const InstructionBuffers* buffers = nullptr;

  /// The lowest warp of the oldest block in `among`, which must not be empty.
  unsigned oldest(WarpSet among) const {
    for (const WarpSet block : blocks_by_age) {
      if ((among & block) != 0) return lowest(among & block);
    }
    return lowest(among);
  }

  NextInstruction next(unsigned slot) const {
    if (slot >= kMaxWarpsPerSm || (all_running & bit(slot)) == 0)
      throw std::out_of_range("pool.next needs a running warp");
    return buffers->next_instruction(slot);
  }
};

/// The first member of `among` after `slot`, going round.
inline unsigned next_after(unsigned slot, WarpSet among) {
  const WarpSet later = among & ~low_bits(slot + 1);
  return lowest(later != 0 ? later : among);
}

struct Pick {
  unsigned slot = 0;
  Cycle ask_again_at = 0;
  Reason reason{};

  static Pick warp(unsigned slot, Reason reason = {}) { return {slot, 0, reason}; }
  static Pick idle_until(Cycle cycle, Reason reason = {}) { return {0, cycle == 0 ? 1 : cycle, reason}; }
  bool is_idle() const { return ask_again_at != 0; }
};

class Scheduler {
 public:
  virtual ~Scheduler() = default;
  virtual Pick pick(const WarpPool& pool) = 0;

  /// For pictures: the warps that may compete, if the policy holds others back. Here `pool.eligible` may be empty.
  virtual std::optional<WarpSet> active_set(const WarpPool& /*pool*/) const { return std::nullopt; }

  /// Null unless it listens.
  virtual Listener* listener() { return dynamic_cast<Listener*>(this); }
};

}  // namespace halfwarp
