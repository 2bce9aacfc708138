// The textbook's figure of divergence: which lanes of a warp ran each instruction, and its reconvergence stack then.
//
//   cycle  lanes  pc  instruction   | next pc  rejoins at  mask
//       9  ####    3  @odd bra a    |       3           -  ####
//      13  .#.#    6  add.u32 ...   |       6           7  .#.#
//                                   |       4           7  #.#.
//                                   |       7           -  ####
#pragma once

#include <span>

#include "emulator/report/terminal.hpp"
#include "emulator/tools/timeline/timelines.hpp"

namespace halfwarp {

/// Issues in a row for which a warp's stack stays the same, but for the pc on its top.
struct LaneStretch {
  std::span<const LaneStep> steps;
  StackPicture stack;  // as the first of them issued
};

/// One warp's issues within the window.
struct WarpLanes {
  const Timeline* run;
  std::span<const LaneStep> steps;
  std::vector<LaneStretch> stretches;
  std::string heading;  // such as "gto, w0 (warp 0 of block 0): 39 instructions, 56% of lanes active"
};

/// Throws an InputError if none of the chosen warps issued in the window.
std::vector<WarpLanes> lanes_of(const Timelines& timelines);

/// Such as "9", or "9?" if its lanes may go round that place.
std::string rejoin_text(const ReconvergenceStack::Entry& entry);

/// The legend for such a mark, or nothing if these warps have none.
std::string going_round_note(const std::vector<WarpLanes>& warps);

std::string lanes_text(const Timelines& timelines, const Terminal& terminal);
std::string lanes_svg(const Timelines& timelines);

}  // namespace halfwarp
