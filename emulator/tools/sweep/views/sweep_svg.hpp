// A sweep as a picture for a slide: a figure against one axis, with a series for each combination of the others.
#pragma once

#include "emulator/tools/sweep/sweep_results.hpp"
#include "emulator/tools/sweep/views/columns.hpp"

namespace halfwarp {

/// The last axis of numbers that varies, or else the last of any kind that does.
std::size_t usual_axis_to_plot(const std::vector<Axis>& axes);

/// Throws if the other axes make more series than a reader can tell apart.
void require_few_series(const std::vector<Axis>& axes, std::size_t along, const Location& asked_at);

/// A plot for each column. With none, it plots the cycles, or the time if the points' clocks differ.
std::string sweep_svg(const SweepResults& results, std::size_t along, std::vector<Column> columns);

}  // namespace halfwarp
