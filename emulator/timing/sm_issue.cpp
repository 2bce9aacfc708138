// An SM's turn, and the way of a warp from one issue to the next. This is the hot loop: all that it calls is
// inlined, except what is marked as rare.
#include <algorithm>

#include "emulator/timing/schedulers/greedy_then_oldest.hpp"
#include "emulator/timing/schedulers/loose_round_robin.hpp"
#include "emulator/timing/sm.hpp"

namespace halfwarp {
namespace {

template <class Policy>
bool are_all(const std::vector<Scheduler*>& policies) {
  return std::ranges::all_of(policies, [](Scheduler* policy) { return dynamic_cast<Policy*>(policy) != nullptr; });
}

/// Takes down the timings of the instructions that a warp runs ahead.
struct QueueFiller {
  Timings& timings;
  Meter& meter;
  const Timing** end;
  const Timing** const full;

  bool has_room() const { return end != full; }

  /// Even with no lanes, a global access is booked against the way to memory.
  bool may_skip(unsigned pc) const { return timings.plain(pc).port != Port::global; }

  void note(unsigned pc, LaneMask path, bool diverged) {
    const Timing& timing = timings.plain(pc);
    Meter::count_instruction(*timing.counters, path, diverged);
    *end++ = &timing;
  }

  bool note_if_known(unsigned pc, LaneMask path, std::uint64_t pattern, std::uint32_t address) {
    const PassCount* passes = meter.repeat_shared_load(pc, path, pattern, address);
    if (passes != nullptr) *end++ = &timings.shared(pc, *passes, false);
    return passes != nullptr;
  }

