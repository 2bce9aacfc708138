#include <fmt/core.h>

#include <algorithm>

#include "emulator/report/run_text.hpp"
#include "emulator/tools/timeline/lanes_report.hpp"
#include "isa/printer.hpp"

namespace halfwarp {
namespace {

using Cells = std::vector<Table::Cell>;

WarpLanes warp_lanes(const Timeline& run, unsigned slot, std::span<const LaneStep> steps) {
  WarpLanes warp = {&run, steps, {}, {}};
  for (auto first = steps.begin(); first != steps.end();) {
    const auto end = std::find_if(first, steps.end(), [&](const LaneStep& step) { return step.stack != first->stack; });
    warp.stretches.push_back({{first, end}, run.stacks[first->stack]});
    warp.stretches.back().stack.entries.front().pc = first->pc;
    first = end;
  }
  std::uint64_t active = 0;
  for (const LaneStep& step : steps) active += count(step.path);
  warp.heading = fmt::format("{}, w{} (warp {} of block {}): {}, {} of lanes active", run.gpu.sm.scheduler, slot,
                             steps.front().warp, steps.front().block, plural(steps.size(), "instruction"),
                             percent(ratio(active, steps.size() * run.gpu.warp_size)));
  return warp;
}

std::string lane_marks(LaneMask path, LaneMask lanes, unsigned warp_size) {
  std::string marks;
  for (unsigned lane = 0; lane < warp_size; ++lane)
    marks += (lanes & bit(lane)) != 0 ? '#' : (path & bit(lane)) != 0 ? 'o' : '.';
  return marks;
}

Cells step_cells(const Timeline& run, const LaneStep& step) {
  const std::size_t instruction_width = run.gpu.warp_size == kMaxWarpSize ? 22 : 36;
  const Kernel& kernel = *run.launch.kernel;
  return {std::to_string(step.cycle),
          {lane_marks(step.path, step.lanes, run.gpu.warp_size), Colour::green},
          std::to_string(step.pc),
          std::to_string(kernel.lines[step.pc].line),
          shorten(print_instruction(kernel, kernel.code[step.pc]), instruction_width)};
}

std::vector<Cells> stack_cells(const StackPicture& stack, unsigned warp_size, bool in_hex) {
  const auto mask = [&](LaneMask lanes) {
    return in_hex ? fmt::format("{:08x}", lanes) : lane_marks(lanes, lanes, warp_size);
  };
  std::vector<Cells> rows;
  rows.reserve(stack.entries.size() + stack.set_aside.size());
  for (const ReconvergenceStack::Entry& entry : stack.entries)
    rows.push_back({std::to_string(entry.pc), rejoin_text(entry), mask(entry.lanes)});
  for (const StackPicture::SetAside& group : stack.set_aside)
    rows.push_back(
        {std::to_string(group.pc), "", fmt::format("{} set aside ({})", mask(group.lanes), name_of(group.reason))});
  return rows;
}

Table lanes_table(const WarpLanes& warp, bool in_hex) {
  Table table("rlrrllrrl");
  table.add_heading({"cycle", "lanes", "pc", "line", "instruction", "|", "next", "rejoin", "mask"});
  for (const LaneStretch& stretch : warp.stretches) {
    const std::vector<Cells> stack = stack_cells(stretch.stack, warp.run->gpu.warp_size, in_hex);
    for (std::size_t i = 0; i < std::max(stretch.steps.size(), stack.size()); ++i) {
      Cells row = i < stretch.steps.size() ? step_cells(*warp.run, stretch.steps[i]) : Cells(5, "");
      row.emplace_back(i == 0 ? ">" : "|");
      if (i < stack.size()) row.insert(row.end(), stack[i].begin(), stack[i].end());
      table.add(std::move(row));
    }
  }
  return table;
}

}  // namespace

std::string rejoin_text(const ReconvergenceStack::Entry& entry) {
  return entry.rejoins_at ? std::to_string(*entry.rejoins_at) + (entry.may_go_round ? "?" : "") : "-";
}

std::string going_round_note(const std::vector<WarpLanes>& warps) {
  for (const WarpLanes& warp : warps) {
    for (const LaneStretch& stretch : warp.stretches) {
      if (std::ranges::any_of(stretch.stack.entries, &ReconvergenceStack::Entry::may_go_round))
        return "? marks a place that some lanes may go round, to rejoin later.";
    }
  }
  return {};
}

std::vector<WarpLanes> lanes_of(const Timelines& timelines) {
  std::vector<WarpLanes> warps;
  for (const Timeline& run : timelines.runs) {
    for (const auto& [slot, steps] : run.lane_steps) {
      for (auto first = steps.begin(); first != steps.end();) {
        const auto end =
            std::find_if(first, steps.end(), [&](const LaneStep& step) { return step.block != first->block; });
        warps.push_back(warp_lanes(run, slot, {first, end}));
        first = end;
      }
    }
  }
  if (warps.empty()) throw InputError("nothing to show: none of the chosen warps issues in these cycles");
  return warps;
}

std::string lanes_text(const Timelines& timelines, const Terminal& terminal) {
  constexpr unsigned kWidthBesideMasks = 68;
  const Timeline& first_run = timelines.runs.front();
  const unsigned warp_size = first_run.gpu.warp_size;
  const bool in_hex = warp_size == kMaxWarpSize && kWidthBesideMasks + 2 * warp_size > terminal.width;
  std::string text = terminal.paint(launch_title(first_run.gpu, first_run.launch), Colour::bold) + '\n';
  text += window_caption(timelines.window) + '\n';
  const std::vector<WarpLanes> warps = lanes_of(timelines);
  const std::string note = going_round_note(warps);
  for (const WarpLanes& warp : warps)
    text += '\n' + terminal.paint(warp.heading, Colour::bold) + '\n' + lanes_table(warp, in_hex).render(terminal, "");
  return text +
         "\nlanes, from 0:  # runs  o is on the path, but its guard is false  . is not on the path\n"
         "> marks a change of the reconvergence stack, which is drawn from its top. An entry's lanes run from\n"
         "its next pc until they reach the pc at which they rejoin." +
         (in_hex ? " Lane 0 is a mask's lowest bit.\n" : "\n") + (note.empty() ? "" : note + '\n');
}

}  // namespace halfwarp
