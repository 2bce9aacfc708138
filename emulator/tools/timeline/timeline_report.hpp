// Warps down, cycles across. A capital is an issued instruction, anything else a wait:
//
//   cycle 0         10        20
//   w0    A.G~~~~~~~~~~~S||||A.Lxxx
//   w1    -A.G~~~~~~~~~~~S|||-A.xxL
#pragma once

#include "emulator/report/terminal.hpp"
#include "emulator/tools/timeline/timelines.hpp"

namespace halfwarp {

/// What one cell shows, in the text and in the picture.
struct TimelineMark {
  char symbol = ' ';
  std::string_view meaning{};
  WarpState state = WarpState::finished;

  bool is_empty() const { return symbol == ' '; }  // a slot with no warp in it
  bool is_issue() const { return state == WarpState::issued; }
};

/// The first instruction issued in these cycles, or else the longest wait.
TimelineMark mark_of(const Timeline& run, const std::vector<Span>& spans, CycleRange cycles);

/// "SM 0, cycles 0 to 51, 1 cycle a cell".
std::string timeline_caption(const TimelineWindow& window, Cycle scale);

/// "lrr: 52 cycles".
std::string timeline_heading(const Timeline& run);

/// `scale` is cycles a cell, or 0 to fit the terminal. What does not fit goes on below.
std::string timeline_text(const Timelines& timelines, Cycle scale, const Terminal& terminal);

/// `scale` is cycles a cell. It is raised if the window would not fit the page otherwise.
std::string timeline_svg(const Timelines& timelines, Cycle scale);

/// A table for each scheduler of each run.
std::string picks_text(const Timelines& timelines, const Terminal& terminal);

std::string timeline_json(const Timelines& timelines);

}  // namespace halfwarp
