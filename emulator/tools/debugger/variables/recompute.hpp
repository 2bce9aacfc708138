// Optimised code keeps a variable in no fixed register. But one such as `int i = blockIdx.x * blockDim.x + threadIdx.x`
// follows from the thread's position and the arguments alone, so it can be worked out again on the side.
#pragma once

#include "emulator/tools/debugger/replay.hpp"

namespace halfwarp::debug {

using LaneBits = std::array<std::uint64_t, kMaxWarpSize>;

LaneBits bits_in_register(const Executor& executor, const Warp& warp, unsigned reg);

struct Recomputed {
  LaneBits bits;
  bool holds_for_all_lanes;  // otherwise it follows a branch, and is right only for the lanes that went that way
};

/// Runs just the integer arithmetic that gives the variable its value in the replay's `kernel_with_variables`. Nothing
/// if the variable changes, or needs more than that.
std::optional<Recomputed> recompute(const Replay& replay, const SourceVariable& variable, std::uint64_t block,
                                    unsigned warp);

}  // namespace halfwarp::debug
