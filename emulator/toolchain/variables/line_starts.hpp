// Where a debugger should say that a thread enters a source line, in IR that has not been optimised.
#pragma once

#include "emulator/toolchain/variables/debug_nodes.hpp"

namespace halfwarp::clang_driver {

/// The first instruction of each run of one line, and of each trip of a loop.
std::vector<const std::string*> line_starts_in(IrLines function, const DebugNodes& nodes);

}  // namespace halfwarp::clang_driver
