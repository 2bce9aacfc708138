// Loads schedulers that users have written. A plug-in is a C++ source, which is compiled here against this very
// halfwarp's headers. So it can never have been built for another version, whose structures differ.
#pragma once

#include <string>
#include <vector>

#include "emulator/cli/common/command.hpp"

namespace halfwarp::cli {

constexpr Flag kPluginFlag = {"plugin", "FILE.cpp", "compile and load schedulers of your own", kRepeats};

/// Sources with a colon between them. Through it, the processes that a command starts get its plug-ins too.
constexpr const char* kPluginsVariable = "HALFWARP_PLUGINS";

/// Those of the variable, and those of the flag, which are added to it. No file is loaded twice.
void load_plugins(const Arguments& arguments);

/// What to say if halfwarp itself crashes. It is empty unless a plug-in has been loaded.
const std::string& plugin_crash_note();

/// From now on, a crash prints that first.
void tell_of_plugins_on_crash();

}  // namespace halfwarp::cli
