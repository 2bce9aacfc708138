// The flags of the commands that make several runs.
#pragma once

#include "emulator/cli/common/command.hpp"
#include "emulator/launch/workers.hpp"
#include "emulator/tools/sweep/axis.hpp"

namespace halfwarp::cli {

constexpr Flag kJobsFlag = {"jobs,j", "N", "the most runs at once (default: one for each core that may be used)"};

constexpr Flag kColumnsFlag = {
    "columns", "NAME,...",
    "the figures to show: any metric, or cycles, time, ipc, instructions, lanes, occupancy, "
    "registers, l1, l2, passes, conflicts, bytes, spills, traffic, energy; compare also has speed",
    kRepeats};

/// Those that give axes, the flags of a launch, and then `last`.
std::vector<Flag> with_axis_flags(const std::vector<Flag>& last);

/// GPUs, programs, schedulers, and then each --vary in its order.
std::vector<Axis> axes_from(const Arguments& arguments);

/// The same, for a command that launches kernels itself. A whole program is told where to go.
std::vector<Axis> launch_axes_from(const Arguments& arguments);

Workers workers_from(const Arguments& arguments);

}  // namespace halfwarp::cli
