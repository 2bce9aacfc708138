// With --sample, chooses for each launch of one kernel whether it is timed, borrows a time, or has one forecast.
#pragma once

#include <functional>

#include "emulator/device/repeats/borrowed_times.hpp"
#include "emulator/device/repeats/forecasts.hpp"

namespace halfwarp::repeats {

/// The parts of a device.
struct Place {
  const Gpu& gpu;
  GlobalMemory& memory;
  std::string& output;
  std::function<LaunchResult(const Launch&, const RunOptions&)> run;  // it adds to the output
};

class TimeSaver {
 public:
  /// What is to be tried for one launch.
  struct Plan {
    std::optional<BorrowedTimes::Pattern> pattern;
    BorrowedTimes::Chance chance = BorrowedTimes::Chance::none;
    bool forecasts = false;

    bool tries() const { return chance != BorrowedTimes::Chance::none || forecasts; }
    bool may_undo() const { return tries() && chance != BorrowedTimes::Chance::sure; }
  };

  explicit TimeSaver(const Kernel& kernel) : borrowed_(kernel) {}

  /// `key` is the launch's.
  Plan plan(const Key& key, const Launch& launch, GlobalMemory& memory, const RunOptions& options);

  /// If the plan tries anything, a journal is listening to memory. If it may undo, that journal keeps everything.
  LaunchResult run(const Place& place, const Launch& launch, const RunOptions& options, Plan plan);

 private:
  BorrowedTimes borrowed_;
  Forecasts forecasts_;
};

}  // namespace halfwarp::repeats