  void note(const Step& load) { *end++ = &timings.shared(load.pc, meter.measure(load).passes, false); }
};

}  // namespace

/// The two policies of the presets are called directly, and so inlined.
void Sm::choose_turn_taker() {
  const std::vector<Scheduler*> policies = stage_.policies();
  turn_taker_ = are_all<GreedyThenOldest>(policies)  ? &Sm::take_turn_with<GreedyThenOldest>
                : are_all<LooseRoundRobin>(policies) ? &Sm::take_turn_with<LooseRoundRobin>
                                                     : &Sm::take_turn_with<Scheduler>;
}

template <class Policy>
Cycle Sm::take_turn_with(Cycle now, Cycle end) {
  if (early_fault_) std::rethrow_exception(early_fault_);
  granted_ = now;
  look_outside();
  try {
    if (held_ != kNoSlot) execute_and_issue(std::exchange(held_, kNoSlot), now);
    do {
      for (const unsigned slot : Members(sleepers_.take_due(now))) wake(slot, now);
      if (now >= outside_at_ && !meet_the_outside(now)) break;
      const Cycle next_pick = run_schedulers<Policy>(now);
      if (held_ != kNoSlot) break;
      now = std::max(now + 1, std::min({next_pick, sleepers_.next(now), outside_at_}));
    } while (now < end);
  } catch (const Error&) {
    early_fault_ = std::current_exception();  // another SM may yet fault sooner
  }
  return now;
}

void Sm::look_outside() {
  outside_at_ = std::min(next_block_change_, context_.memory.next_reply(id_));
  if (granted_ < watched_.end && !blocks_by_age_.empty()) outside_at_ = std::min(outside_at_, watched_.first);
}

/// Returns false if it must wait for its turn. A turn can end here and the next begin here.
[[gnu::noinline, gnu::flatten]] bool Sm::meet_the_outside(Cycle now) {
  while (context_.memory.next_reply(id_) == now) receive(context_.memory.take_reply(id_), now);
  if (now >= next_block_change_) {
    if (now != granted_) return false;
    change_blocks(now);
  }
  if (watched_.contains(now)) run_watched(now);  // which leaves the schedulers nothing more to do in this cycle
  look_outside();
  return true;
}

void Sm::receive(const Requester& reply, Cycle now) {
  last_reply_ = now;
  stage_.set_memory_refusing(now, !context_.memory.accepts(id_));
  if (reply.is_store) return;
  Slot& slot = slots_[reply.warp_slot];
  const InstructionCost& cost = context_.costs[reply.pc];
  const bool is_awaited = (awaiting_load_ & bit(reply.warp_slot)) != 0;
  if (is_awaited || !listeners_.empty()) {
    slot.clock.scoreboard().expect(cost.results, cost.source, now, 0, reply.pc);
  } else {
    slot.clock.scoreboard().forget(cost.results);
  }
  if (is_awaited) resume(reply.warp_slot, now);
  --slot.block->loads_in_flight;
  slot.block->busy_until = std::max(slot.block->busy_until, now);
  check_block_done(*slot.block);
}

/// Fills the warp's queue, which must be empty.
[[gnu::noinline, gnu::flatten]] void Sm::run_ahead(unsigned slot) {
  Slot& state = slots_[slot];
  state.next = queues_[slot].data();
  QueueFiller filler = {context_.timings, context_.meter, state.next, &queues_[slot].back()};
  if (listeners_.empty()) context_.executor.run_ahead(state.block->state, *state.warp, filler);
  *filler.end = &context_.timings.before_running(state.warp->stack.pc());
}

/// Books the wait for the next instruction's operands, if their marks tell it.
bool Sm::book_wait(Slot& state, const Timing& next, CyclePair from, CyclePair least) {
  const Scoreboard& scoreboard = state.clock.scoreboard();
  CyclePair marks = scoreboard.latest_of_few(next.awaited.data(), least);
  if (next.awaits_more) [[unlikely]] marks = scoreboard.latest_of_few(&next.awaited[Scoreboard::kFew], marks);
  if (!state.clock.book_marked_wait(from, marks, *next.tally)) return false;
  if (state.clock.may_be_delayed()) [[unlikely]] book_delay(state);
  return true;
}

[[gnu::noinline]] void Sm::book_delay(Slot& state) { state.clock.book_delay((*state.next)->awaited, *(*state.next)->counters); }

/// Returns false if the wait hangs on a load that is still out.
[[gnu::noinline]] bool Sm::book_any_wait(unsigned slot) {
  Slot& state = slots_[slot];
  const Timing& next = **state.next;
  const std::vector<unsigned>& registers = context_.costs[next.pc].registers;
  if (state.clock.book_operand_wait(registers, *next.counters) == kNever) {
    awaiting_load_ |= bit(slot);
    return false;
  }
  awaiting_load_ &= ~bit(slot);
  if (listeners_.empty()) state.clock.scoreboard().forget(registers);
  return true;
}

/// Puts the warp to sleep until its next instruction's operands are ready.
void Sm::resume(unsigned slot, Cycle now) {
  Slot& state = slots_[slot];
  const bool is_booked = book_wait(state, **state.next, twice(state.clock.ready_at()), state.clock.least_marks());
  if (!is_booked && !book_any_wait(slot)) return;
  if (state.clock.ready_at() == now) {
    wake(slot, now);
  } else {
    sleepers_.set(slot, state.clock.ready_at(), now);
  }
}

void Sm::wake(unsigned slot, Cycle now) {
  Slot& state = slots_[slot];
  const Timing& next = **state.next;
  IssueStage::Line& line = state.issuer->line(next.port);
  line.warps |= bit(slot);
  state.issuer->tries_at = state.issuer->free_at;
  state.clock.join_queue(line.pipeline->closed_pair_before(now));
  if (next.is_rare) [[unlikely]] {
    if (next.or_sfus) state.issuer->line(Port::sfu).warps |= bit(slot);
    if (next.port == Port::global) state.clock.join_queue(stage_.closed_before(now, Port::global, *line.pipeline));
  }
}

template <class Policy>
Cycle Sm::run_schedulers(Cycle now) {
  const auto describe = [&] {
    return WarpPool{now, 0, running_, at_barrier_ | awaiting_load_, blocks_by_age_, older_halves_};
  };
  return stage_.run_schedulers<Policy>(now, describe, [&](unsigned slot) { return issue_warp(slot, now); });
}

void Sm::run_any_schedulers(Cycle now) { run_schedulers<Scheduler>(now); }

/// Returns false if the warp must wait for the SM's turn.
bool Sm::issue_warp(unsigned slot, Cycle now) {
  Slot& state = slots_[slot];
  const Timing& timing = **state.next;
  IssueStage::Line& line = state.issuer->line(timing.port);
  line.warps ^= bit(slot);
  if (timing.is_rare) [[unlikely]] return issue_rare(slot, now);

  state.clock.book_issue(now, line.pipeline->closed_so_far(), *timing.tally);
  occupy_unit(state, *line.pipeline, timing, now);
  state.clock.scoreboard().mark(timing.result, twice(now) + timing.result_mark);
  if (!book_wait(state, **++state.next, twice(now) + 1, twice(now) + timing.least_marks)) [[unlikely]] {
    state.clock.has_issued(now + 1, now + second_of(timing.least_marks));
    if (!book_any_wait(slot)) return true;
  }
  sleepers_.set(slot, state.clock.ready_at(), now);
  return true;
}

[[gnu::noinline, gnu::flatten]] bool Sm::issue_rare(unsigned slot, Cycle now) {
  Slot& state = slots_[slot];
  const Timing& timing = **state.next;
  if (timing.or_sfus) state.issuer->line(Port::sfu).warps ^= bit(slot);
  if (timing.has_run) {
    issue_any(state, timing, now);
    ++state.next;
    resume(slot, now);
  } else if (timing.port == Port::global && now != granted_) {
    held_ = slot;
    return false;
  } else {
    execute_and_issue(slot, now);
  }
  return true;
}

[[gnu::noinline, gnu::flatten]] void Sm::execute_and_issue(unsigned slot, Cycle now) {
  Slot& state = slots_[slot];
  const Step step = context_.executor.step(state.block->state, *state.warp, now);
  const AccessLoad load = context_.meter.measure(step);
  const Timing* timing = &context_.timings.plain(step.pc);
  if (step.access == nullptr || step.access->space == Space::shared) {
    if (step.access != nullptr) timing = &context_.timings.shared(step.pc, load.passes, step.access->is_atomic);
    issue_any(state, *timing, now);
  } else {
    const bool is_constant = step.access->space == Space::constant;
    issue_any(state, is_constant ? time_constant(step, load.passes, now) : send_to_memory(slot, step, load, now), now);
    if (!context_.memory.accepts(id_)) stage_.set_memory_refusing(now + 1, true);
  }
  state.last_pc = step.pc;
  issued_ |= bit(slot);
  move_on(slot, step, now);
  for (Listener* listener : listeners_) listener->on_issue(step.event(now, warp_id(slot), *state.warp));
}

void Sm::occupy_unit(Slot& state, Pipeline& pipeline, const Timing& timing, Cycle now) {
  pipeline.occupy(now, timing.occupation);
  *timing.unit_cycles += timing.occupation.cycles;
  state.busy_until = later(state.busy_until, twice(now) + timing.result_mark);
}

/// What `issue_warp` does, for any instruction.
void Sm::issue_any(Slot& state, const Timing& timing, Cycle now) {
  Pipeline& pipeline = *state.issuer->line(timing.port).pipeline;
  if (timing.port == Port::global) {
    state.clock.book_issue(now, stage_.closed_before(now, Port::global, pipeline), *timing.counters);
  } else {
    state.clock.book_issue(now, pipeline.closed_pair_before(now), *timing.tally);
  }
  state.clock.has_issued(now + 1, now + second_of(timing.least_marks));
  if (pipeline.free_at() > now) [[unlikely]] return issue_to_sfus(state, timing, now);
  occupy_unit(state, pipeline, timing, now);
  expect_results(state, timing, now);
}

/// The SPs are busy, so it was picked for the SFUs' multipliers.
[[gnu::noinline]] void Sm::issue_to_sfus(Slot& state, const Timing& timing, Cycle now) {
  const InstructionCost& cost = context_.costs[timing.pc];
  Timing on_sfus = context_.timings.changed(timing.pc, cost.sfu_hold, cost.latency, 0, cost.source);
  on_sfus.unit_cycles = &timing.counters->on(Unit::sfu);
  occupy_unit(state, *state.issuer->line(Port::sfu).pipeline, on_sfus, now);
  expect_results(state, on_sfus, now);
}

void Sm::expect_results(Slot& state, const Timing& timing, Cycle now) {
  Scoreboard& scoreboard = state.clock.scoreboard();
  if (timing.results == Timing::Results::one_mark) return scoreboard.mark(timing.result, twice(now) + timing.result_mark);
  const std::vector<unsigned>& results = context_.costs[timing.pc].results;
  const Cycle done = now + timing.done();
  const auto conflict = static_cast<unsigned>(timing.occupation.conflict());
  state.busy_until = later(state.busy_until, twice(done));
  if (timing.results == Timing::Results::entries) return scoreboard.expect(results, timing.source, done, conflict, timing.pc);
  for (const unsigned result : results) {
    scoreboard.mark(result, twice(now) + timing.result_mark);
    if (conflict != 0) scoreboard.delay(result, done);
  }
}

[[gnu::noinline]] Timing Sm::time_constant(const Step& step, PassCount passes, Cycle now) {
  const InstructionCost& cost = context_.costs[step.pc];
  const unsigned excess = passes.excess() * context_.gpu.constant.pass_cycles;
  const unsigned delay = excess + constants_.delay(now, *step.access, context_.meter.at(step.pc));
  return context_.timings.changed(step.pc, cost.hold + excess, cost.latency + delay, 0,
                                 delay != 0 ? Source::constant : cost.source);
}

/// The result of a load comes by reply.
Timing Sm::send_to_memory(unsigned slot, const Step& step, const AccessLoad& load, Cycle now) {
  Timing timing = context_.timings.plain(step.pc);
  const unsigned hold = context_.memory.send(now, {id_, slot, step.pc, step.access->is_store}, *step.access, load, *timing.counters);
  timing.occupation = Occupation(std::max(context_.costs[step.pc].hold, hold), 0);
  timing.result_mark = timing.occupation.ends;
  outside_at_ = std::min(outside_at_, context_.memory.next_reply(id_));
  if (!step.access->is_store) {
    const InstructionCost& cost = context_.costs[step.pc];
    slots_[slot].clock.scoreboard().expect(cost.results, cost.source, kNever, 0, step.pc);
    ++slots_[slot].block->loads_in_flight;
  }
  return timing;
}

void Sm::move_on(unsigned slot, const Step& step, Cycle now) {
  Slot& state = slots_[slot];
  ResidentBlock& block = *state.block;
  if (state.warp->stack.is_empty()) {
    running_ &= ~bit(slot);
    block.busy_until = std::max(block.busy_until, second_of(state.busy_until));
    check_block_done(block);
  } else if (((block.state.barriers.waiting() | step.released) & bit(state.warp->index)) != 0) {
    at_barrier_ |= bit(slot);
  } else {
    run_ahead(slot);
    resume(slot, now);
  }
  for (const unsigned released : Members(step.released << block.first_slot)) {
    at_barrier_ &= ~bit(released);
    const Cycle leaves_at = now + context_.gpu.timing(TimingClass::barrier).latency;
    slots_[released].clock.leave_barrier(leaves_at, context_.meter.at(slots_[released].last_pc));
    run_ahead(released);
    resume(released, now);
  }
}

}  // namespace halfwarp
