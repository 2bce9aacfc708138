#include "emulator/tools/debugger/inspect_warps.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "isa/printer.hpp"

namespace halfwarp::debug {
namespace {

constexpr unsigned kRowsEachSide = 6;

std::optional<BarrierWait> barrier_wait(const Barriers& barriers, unsigned warp) {
  for (unsigned id = 0; id < kBarrierCount; ++id) {
    if ((barriers.waiting_at(id) & bit(warp)) != 0)
      return {{id, barriers.arrived_at(id), barriers.expected_at(id), barriers.live() & ~barriers.waiting_at(id)}};
  }
  return std::nullopt;
}

/// What took the warp's turn: its own scheduler's pick, or else another's for the same pipeline.
std::optional<Issue> chosen_instead(const Replay& replay, const WarpId& id, const Pipeline& pipeline) {
  const Cycle now = replay.now().cycles - 1;
  const SmConfig& config = replay.gpu().sm;
  for (const unsigned slot : Members(replay.sm_of(id).blocks().resident())) {
    const std::optional<Issue>& last = replay.last_issue({id.sm, slot});
    if (slot % config.schedulers == id.slot % config.schedulers && last && last->cycle + config.issue_interval > now)
      return last;
  }
  const std::optional<Issue> user = replay.last_user(pipeline);
  return user && user->cycle == now ? user : std::nullopt;
}

WarpStatus status_at(const Replay& replay, const WarpId& id) {
  const WarpCycleEvent event = replay.state_of(id);
  const InstructionCost& cost = replay.cost_at(event.pc);
  const Pipeline& pipeline = replay.sm_of(id).pipeline_for(id.slot, cost.pipeline);
  const std::optional<Issue>& last = replay.last_issue(id);
  WarpStatus status = {.event = event, .lanes = replay.warp_of(id).stack.lanes(), .unit = cost.unit};
  const auto stuck = replay.stuck_warp();
  status.has_faulted =
      stuck && stuck->sm == id.sm && stuck->slot == id.slot && replay.error()->status() == Status::fault;
  if (status.has_faulted) return status;
  for (const PickEvent& pick : replay.picks()) {
    const bool competed = event.state == WarpState::issued || event.state == WarpState::not_selected;
    if (competed && pick.sm == id.sm && pick.scheduler == replay.gpu().scheduler_of(id.slot)) status.pick = pick;
  }
  if (event.awaited) {
    status.awaited = pending_result(replay, id, event.awaited->reg);
  } else if (event.state == WarpState::issued && last) {
    status.lanes = last->lanes;
  } else if (event.state == WarpState::barrier) {
    status.barrier = barrier_wait(replay.block_of(id).barriers, id.warp);
  } else if (event.state == WarpState::unit_busy || event.state == WarpState::bank_conflict) {
    status.rival = replay.last_user(pipeline);
    status.unit_free_at = pipeline.free_at();
  } else if (event.state == WarpState::not_selected) {
    status.rival = chosen_instead(replay, id, pipeline);
  }
  return status;
}

/// For each instruction, the warps of the chosen block that issue it next.
std::vector<WarpSet> warps_by_pc(const Debugger& debugger) {
  const Replay& replay = debugger.replay();
  std::vector<WarpSet> warps(replay.kernel().code.size());
  if (const auto id = replay.find(debugger.chosen().block, 0)) {
    for (const Warp& warp : replay.block_of(*id).warps) {
      if (!warp.stack.is_empty()) warps[warp.stack.pc()] |= bit(warp.index);
    }
  }
  return warps;
}

/// The chosen warp's next instruction; its last if it has exited, and the first if it has not started.
unsigned present_pc(const Debugger& debugger) {
  const Replay& replay = debugger.replay();
  const auto id = replay.find(debugger.chosen().block, debugger.chosen().warp);
  return id ? replay.warp_of(*id).stack.pc() : 0;
}

bool has_breakpoint(const Debugger& debugger, const SourceLine& line) {
  return std::ranges::count(debugger.breakpoints(), line, &Breakpoint::line) != 0;
}

}  // namespace

std::optional<Pending> pending_result(const Replay& replay, const WarpId& id, unsigned reg) {
  const Scoreboard::Entry& entry = replay.sm_of(id).waits_of(id.slot).scoreboard.entries()[reg];
  if (entry.ready < replay.now().cycles) return std::nullopt;
  const ReconvergenceStack& stack = replay.warp_of(id).stack;
  return {{reg, entry, !stack.is_empty() && std::ranges::count(replay.cost_at(stack.pc()).registers, reg) != 0}};
}

WarpStatus status_of(Debugger& debugger, WarpName name) {
  const WarpId id = debugger.resident(name);
  debugger.record_states(id.sm);
  return status_at(debugger.replay(), id);
}

WarpsView warps_on(Debugger& debugger, unsigned sm) {
  const Replay& replay = debugger.replay();
  WarpsView view = {sm, {}};
  const WarpSet slots = replay.engine().sm(sm).blocks().resident();
  if (slots != 0) debugger.record_states(sm);
  for (const unsigned slot : Members(slots))
    view.warps.push_back(status_at(replay, replay.engine().sm(sm).blocks().id_of(slot)));
  if (slots != 0) view.picks = replay.picks();
  return view;
}

ScoreboardView scoreboard_of(const Debugger& debugger) {
  const WarpId id = debugger.resident(debugger.chosen());
  ScoreboardView view;
  for (unsigned reg = 0; reg < debugger.replay().kernel().registers.size(); ++reg) {
    if (const auto pending = pending_result(debugger.replay(), id, reg)) view.pending.push_back(*pending);
  }
  return view;
}

AccessView last_access_of(const Debugger& debugger) {
  const Replay& replay = debugger.replay();
  const std::optional<Issue>& last = replay.last_access(debugger.resident(debugger.chosen()));
  if (!last || !last->access) throw InputError("this warp has not loaded or stored anything yet");
  AccessView view = {*last->access, last->cycle, last->pc};
  if (view.access.space == Space::shared) {
    view.passes = BankModel(replay.gpu()).count_passes(view.access, &view.plan);
  } else if (view.access.space == Space::global || view.access.space == Space::local) {
    view.transactions = Coalescer(replay.gpu()).coalesce(view.access);
  } else {
    throw InputError(fmt::format("its last access, on line {}, is to {} memory, which has neither banks nor segments",
                                 replay.kernel().lines[last->pc].line, name_of(view.access.space)));
  }
  return view;
}

Listing source_around(const Debugger& debugger, std::optional<unsigned> line) {
  const std::vector<SourceLine>& lines = debugger.replay().kernel().lines;
  const SourceLine& here = line ? lines.back() : lines[present_pc(debugger)];
  if (!here.file || here.file->lines.empty()) throw InputError("the source is not at hand; try 'disasm'");
  const std::vector<std::string>& text = here.file->lines;
  const unsigned middle = line.value_or(here.line);
  if (middle > text.size()) throw InputError(fmt::format("{} ends at line {}", here.file->path, text.size()));

  const std::vector<WarpSet> warps = warps_by_pc(debugger);
  Listing listing = {here.file->path};
  const std::size_t last = std::min<std::size_t>(middle + kRowsEachSide, text.size());
  for (unsigned at = std::max(middle, kRowsEachSide + 1) - kRowsEachSide; at <= last; ++at) {
    const SourceLine source = {here.file, at};
    Listing::Row row = {at, text[at - 1], 0, has_breakpoint(debugger, source)};
    for (std::size_t pc = 0; pc < lines.size(); ++pc) row.warps |= lines[pc] == source ? warps[pc] : 0;
    listing.rows.push_back(row);
  }
  return listing;
}

Listing instructions_around(const Debugger& debugger, std::optional<unsigned> line) {
  constexpr std::size_t kMnemonicWidth = 14;
  const Kernel& kernel = debugger.replay().kernel();
  const unsigned here = present_pc(debugger);
  const std::vector<WarpSet> warps = warps_by_pc(debugger);
  Listing listing = {kernel.lines[here].location().file};
  for (unsigned pc = 0; pc < kernel.code.size(); ++pc) {
    if (line ? kernel.lines[pc].line != *line : pc + kRowsEachSide < here || pc > here + kRowsEachSide) continue;
    listing.rows.push_back({kernel.lines[pc].line, print_instruction(kernel, kernel.code[pc], kMnemonicWidth),
                            warps[pc], has_breakpoint(debugger, kernel.lines[pc])});
  }
  if (listing.rows.empty())
    throw InputError(fmt::format("line {} has no instruction in this kernel", line.value_or(0)));
  return listing;
}

}  // namespace halfwarp::debug
