// What a case is worth, and what a student may learn of it.
#pragma once

#include "emulator/launch/request.hpp"

namespace halfwarp {

struct Marking {
  std::string name;
  double points = 1;
  bool states_points = false;
  std::string hint{};  // for a student who fails it
  bool is_hidden = false;
};

/// Of the file's chosen case. A file with no cases is one case.
Marking marking_of(const LaunchFile& file);

/// Equal for two cases that run a submission in the same way, and differ only in how they judge and mark it.
std::string run_identity(const LaunchFile& file);

/// A number that is 0 or more.
double read_amount(const InputValue& entry);

/// "3" or "2.5".
std::string points_text(double points);

}  // namespace halfwarp
