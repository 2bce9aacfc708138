// What the table of schedulers holds for a policy: its name, how to make one, and the parameters that it declares.
// All is inline, since a plug-in links with nothing.
#pragma once

#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "emulator/gpu/machine/gpu.hpp"
#include "emulator/gpu/timing/schedulers/scheduler_factory.hpp"

namespace halfwarp {

/// A number that users can set, as `schedulers.SCHEDULER.NAME`.
struct Parameter {
  const char* name;
  double initial;
  double least;
  double most;
  const char* meaning = "";
  bool is_whole = true;

  std::string key_under(const std::string& scheduler) const { return "schedulers." + scheduler + '.' + name; }

  /// Its value for the GPU's scheduler.
  template <class T = unsigned>
  T of(const Gpu& gpu) const {
    if (std::is_integral_v<T> && !is_whole)
      throw std::logic_error('\'' + std::string(name) + "' may be a fraction, so read it with of<double>");
    const auto found = gpu.scheduler_parameters.find(key_under(gpu.sm.scheduler));
    return static_cast<T>(found == gpu.scheduler_parameters.end() ? initial : found->second);
  }
};

struct SchedulerEntry {
  std::string name;
  SchedulerFactory make;
  std::vector<Parameter> parameters{};
  std::string summary{};
  std::string code_digest{};  // of a plug-in, so that a sweep does not go on with a policy that has changed
};

/// Passes the GPU to the policy's constructor, if it takes one.
template <class Policy>
std::unique_ptr<Scheduler> make_policy([[maybe_unused]] const Gpu& gpu) {
  if constexpr (std::is_constructible_v<Policy, const Gpu&>) {
    return std::make_unique<Policy>(gpu);
  } else {
    return std::make_unique<Policy>();
  }
}

}  // namespace halfwarp
