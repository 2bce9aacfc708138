// One thing that `compare` or `sweep` varies, and its values.
#pragma once

#include <string>
#include <vector>

#include "emulator/support/errors.hpp"

namespace halfwarp {

constexpr const char* kSchedulerKey = "sm.scheduler";

struct Axis {
  enum class Kind { program, gpu, kernel, setting, constant, launch };

  Kind kind = Kind::program;
  std::string name;  // the key of a setting, a constant or a launch
  std::vector<std::string> values;
  Location where{};

  /// The value; for a file its short name, unless another value shares that.
  std::string label(const std::string& value) const;

  /// The label, with the axis's name if it would mean nothing alone: "gto", but "PAD=1".
  std::string setting_of(const std::string& value) const;

  std::string heading() const { return name == kSchedulerKey ? "scheduler" : name; }
};

/// `gpu`, `scheduler`, `kernel` or a size of the launch; else a setting if there is one of that name; else a constant.
/// A value may be a range with both its ends: `1..8`, `0..64:16` in steps, or `32..1024*2` by factors.
Axis vary(const std::string& key, const std::vector<std::string>& values, const Location& where);

/// Which of the axes has this name or heading. Throws if none does.
std::size_t axis_named(const std::vector<Axis>& axes, const std::string& name, const Location& where);

}  // namespace halfwarp
