// The parts of the man page and of the bash completion that come from the table of commands.
#pragma once

#include <string>

namespace halfwarp::cli {

/// A subsection for each command, in roff.
std::string man_commands();

/// Bash functions that print the commands, their flags, the presets, the schedulers and the settings.
std::string completion_tables();

}  // namespace halfwarp::cli
