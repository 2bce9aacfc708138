// An optimiser takes the line away from an instruction that it has moved or merged, and PTX then says `.loc 1 0`.
#pragma once

#include "isa/program.hpp"

namespace halfwarp::ptx {

/// Gives each instruction whose line `is_guess` the line that it most likely serves. The mark stays on those that a
/// report may blame for something: accesses, barriers, conditional branches and divisions.
void guess_missing_lines(Kernel& kernel);

}  // namespace halfwarp::ptx
