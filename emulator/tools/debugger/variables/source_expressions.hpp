// Expressions of a source's variables, such as `tile[threadIdx.y][k]`, `p->x` or `i < n`, worked out for each lane.
// Paths into variables follow C. Arithmetic is that of constants: 64-bit integers and doubles.
#pragma once

#include "emulator/tools/debugger/inspect_values.hpp"

namespace halfwarp::debug {

/// A row of lanes, or one for each element or member.
View source_value_of(const Replay& replay, WarpName warp, const std::string& text, ValueFormat format);

/// The lanes in which it is not 0.
LaneMask lanes_where(const Replay& replay, WarpName warp, const std::string& condition);

}  // namespace halfwarp::debug
