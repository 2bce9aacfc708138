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

}  // namespace

/// The two policies of the presets are called directly, and so inlined.
void Sm::choose_turn_taker() {
  const std::vector<Scheduler*> policies = stage_.policies();
  turn_taker_ = are_all<GreedyThenOldest>(policies)  ? &Sm::take_turn_with<GreedyThenOldest>
                : are_all<LooseRoundRobin>(policies) ? &Sm::take_turn_with<LooseRoundRobin>
                                                     : &Sm::take_turn_with<Scheduler>;
}

template <class Policy>
[[gnu::flatten]] Cycle Sm::take_turn_with(Cycle now, Cycle end) {
  if (early_fault_) std::rethrow_exception(early_fault_);
  granted_ = now;
  look_outside();
  try {
    if (held_) execute_and_issue(*std::exchange(held_, std::nullopt), now);
    while (true) {
      wake(sleepers_.take_due(now));
      if (now >= outside_at_ && !meet_the_outside(now)) return now;
      const bool has_picked = run_schedulers<Policy>(now);
      if (held_) return now;
      // Looking too early costs only a wasted pass, so a busy SM does not look closely.
      Cycle next = stage_.next_free();
      if (!stage_.is_anyone_awake()) {
        next = std::max(next, sleepers_.next());
      } else if (!has_picked) {
        next = stage_.next_chance(sleepers_.next());
      }
      now = std::max(now + 1, std::min(next, outside_at_));
      if (now >= end) return now;
    }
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
  Timings& timings = context_.timings;
  Meter& meter = context_.meter;
  const Timing** last = state.next = queues_[slot].data();
  if (listeners_.empty()) {
    const Timing** const full = &queues_[slot].back();
    // Even with no lanes, a global access is booked against the way to memory.
    const auto may_run = [&](unsigned pc, LaneMask lanes) {
      return last != full && (lanes != 0 || timings.plain(pc).port != Port::global);
    };
    context_.executor.run_ahead(state.block->state, *state.warp, may_run, [&](const Step& step) {
      meter.count_instruction(step);
      *last++ = step.access == nullptr ? &timings.plain(step.pc)
                                       : &timings.shared(step.pc, meter.measure_shared(step), *step.access);
    });
  }
  *last = &timings.before_running(state.warp->stack.pc());
}

/// Books the wait for the next instruction's operands. Returns when they are ready, or kNever if a load is out.
Cycle Sm::prepare(unsigned slot) {
  Slot& state = slots_[slot];
  const Timing& next = **state.next;
  state.pipeline = (*state.pipelines)[static_cast<std::size_t>(next.port)];
  if (next.awaits_more || !state.clock.book_plain_wait(next.awaited, *next.counters)) [[unlikely]] {
    if (book_any_wait(state) == kNever) {
      awaiting_load_ |= bit(slot);
      return kNever;
    }
  }
  stage_.announce(slot, next.port, next.or_sfus);
  return state.clock.ready_at();
}

[[gnu::noinline]] Cycle Sm::book_any_wait(Slot& state) {
  const Timing& next = **state.next;
  const std::vector<unsigned>& registers = context_.costs[next.pc].registers;
  const Cycle ready = state.clock.book_operand_wait(registers, *next.counters);
  if (ready != kNever && listeners_.empty()) state.clock.scoreboard().forget(registers);
  return ready;
}

/// For a warp that cannot be ready in this cycle.
void Sm::put_to_sleep(unsigned slot) {
  if (const Cycle ready = prepare(slot); ready != kNever) sleepers_.set(slot, ready);
}

/// For one that may be.
void Sm::resume(unsigned slot, Cycle now) {
  awaiting_load_ &= ~bit(slot);
  const Cycle ready = prepare(slot);
  if (ready <= now) {
    wake(bit(slot));
  } else if (ready != kNever) {
    sleepers_.set(slot, ready);
  }
}

void Sm::wake(WarpSet slots) {
  stage_.wake(slots);
  const WarpSet for_memory = slots & stage_.wanting(Port::global);
  for (const unsigned slot : Members(slots & ~for_memory)) {
    Slot& state = slots_[slot];
    state.clock.join_queue(state.pipeline->closed_before(state.clock.ready_at()));
  }
  for (const unsigned slot : Members(for_memory)) {
    Slot& state = slots_[slot];
    state.clock.join_queue(stage_.closed_before(state.clock.ready_at(), Port::global, *state.pipeline));
  }
}

template <class Policy>
bool Sm::run_schedulers(Cycle now) {
  const auto describe = [&] {
    return WarpPool{now, 0, running_, at_barrier_ | awaiting_load_, blocks_by_age_, older_halves_};
  };
  return stage_.run_schedulers<Policy>(now, describe, [&](unsigned slot) { return issue_warp(slot, now); });
}

bool Sm::run_any_schedulers(Cycle now) { return run_schedulers<Scheduler>(now); }

/// Returns false if the warp must wait for the SM's turn.
bool Sm::issue_warp(unsigned slot, Cycle now) {
  Slot& state = slots_[slot];
  const Timing& timing = **state.next;
  stage_.withdraw(slot, timing.port, timing.or_sfus);
  if (timing.is_unknown) {
    if (timing.port == Port::global && now != granted_) {
      held_ = slot;
      return false;
    }
    execute_and_issue(slot, now);
    return true;
  }
  if (timing.or_sfus && state.pipeline->free_at() > now) [[unlikely]] {
    occupy_sfus(state, timing, now);
  } else {
    state.clock.book_issue(now, state.pipeline->closed_so_far(), *timing.counters);
    occupy_unit(state, timing, now);
  }
  ++state.next;
  put_to_sleep(slot);
  return true;
}

[[gnu::noinline, gnu::flatten]] void Sm::execute_and_issue(unsigned slot, Cycle now) {
  Slot& state = slots_[slot];
  const Step step = context_.executor.step(state.block->state, *state.warp, now);
  const AccessLoad load = context_.meter.measure(step);
  const Timing& plain = context_.timings.plain(step.pc);
  if (plain.or_sfus && state.pipeline->free_at() > now) {
    occupy_sfus(state, plain, now);
  } else {
    state.clock.book_issue(now, stage_.closed_before(now, plain.port, *state.pipeline), *plain.counters);
    if (step.access == nullptr) {
      occupy_unit(state, plain, now);
    } else if (step.access->space == Space::shared) {
      occupy_unit(state, context_.timings.shared(step.pc, load.passes, *step.access), now);
    } else if (step.access->space == Space::constant) {
      occupy_unit(state, time_constant(step, load.passes, now), now);
    } else {
      occupy_unit(state, send_to_memory(slot, step, load, now), now);
      if (!context_.memory.accepts(id_)) stage_.set_memory_refusing(now + 1, true);
    }
  }
  state.last_pc = step.pc;
  issued_ |= bit(slot);
  move_on(slot, step, now);
  for (Listener* listener : listeners_) listener->on_issue(step.event(now, warp_id(slot), *state.warp));
}

void Sm::occupy_unit(Slot& state, const Timing& timing, Cycle now) {
  state.pipeline->occupy(now, timing.hold, timing.conflict);
  timing.counters->on(timing.unit) += timing.hold + timing.conflict;
  const Cycle done = now + timing.done;
  state.clock.scoreboard().expect_one(timing.result, done, timing.result_mark);
  if (timing.needs_details) [[unlikely]] expect_results(state, timing, now);
  state.clock.wait_for_branch(now + timing.resume);
  state.block->busy_until = std::max(state.block->busy_until, done);
}

/// The SPs are busy, so it was picked for the SFUs' multipliers.
[[gnu::noinline]] void Sm::occupy_sfus(Slot& state, const Timing& timing, Cycle now) {
  const InstructionCost& cost = context_.costs[timing.pc];
  state.clock.book_issue(now, state.pipeline->closed_before(now), *timing.counters);
  Timing on_sfus = context_.timings.access(timing.pc, cost.sfu_hold, cost.latency, 0, cost.source);
  on_sfus.unit = Unit::sfu;
  state.pipeline = (*state.pipelines)[static_cast<std::size_t>(Port::sfu)];
  occupy_unit(state, on_sfus, now);
}

[[gnu::noinline]] void Sm::expect_results(Slot& state, const Timing& timing, Cycle now) {
  state.clock.scoreboard().expect(context_.costs[timing.pc].results, timing.source, now + timing.done, timing.conflict,
                                  timing.pc);
}

[[gnu::noinline]] Timing Sm::time_constant(const Step& step, PassCount passes, Cycle now) {
  const InstructionCost& cost = context_.costs[step.pc];
  const unsigned excess = passes.excess() * context_.gpu.constant.pass_cycles;
  const unsigned delay = excess + constants_.delay(now, *step.access, context_.meter.at(step.pc));
  return context_.timings.access(step.pc, cost.hold + excess, cost.latency + delay, 0,
                                 delay != 0 ? Source::constant : cost.source);
}

/// The result of a load comes by reply.
Timing Sm::send_to_memory(unsigned slot, const Step& step, const AccessLoad& load, Cycle now) {
  Timing timing = context_.timings.plain(step.pc);
  const unsigned hold = context_.memory.send(now, {id_, slot, step.pc, step.access->is_store}, *step.access, load, *timing.counters);
  timing.hold = timing.done = std::max(timing.hold, hold);
  outside_at_ = std::min(outside_at_, context_.memory.next_reply(id_));
  if (!step.access->is_store) {
    const InstructionCost& cost = context_.costs[step.pc];
    slots_[slot].clock.scoreboard().expect(cost.results, cost.source, kNever, 0, step.pc);
    ++slots_[slot].block->loads_in_flight;
  }
  return timing;
}

void Sm::move_on(unsigned slot, const Step& step, Cycle now) {
  const Slot& state = slots_[slot];
  ResidentBlock& block = *state.block;
  if (state.warp->stack.is_empty()) {
    running_ &= ~bit(slot);
    check_block_done(block);
  } else if (((block.state.barriers.waiting() | step.released) & bit(state.warp->index)) != 0) {
    at_barrier_ |= bit(slot);
  } else {
    run_ahead(slot);
    put_to_sleep(slot);
  }
  for (const unsigned released : Members(step.released << block.first_slot)) {
    at_barrier_ &= ~bit(released);
    const Cycle leaves_at = now + context_.gpu.timing(TimingClass::barrier).latency;
    slots_[released].clock.leave_barrier(leaves_at, context_.meter.at(slots_[released].last_pc));
    run_ahead(released);
    put_to_sleep(released);
  }
}

}  // namespace halfwarp
