// Which special registers a kernel reads.
#pragma once

#include <algorithm>
#include <array>

#include "isa/program.hpp"

namespace halfwarp {

inline bool reads_special(const Kernel& kernel, Special special) {
  bool reads = false;
  for (const Instruction& instruction : kernel.code)
    for_each_input(instruction, [&](const Operand& input) { reads = reads || input == Operand::special(special); });
  return reads;
}

/// With no clock, these read a count of instructions and SM 0, so a functional run would give other values.
inline bool reads_clock_or_sm(const Kernel& kernel) {
  return std::ranges::any_of(std::array{Special::clock, Special::clock64, Special::globaltimer, Special::smid},
                             [&](Special special) { return reads_special(kernel, special); });
}

}  // namespace halfwarp
