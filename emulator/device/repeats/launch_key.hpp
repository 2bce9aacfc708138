// All that decides what a launch does and how long it takes, but for its arguments and the contents of memory.
#pragma once

#include <vector>

#include "emulator/gpu/execute/global_memory.hpp"
#include "emulator/gpu/execute/launch.hpp"
#include "emulator/gpu/timing/run_options.hpp"

namespace halfwarp::repeats {

using Key = std::vector<std::uint64_t>;

/// Whether no launch could tell them apart.
bool are_alike(const Kernel& first, const Kernel& second);

/// Of one kernel on one device, whose GPU can change only in how it splits L1. The variables have been linked.
Key key_of(const Gpu& gpu, const GlobalMemory& memory, const Launch& launch, const RunOptions& options);

/// Its instructions, passes and transactions, which the host's time follows.
std::uint64_t work_in(const Counters& totals);

}  // namespace halfwarp::repeats
