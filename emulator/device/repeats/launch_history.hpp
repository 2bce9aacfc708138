// Spares a device the launches that it has run before. Each launch has its own clock, so one whose code, arguments and
// memory are those of an earlier one, and that finds the same in L2, has the same results and the same time, exactly.
//
// Keeping and comparing memory must cost much less than running. What is tried depends on counts, and never on the
// host's clock, so a program has the same repeats each time that it is run.
#pragma once

#include <memory>

#include "emulator/device/repeats/launch_records.hpp"
#include "emulator/device/repeats/time_saver.hpp"

namespace halfwarp::repeats {

class LaunchHistory {
 public:
  /// A listener, a journal or somebody's own scheduler would notice that a launch was left out.
  static bool may_serve(const Gpu& gpu, const GlobalMemory& memory, const RunOptions& options);

  /// The launch's variables have been linked.
  LaunchResult launch(const Place& place, Launch launch, const RunOptions& options);

 private:
  struct KnownKernel {
    Kernel copy;  // its owner may change it, or put another at its address
    std::uint64_t number = 0;
    bool reads_timer = false;
    bool sees_chip = false;          // a functional run would give it other values
    std::uint64_t misses = 0;        // launches since its last repeat
    std::uint64_t cost_to_keep = 0;  // of its last launch that had a journal
    bool is_cheap_to_keep = true;    // beside running it
    std::unique_ptr<TimeSaver> saver{};

    bool is_worth_comparing() const;
  };

  KnownKernel& known(const Kernel& kernel);

  std::map<const Kernel*, KnownKernel> kernels_;
  std::uint64_t kernels_seen_ = 0;
  LaunchRecords records_;
};

}  // namespace halfwarp::repeats
