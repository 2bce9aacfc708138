// `exec --vary`: runs a whole program once for each combination of GPUs, schedulers, settings and macros.
#pragma once

#include "emulator/cli/common/command.hpp"

namespace halfwarp::cli {

/// Whether the flags ask for more than one run.
bool varies_program(const Arguments& arguments);

/// Returns the exit status of the first run that has one.
int run_program_points(const Arguments& arguments, Console& console);

}  // namespace halfwarp::cli
