// A run's figures by their dotted names, which are those of a launch's JSON.
#pragma once

#include "emulator/tools/sweep/points.hpp"

namespace halfwarp {

constexpr const char* kExcessPasses = "shared.passes_over_ideal";
constexpr const char* kExcessBytes = "global.bytes_moved_over_used";

/// Every number that a launch on one of these points' GPUs measures, and the two ratios above. Nothing is run.
std::vector<std::string> metrics_in(const Points& points);

/// Over all the launches. NaN for a metric that this GPU lacks, or that a resumed file has brought from another
/// release.
std::vector<double> figures_of(const std::vector<std::string>& metrics, const JobResult& result);

/// Needs no job. Nothing if it cannot be loaded, which the point's row will say.
std::optional<Gpu> gpu_at(const Points& points, std::size_t point);

}  // namespace halfwarp
