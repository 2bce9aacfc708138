// Arithmetic on floats of 16 and 8 bits, and conversions to and from them, for the lanes of a warp.
#pragma once

#include "emulator/gpu/execute/lane_functions.hpp"

namespace halfwarp {

/// One function can serve every such instruction. It finds the bits of `narrow_form` in its last source row.
LaneFunction narrow_function();
std::uint64_t narrow_form(const Instruction& instruction);

/// What the atomic add, min or max makes of a word that holds `old`.
std::uint32_t narrow_atomic(Atomic mode, Type type, std::uint32_t old, std::uint32_t value);

}  // namespace halfwarp
