// What each scheduler did, in its policy's own words:
//
//   cycle  picks  ready   why
//       0  w0     w0, w1  w0 is the oldest ready
//     1-3  -              no warp is ready
#include <fmt/core.h>

#include "emulator/tools/timeline/timeline_report.hpp"

namespace halfwarp {
namespace {

Table picks_table(const std::vector<PickSpan>& picks) {
  const bool has_active_set = picks.front().active.has_value();
  Table table("rl");
  table.add_heading(has_active_set ? std::vector<std::string>{"cycle", "picks", "ready", "active", "why"}
                                   : std::vector<std::string>{"cycle", "picks", "ready", "why"});
  const auto listed = [](WarpSet warps) { return warps == 0 ? "-" : warps_text(warps); };
  for (const PickSpan& pick : picks) {
    const CycleRange cycles = pick.cycles;
    std::vector<Table::Cell> row = {cycles.end - cycles.first == 1 ? std::to_string(cycles.first)
                                                                   : fmt::format("{}-{}", cycles.first, cycles.end - 1),
                                    {listed(pick.slot ? bit(*pick.slot) : 0), Colour::bold},
                                    listed(pick.ready)};
    if (has_active_set) row.emplace_back(listed(pick.active.value_or(0)));
    row.emplace_back(pick.reason.text(), pick.slot ? Colour::plain : Colour::dim);
    table.add(std::move(row));
  }
  return table;
}

}  // namespace

std::string picks_text(const Timelines& timelines, const Terminal& terminal) {
  std::string text;
  for (const Timeline& run : timelines.runs) {
    for (std::size_t index = 0; index < run.picks.by_scheduler.size(); ++index) {
      const std::vector<PickSpan>& picks = run.picks.by_scheduler[index];
      if (picks.empty()) continue;
      const std::string whose = run.gpu.sm.schedulers == 1 ? "" : fmt::format(", scheduler {}", index);
      text += '\n' + terminal.paint(run.gpu.sm.scheduler + whose, Colour::bold) + '\n';
      text += picks_table(picks).render(terminal, "");
    }
  }
  return text;
}

}  // namespace halfwarp
