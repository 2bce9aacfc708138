// A command that fails early writes no page. Whoever then reloads the old one must not take it for this run's.
#pragma once

#include "emulator/cli/common/command.hpp"

namespace halfwarp::cli {

/// Runs the command. If it fails, warns of each page or trace of an earlier run that it has left in place.
int run_warning_of_stale_outputs(const Command& command, const Arguments& arguments, Console& console);

}  // namespace halfwarp::cli
