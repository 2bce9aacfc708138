// What `compare` writes: a row for each run, or with an axis to go by, a paper's table for each column.
#pragma once

#include "emulator/report/terminal.hpp"
#include "emulator/tools/sweep/views/comparison.hpp"

namespace halfwarp {

std::string compare_text(const ComparisonTable& comparison, const Terminal& terminal);

std::string compare_json(const ComparisonTable& comparison);

/// `both` leaves the roofline out if no run has a point on it.
enum class CompareChart : std::uint8_t { bars, roofline, both };

std::string compare_svg(const ComparisonTable& comparison, CompareChart chart);

}  // namespace halfwarp
