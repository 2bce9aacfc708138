#include "emulator/timing/timings.hpp"

#include <algorithm>

namespace halfwarp {

Timings::Timings(const Gpu& gpu, const std::vector<InstructionCost>& costs, Meter& meter, std::size_t registers,
                 bool keeps_details)
    : gpu_(gpu), costs_(costs), plain_passes_(meter.banks().plain_passes()), keeps_details_(keeps_details), instructions_(costs.size()) {
  for (unsigned pc = 0; pc < costs.size(); ++pc) {
    const InstructionCost& cost = costs[pc];
    Timing& plain = instructions_[pc].plain;
    plain = {.counters = &meter.at(pc),
             .result = Scoreboard::unread(registers),
             .hold = cost.hold,
             .done = cost.hold,
             .resume = cost.is_branch ? cost.latency : 0,
             .pc = pc,
             .port = cost.port,
             .unit = cost.unit,
             .or_sfus = cost.sfu_hold != 0,
             .awaits_more = cost.registers.size() > plain.awaited.size()};
    plain.awaited.fill(Scoreboard::unwritten(registers));
    std::copy_n(cost.registers.begin(), std::min(cost.registers.size(), plain.awaited.size()), plain.awaited.begin());
    instructions_[pc].unknown = plain;
    instructions_[pc].unknown.is_unknown = true;
    // An access with no active lane has no result to wait for.
    if (!cost.is_access) plain = access(pc, cost.hold, cost.latency, 0, cost.source);
  }
}

Timing Timings::access(unsigned pc, unsigned hold, unsigned latency, unsigned conflict, Source source) const {
  const std::vector<unsigned>& results = costs_[pc].results;
  Timing timing = plain(pc);
  timing.hold = hold;
  timing.conflict = conflict;
  timing.done = std::max(results.empty() ? 0 : latency, hold) + conflict;
  timing.source = source;
  if (results.empty()) return timing;
  const std::optional<Cycle> mark = Scoreboard::mark_for(source);
  timing.result = results.front();
  timing.result_mark = mark.value_or(0);
  timing.needs_details = keeps_details_ || !mark || conflict != 0 || results.size() > 1;
  return timing;
}

const Timing& Timings::find_shared(unsigned pc, PassCount passes, const WarpAccess& shared_access) {
  const auto [entry, is_new] = shared_.try_emplace({pc, passes.passes, passes.ideal});
  if (is_new) {
    const InstructionCost& cost = costs_[pc];
    const unsigned pass_cycles = cycles_a_pass(gpu_.shared, shared_access);
    // The latency covers a plain load of one word by the whole warp.
    const unsigned covered = plain_passes_ * gpu_.shared.pass_cycles;
    const unsigned ideal = passes.ideal * pass_cycles;
    entry->second = access(pc, std::max(cost.hold, ideal), cost.latency + std::max(ideal, covered) - covered,
                           passes.excess() * pass_cycles,
                           cost.source == Source::global ? Source::shared : cost.source);  // by a generic address
  }
  instructions_[pc].last_passes = passes;
  instructions_[pc].last_shared = &entry->second;
  return entry->second;
}

}  // namespace halfwarp
