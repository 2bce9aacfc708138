#include "emulator/cuda/api/libraries/library_time.hpp"

#include <algorithm>

#include "emulator/cuda/runtime/streams/work.hpp"
#include "emulator/device/peak_flops.hpp"

namespace halfwarp::cuda {
namespace {

// These are fitted to an H100, whose times are in tests/cuda/libraries/blas_times.h100.txt.
constexpr double kShareOfOrdinaryUnits = 0.77;
constexpr double kShareOfDoubleTensorCores = 0.94;
constexpr double kLaunchesInAStep = 1.8;

/// The settings give the rate of mma, which a library reaches.
double library_flops(const Gpu& gpu, TimingClass arithmetic) {
  const TimingClass units = gpu.can_run(arithmetic) ? arithmetic : TimingClass::single;
  const double peak = peak_flops(gpu, units);
  if (units >= TimingClass::tensor && units <= TimingClass::tensor_integer) return peak;
  // From Ampere on, a chip that is made for doubles has tensor cores for them, at twice the rate.
  constexpr unsigned kAmpere = 80;
  const bool has_double_tensors =
      gpu.features.tensor_cores && gpu.capability() >= kAmpere && 2 * gpu.sm.dpus >= gpu.sm.sps;
  return peak * (units == TimingClass::double_precision && has_double_tensors ? 2 * kShareOfDoubleTensorCores
                                                                              : kShareOfOrdinaryUnits);
}

}  // namespace

double seconds_for(const LibraryCost& cost, const Gpu& gpu) {
  return cost.steps * kLaunchesInAStep * gpu.launch_overhead_us / 1e6 +
         std::max(cost.flops / library_flops(gpu, cost.arithmetic),
                  cost.bytes / (kShareOfPeak * gpu.peak_bytes_per_second()));
}

}  // namespace halfwarp::cuda
