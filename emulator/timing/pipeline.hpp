// A pipeline of like units: when it is free, and why it was not.
//
// It keeps running totals of the cycles that it was closed, by reason. A ready warp notes the
// totals when it starts to wait and again when it issues; the differences are its stalls. So
// booking costs the same however many warps wait, and for however long.
#pragma once

#include <algorithm>

#include "emulator/events/basics.hpp"

namespace halfwarp {

struct ClosedCycles {
  Cycle bank_conflict = 0;
  Cycle memory_queue = 0;
  Cycle unit_busy = 0;
};

class Pipeline {
 public:
  Cycle free_at() const { return free_at_; }

  /// An instruction takes it at `now`: `hold` cycles, then `conflict` more. Its rivals in this
  /// cycle were not selected; the unit is busy for them from the next.
  void occupy(Cycle now, unsigned hold, unsigned conflict) {
    conflict_from_ = now + hold;
    free_at_ = conflict_from_ + conflict;
    busy_total_ += hold - 1;
    conflict_total_ += conflict;
  }

  /// The totals for all cycles before `end`, which must be after the last `occupy`.
  ClosedCycles closed_before(Cycle end) const {
    const Cycle busy_ends = std::max(conflict_from_, end);
    return {conflict_total_ - (std::max(free_at_, end) - busy_ends), 0, busy_total_ - (busy_ends - end)};
  }

  /// The same, for a cycle in which it is free.
  ClosedCycles closed_so_far() const { return {conflict_total_, 0, busy_total_}; }

  /// The state of a warp that is ready for it and does not issue.
  WarpState state_at(Cycle now) const {
    if (now >= free_at_) return WarpState::not_selected;
    return now < conflict_from_ ? WarpState::unit_busy : WarpState::bank_conflict;
  }

 private:
  Cycle free_at_ = 0;
  Cycle conflict_from_ = 0;
  Cycle busy_total_ = 0;
  Cycle conflict_total_ = 0;
};

/// The times at which the memory system refuses an SM's requests. For a global access they count
/// as `memory_queue`, even while the pipeline is also busy, but not during a bank conflict.
class MemoryGate {
 public:
  bool is_closed() const { return is_closed_; }

  void set_closed(bool is_closed, Cycle from, const Pipeline& pipeline) {
    totals_ = closed_before(from, pipeline);
    changed_at_ = from;
    pipeline_then_ = pipeline.closed_before(from);
    is_closed_ = is_closed;
  }

  ClosedCycles closed_before(Cycle end, const Pipeline& pipeline) const {
    const ClosedCycles pipeline_now = pipeline.closed_before(end);
    ClosedCycles totals = totals_;
    totals.bank_conflict = pipeline_now.bank_conflict;
    if (is_closed_) {
      totals.memory_queue += end - changed_at_ - (pipeline_now.bank_conflict - pipeline_then_.bank_conflict);
    } else {
      totals.unit_busy += pipeline_now.unit_busy - pipeline_then_.unit_busy;
    }
    return totals;
  }

 private:
  bool is_closed_ = false;
  Cycle changed_at_ = 0;
  ClosedCycles totals_;
  ClosedCycles pipeline_then_;
};

}  // namespace halfwarp
