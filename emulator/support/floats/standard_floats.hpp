// A program that halfwarp is part of may round in another direction, flush denormal numbers or trap on a division by
// zero. While one of these lives, its thread has IEEE 754's defaults. Afterwards the program has its own modes again,
// and none of the flags that were raised meanwhile.
#pragma once

#include <cfenv>

namespace halfwarp {

class StandardFloats {
 public:
  StandardFloats() {
    std::fegetenv(&before_);
    std::fesetenv(FE_DFL_ENV);
  }
  StandardFloats(const StandardFloats&) = delete;
  StandardFloats& operator=(const StandardFloats&) = delete;
  ~StandardFloats() { std::fesetenv(&before_); }

 private:
  std::fenv_t before_{};
};

}  // namespace halfwarp
