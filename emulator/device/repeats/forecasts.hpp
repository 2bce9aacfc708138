// With --sample, a kernel that has been timed for long may have the times of its later launches forecast.
//
// A functional run gives a launch's counts. Its time is that of the timed launch whose counts are nearest, in
// proportion to their work. Nothing proves that right, so each launch that is timed also tests the forecast that it
// would have had. Forecasts are made only while they pass, and tests become rarer while they do.
#pragma once

#include <deque>

#include "emulator/device/launch_result.hpp"
#include "emulator/gpu/execute/global_memory.hpp"

namespace halfwarp::repeats {

/// Of one kernel.
class Forecasts {
 public:
  /// Whether the next launch may have one.
  bool are_trusted(const RunOptions& options) const;

  /// The result of a functional run, with a time if some timed launch was like it. Memory's journal has listened to it.
  std::optional<LaunchResult> make(const Gpu& gpu, const LaunchResult& untimed, const GlobalMemory& memory,
                                   const RunOptions& options);

  void add(const Gpu& gpu, const LaunchResult& timed, const RunOptions& options);

 private:
  struct Precedent {
    LaunchResult result;
    std::vector<double> work;  // of each instruction
  };

  struct Match {
    const Precedent* precedent;
    double distance;  // the share of the work that differs
    double scale;     // of the launch's work to the precedent's
  };

  std::optional<Match> nearest_to(const Gpu& gpu, const LaunchResult& launch, const std::vector<double>& work) const;

  std::deque<Precedent> precedents_;  // the latest first
  std::deque<double> errors_;         // of the latest tests, as shares of the true cycles
  double work_timed_ = 0;
  unsigned gap_ = 0;   // how many forecasts there may be between two tests
  unsigned made_ = 0;  // since the last test
};

}  // namespace halfwarp::repeats
