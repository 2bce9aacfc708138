#include "emulator/gpu/timing/sm_view.hpp"

namespace halfwarp {

WarpCycleEvent SmView::state_of(unsigned slot, Cycle now) const {
  const WarpId id = blocks().id_of(slot);
  const ReconvergenceStack& stack = blocks().warp_in(slot).stack;
  if (stack.is_empty()) return {now, id, last_pc(slot), WarpState::finished};

  const WarpWaits& waits = waits_of(slot);
  const InstructionCost& next = launch().costs[stack.pc()];
  if (const auto stall = dependency_stall(waits, next, now)) {
    if (stall == WarpState::barrier) return {now, id, blocks().warp_in(slot).barrier_pc, *stall};
    if (now < waits.copies_land_at) return {now, id, last_pc(slot), *stall};
    return {now, id, stack.pc(), *stall, waits.scoreboard.awaited(next.registers, *stall, now)};
  }
  const auto stall = structural_stall(pipeline_for(slot, next.pipeline), next, launch().memory.accepts(id.sm), now);
  return {now, id, stack.pc(), stall.value_or(WarpState::not_selected)};
}

WarpPool SmView::pool_of(const WarpScheduler& scheduler, Cycle now) const {
  WarpPool pool = {.now = now, .blocks_by_age = blocks().by_age(), .buffers = this};
  for (const unsigned slot : Members(blocks().resident())) {
    const ReconvergenceStack& stack = blocks().warp_in(slot).stack;
    if (stack.is_empty()) continue;
    const WarpWaits& waits = waits_of(slot);
    const bool is_at_barrier = waits.leaves_barrier_at == kNever;
    pool.all_running |= bit(slot);
    if (is_at_barrier) pool.all_at_barrier |= bit(slot);
    if ((scheduler.slots() & bit(slot)) == 0) continue;
    pool.running |= bit(slot);
    if (is_at_barrier || waits.scoreboard.ready_at(launch().costs[stack.pc()].registers) == kNever)
      pool.long_waiting |= bit(slot);
  }
  return pool;
}

NextInstruction SmView::instruction_at(unsigned pc) const {
  return {pc, launch().costs[pc].unit, launch().costs[pc].is_global_load};
}

void SmView::report_picks(Listener& listener, const WarpStates& states, Cycle now) const {
  for (unsigned index = 0; index < launch().gpu.sm.schedulers; ++index) {
    WarpPool pool = pool_of(scheduler(index), now);
    for (const unsigned slot : Members(pool.running))
      pool.eligible |= states[slot].state == WarpState::not_selected ? bit(slot) : 0;
    PickEvent event = scheduler(index).account(pool);
    event.sm = blocks().sm();
    event.scheduler = index;
    if (pool.running != 0 || event.slot) listener.on_pick(event);
  }
}

void SmView::report_states(const WarpStates& states, Cycle now) const {
  for (Listener* listener : launch().options.listeners) {
    if (!listener->watched_cycles(blocks().sm()).contains(now)) continue;
    report_picks(*listener, states, now);
    for (const unsigned slot : Members(blocks().resident())) listener->on_warp_cycle(states[slot]);
  }
}

}  // namespace halfwarp
