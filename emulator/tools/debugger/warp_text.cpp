// Where the debugger has stopped, and what its warps are waiting for.
#include <fmt/core.h>

#include "emulator/report/run_text.hpp"
#include "emulator/report/state_style.hpp"
#include "emulator/tools/debugger/answer_text.hpp"
#include "isa/printer.hpp"

namespace halfwarp::debug {
namespace {

std::string warp_title(std::uint64_t block, unsigned warp) { return fmt::format("warp {} of block {}", warp, block); }

std::string instruction_at(const Kernel& kernel, unsigned pc) { return print_instruction(kernel, kernel.code[pc]); }

std::string lanes_text(LaneMask lanes) {
  constexpr std::size_t kLongest = 12;
  const std::string all = format_ranges(lanes);
  if (all.size() > kLongest) return fmt::format("{},… ({})", all.substr(0, all.rfind(',', kLongest / 2)), count(lanes));
  return lanes == 0 ? "none" : all;
}

std::string cycle_title(const Answer& answer) {
  const std::size_t launches = answer.job->launches().size();
  const std::string launch = launches > 1 ? fmt::format("launch {} of {}, ", answer.moment.launch + 1, launches) : "";
  return launch + (answer.moment.cycles == 0 ? "before cycle 0" : fmt::format("cycle {}", answer.moment.cycles - 1));
}

/// For a compiled kernel, the source line follows the instruction.
std::string code_lines(const Kernel& kernel, unsigned pc, const Terminal& terminal) {
  const std::string source = shorten(kernel.lines[pc].location().text, terminal.width - 4);
  return "  " + printable(instruction_title(kernel, pc)) + '\n' +
         (kernel.is_lowered() && !source.empty() ? "    " + terminal.paint(source, Colour::dim) + '\n' : "");
}

std::string hit_lines(const Stop& stop, const Terminal& terminal) {
  constexpr std::size_t kMostHits = 3;
  std::string text;
  for (std::size_t i = 0; i < std::min(stop.hits.size(), kMostHits); ++i) {
    const Hit& hit = stop.hits[i];
    const std::string who = i == 0 ? "" : ", in " + warp_title(hit.issue.warp.block, hit.issue.warp.warp);
    text += terminal.paint(fmt::format("breakpoint {}{}: {}", hit.number, who, hit.what), Colour::yellow) + '\n';
  }
  if (stop.hits.size() > kMostHits) text += fmt::format("and {} more in this cycle\n", stop.hits.size() - kMostHits);
  return text;
}

std::string issue_lines(const Answer& answer, const Stop& stop, const Terminal& terminal) {
  const std::string cycle = terminal.paint(cycle_title(answer), Colour::bold);
  std::string text;
  bool chosen_issued = false;
  for (const Issue& issue : stop.issues) {
    const bool is_chosen = answer.chosen.is(issue.warp);
    chosen_issued |= is_chosen;
    text += fmt::format(
        "{}: {} issued for {}{}\n{}", cycle, warp_title(issue.warp.block, issue.warp.warp),
        issue.lanes == 0 ? "no lane" : (count(issue.lanes) == 1 ? "lane " : "lanes ") + lanes_text(issue.lanes),
        is_chosen && stop.has_exited ? ", and has exited" : "", code_lines(answer.kernel(), issue.pc, terminal));
  }
  if (chosen_issued) return text;
  const std::string state = stop.next_pc ? "waits to issue\n" + code_lines(answer.kernel(), *stop.next_pc, terminal)
                            : stop.has_exited ? "has exited\n"
                                              : "has not started\n";
  return text + fmt::format("{}: {} {}", cycle, chosen_title(answer), state);
}

std::string check_lines(const Stop& stop, const Terminal& terminal) {
  std::string text;
  for (const CheckResult& check : stop.checks) {
    if (check.wrong == 0) text += terminal.paint(check.buffer + ": as expected", Colour::green) + '\n';
  }
  return stop.error ? text + stop.error->what() + '\n' : text;
}

std::string rival_text(const Answer& answer, const Issue& rival) {
  return fmt::format("{}, on line {}", warp_title(rival.warp.block, rival.warp.warp),
                     answer.kernel().lines[rival.pc].line);
}

std::string unit_reason(const Answer& answer, const WarpStatus& status) {
  const Unit unit = status.unit == Unit::lsu && answer.gpu().sm.lsus == 0 ? Unit::sp : status.unit;
  return fmt::format("The {}s are busy until cycle {} with {}{}.", answer.gpu().units().at(index_of(unit)).noun,
                     status.unit_free_at, status.event.state == WarpState::bank_conflict ? "a conflict in " : "",
                     status.rival ? rival_text(answer, *status.rival) : "an earlier instruction");
}

/// A policy speaks of warps by their slots.
std::string pick_text(const Answer& answer, const PickEvent& pick) {
  const std::string& policy = answer.gpu().sm.scheduler;
  return fmt::format(
      "{} {}: {}", answer.gpu().sm.schedulers == 1 ? policy : fmt::format("scheduler {} ({})", pick.scheduler, policy),
      pick.slot ? "picked " + warps_text(bit(*pick.slot)) : "issued nothing", pick.reason.text());
}

std::string turn_reason(const Answer& answer, const WarpStatus& status) {
  const bool has_issued = status.event.state == WarpState::issued;
  if (!status.pick) return has_issued ? "It issued in this cycle." : "It is ready, but was not picked.";
  return fmt::format("It is in slot {} and {} {}.", warps_text(bit(status.event.warp.slot)),
                     has_issued ? "issued in this cycle;" : "is ready, but", pick_text(answer, *status.pick));
}

/// A few words of `wait_reason`, for a table.
std::string short_reason(const Answer& answer, const WarpStatus& status) {
  const Kernel& kernel = answer.kernel();
  if (const auto& awaited = status.awaited)
    return fmt::format("{} from line {}", kernel.registers[awaited->reg].name,
                       kernel.lines[awaited->entry.from_pc].line);
  if (const auto& barrier = status.barrier) return fmt::format("{} of {} there", barrier->arrived, barrier->expected);
  if (const auto& rival = status.rival) return fmt::format("after {}/{}", rival->warp.block, rival->warp.warp);
  return status.event.state == WarpState::arithmetic && !status.has_faulted ? "its branch" : "";
}

Table::Cell state_cell(const WarpStatus& status) {
  if (status.has_faulted) return {"faulted", Colour::red};
  return {name_of(status.event.state), style_of(status.event.state).colour};
}

}  // namespace

std::string chosen_title(const Answer& answer) { return warp_title(answer.chosen.block, answer.chosen.warp); }

std::string instruction_title(const Kernel& kernel, unsigned pc) {
  return fmt::format("line {}: {}", kernel.lines[pc].line, instruction_at(kernel, pc));
}

std::string arrival_text(const Pending& pending) {
  if (pending.entry.ready == kNever) return "ready when memory replies";
  const unsigned late = pending.entry.conflict_cycles;
  return fmt::format("ready in cycle {}{}", pending.entry.ready,
                     late == 0 ? "" : fmt::format(", {} late for a bank conflict", plural(late, "cycle")));
}

std::string wait_reason(const Answer& answer, const WarpStatus& status) {
  if (status.has_faulted) return "This instruction faulted.";
  if (const auto& awaited = status.awaited) {
    return fmt::format("It needs {}, {}, from {}", answer.kernel().registers[awaited->reg].name, arrival_text(*awaited),
                       instruction_title(answer.kernel(), awaited->entry.from_pc));
  }
  if (const auto& barrier = status.barrier) {
    return fmt::format(
        "Barrier {} has {} of its {}. Warps not there: {}.", barrier->id, barrier->arrived,
        plural(barrier->expected, "warp"),
        barrier->missing == 0 ? "none, but for those that have exited" : format_ranges(barrier->missing));
  }
  switch (status.event.state) {
    case WarpState::finished: return "It has exited, and keeps its slot until its whole block is done.";
    case WarpState::barrier: return "Every warp has reached the barrier, which takes a few cycles to let them go.";
    case WarpState::fetch: return "Its next instruction is on its way to this SM's instruction cache.";
    case WarpState::global: return "It waits for asynchronous copies to land in shared memory.";
    case WarpState::memory_queue: return "The way to memory is full of this SM's earlier requests.";
    case WarpState::bank_conflict:
    case WarpState::unit_busy: return unit_reason(answer, status);
    case WarpState::issued:
    case WarpState::not_selected: return turn_reason(answer, status);
    default: return "Its last instruction was a branch, which has not yet decided where it goes.";
  }
}

std::string view_text(const Answer& answer, const Stop& stop, const Terminal& terminal) {
  std::string text = printable_lines(stop.output);
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  const std::string cycle = terminal.paint(cycle_title(answer), Colour::bold);
  switch (stop.reason) {
    case StopReason::start:
      return text + cycle + " of " + printable(launch_title(answer.gpu(), answer.launch())) + '\n';
    case StopReason::launch_done: return text + cycle + ": the launch is done\n";
    case StopReason::done: return text + cycle + ": the run is done\n" + check_lines(stop, terminal);
    case StopReason::error:
      return text + fmt::format("{}: {}\n{}\nThe state is still there to look at, and 'back' goes to before it.\n",
                                cycle, terminal.paint(name_of(stop.error->status()), Colour::red), stop.error->what());
    case StopReason::interrupted: return text + "interrupted\n" + issue_lines(answer, stop, terminal);
    default: return text + hit_lines(stop, terminal) + issue_lines(answer, stop, terminal);
  }
}

std::string view_text(const Answer& answer, const WarpsView& view, const Terminal& terminal) {
  const std::string title = terminal.paint(fmt::format("{}, SM {}", cycle_title(answer), view.sm), Colour::bold);
  if (view.warps.empty()) return title + ": no warps\n";
  Table table("llrlllrl");
  table.add_heading({"", "slot", "block/warp", "state", "why", "lanes", "line", "instruction"});
  for (const WarpStatus& status : view.warps) {
    const WarpCycleEvent& event = status.event;
    table.add({answer.chosen.is(event.warp) ? ">" : " ", warps_text(bit(event.warp.slot)),
               fmt::format("{}/{}", event.warp.block, event.warp.warp), state_cell(status),
               short_reason(answer, status), lanes_text(status.lanes),
               std::to_string(answer.kernel().lines[event.pc].line), instruction_at(answer.kernel(), event.pc)});
  }
  std::string text = title + '\n' + table.render(terminal, "");
  for (const PickEvent& pick : view.picks) {
    text += printable(pick_text(answer, pick)) + (pick.active ? "; active: " + warps_text(*pick.active) : "") + '\n';
  }
  return text;
}

std::string view_text(const Answer& answer, const WarpStatus& status, const Terminal& terminal) {
  const Table::Cell state = state_cell(status);
  return fmt::format("{}, {}: {}\n{}  {}\n", terminal.paint(cycle_title(answer), Colour::bold),
                     warp_title(status.event.warp.block, status.event.warp.warp),
                     terminal.paint(state.text, state.colour), code_lines(answer.kernel(), status.event.pc, terminal),
                     printable(wait_reason(answer, status)));
}

std::string view_text(const Answer& answer, const StackView& view, const Terminal& terminal) {
  if (view.paths.empty()) return chosen_title(answer) + " has exited\n";
  Table table("llrrl");
  table.add_heading({"", "lanes, from 0", "rejoins at", "line", "next instruction"});
  const auto line_of = [&](unsigned pc) { return std::to_string(answer.kernel().lines[pc].line); };
  const auto add = [&](const std::string& state, const ReconvergenceStack::Entry& entry) {
    std::string lanes;
    for (unsigned lane = 0; lane < answer.gpu().warp_size; ++lane) lanes += (entry.lanes & bit(lane)) != 0 ? '#' : '.';
    table.add({state,
               {lanes, table.has_rows() ? Colour::plain : Colour::green},
               entry.rejoins_at ? line_of(*entry.rejoins_at) + (entry.may_go_round ? " or later" : "") : "-",
               line_of(entry.pc),
               instruction_at(answer.kernel(), entry.pc)});
  };
  LaneMask above = 0;
  for (const ReconvergenceStack::Entry& entry : view.entries) {
    add(above == 0 ? "runs" : (entry.lanes & above) != 0 ? "join" : "waits", entry);
    above |= entry.lanes;
  }
  for (const WaitingLanes& group : view.set_aside)
    add(fmt::format("set aside ({})", name_of(group.reason)), {group.place.from, {}, group.lanes});
  return terminal.paint("SIMT stack of " + chosen_title(answer), Colour::bold) + '\n' + table.render(terminal);
}

std::string view_text(const Answer& answer, const ScoreboardView& view, const Terminal& terminal) {
  if (view.pending.empty()) return chosen_title(answer) + " has no result on its way\n";
  Table table("l");
  table.add_heading({"register", "needed next", "from", "when"});
  for (const Pending& pending : view.pending) {
    table.add({answer.kernel().registers[pending.reg].name, pending.is_needed ? "yes" : "no",
               instruction_title(answer.kernel(), pending.entry.from_pc), arrival_text(pending)});
  }
  return terminal.paint(cycle_title(answer) + ", scoreboard of " + chosen_title(answer), Colour::bold) + '\n' +
         table.render(terminal);
}

}  // namespace halfwarp::debug
