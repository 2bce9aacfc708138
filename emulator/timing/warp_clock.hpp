// What one warp waits for, and the booking of each of its cycles to one state.
//
// Between two issues a warp waits in order for a barrier, for its operands, and for its unit.
// Each stretch is booked whole as soon as its end is known.
#pragma once

#include "emulator/events/counters.hpp"
#include "emulator/timing/pipeline.hpp"
#include "emulator/timing/scoreboard.hpp"

namespace halfwarp {

class WarpClock {
 public:
  void start(Cycle now, std::size_t registers) {
    scoreboard_.clear(registers);
    booked_until_ = now;
    barrier_ends_ = branch_ends_ = 0;
  }

  Scoreboard& scoreboard() { return scoreboard_; }
  const Scoreboard& scoreboard() const { return scoreboard_; }

  void wait_for_branch(Cycle until) { branch_ends_ = until; }

  void leave_barrier(Cycle at, Counters& counters) {
    barrier_ends_ = at;
    book(counters, WarpState::barrier, at);
  }

  /// Returns when the operands are ready, or kNever if that hangs on a load still in flight.
  Cycle book_operand_wait(std::span<const unsigned> registers, Counters& counters) {
    const OperandWait wait = wait_for(registers);
    if (wait.ready == kNever) return kNever;
    for (std::size_t source = 0; source < wait.until.size(); ++source)
      book(counters, kWaitForSource[source], wait.until[source]);
    book(counters, WarpState::bank_conflict, wait.ready);
    return booked_until_;
  }

  /// The same, for the commonest results. Returns false, having done nothing, if any is of another kind.
  bool book_plain_wait(const Scoreboard::Few& registers, Counters& counters) {
    const Scoreboard::PlainWait wait = scoreboard_.plain_wait_for(registers);
    if (!wait.is_known) return false;
    book(counters, WarpState::shared, wait.shared);
    book(counters, WarpState::arithmetic, std::max(wait.ready, branch_ends_));
    return true;
  }

  Cycle ready_at() const { return booked_until_; }

  /// The operands have become ready: from here on, the pipeline's totals say why the warp waits.
  void join_queue(const ClosedCycles& totals) { totals_when_ready_ = totals; }

  void book_issue(Cycle now, const ClosedCycles& totals, Counters& counters) {
    const Cycle conflict = totals.bank_conflict - totals_when_ready_.bank_conflict;
    const Cycle queue = totals.memory_queue - totals_when_ready_.memory_queue;
    const Cycle busy = totals.unit_busy - totals_when_ready_.unit_busy;
    counters.in(WarpState::bank_conflict) += conflict;
    counters.in(WarpState::memory_queue) += queue;
    counters.in(WarpState::unit_busy) += busy;
    counters.in(WarpState::not_selected) += now - booked_until_ - conflict - queue - busy;
    ++counters.in(WarpState::issued);
    booked_until_ = now + 1;
  }

  void book_finished(Cycle block_end, Counters& counters) { book(counters, WarpState::finished, block_end); }

  /// The state in one cycle of a warp that neither issues, has exited nor is held at a barrier.
  WarpState state_at(Cycle now, std::span<const unsigned> registers, WarpState when_ready) const {
    if (now < barrier_ends_) return WarpState::barrier;
    const OperandWait wait = wait_for(registers);
    for (std::size_t source = 0; source < wait.until.size(); ++source) {
      if (now < wait.until[source]) return kWaitForSource[source];
    }
    return now < wait.ready ? WarpState::bank_conflict : when_ready;
  }

 private:
  OperandWait wait_for(std::span<const unsigned> registers) const {
    OperandWait wait = scoreboard_.wait_for(registers);
    wait.add(Source::arithmetic, branch_ends_, 0);
    return wait;
  }

  void book(Counters& counters, WarpState state, Cycle until) {
    const Cycle from = booked_until_;
    booked_until_ = std::max(until, from);
    counters.in(state) += booked_until_ - from;
  }

  Cycle booked_until_ = 0;
  Cycle branch_ends_ = 0;
  ClosedCycles totals_when_ready_;
  Scoreboard scoreboard_;
  Cycle barrier_ends_ = 0;
};

}  // namespace halfwarp
