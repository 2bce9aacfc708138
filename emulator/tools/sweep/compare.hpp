// Runs every combination of some programs, GPUs, schedulers, settings and constants.
#pragma once

#include "emulator/launch/workers.hpp"
#include "emulator/report/page/recorded_run.hpp"
#include "emulator/tools/sweep/points.hpp"

namespace halfwarp {

constexpr std::size_t kMostComparedRuns = 10'000;

struct ComparedRun {
  std::vector<std::string> values;  // one for each axis
  std::optional<JobResult> result{};
  std::optional<Error> error{};
  std::vector<double> figures{};  // one for each metric, if it has a result
};

struct ComparedRuns {
  std::vector<Axis> axes;
  std::vector<std::string> metrics;
  std::vector<ComparedRun> runs{};  // the last axis changes fastest
  std::vector<std::string> warnings{};
  std::vector<RecordedRun> recorded{};  // one for each run, if a window was given

  /// The error of the first run that has one.
  const Error* first_error() const;
};

/// A run that faults or does not fit is a row with its reason; bad input stops them all.
ComparedRuns compare(const Points& points, const std::vector<std::string>& metrics, const RunOptions& options,
                     const std::optional<RecordingWindow>& window = {}, const Workers& workers = {});

}  // namespace halfwarp
