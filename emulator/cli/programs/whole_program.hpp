// Builds and runs a whole CUDA program, for `exec` and `explain`.
#pragma once

#include "emulator/cli/common/command.hpp"

namespace halfwarp::cli {

struct ProgramEnd {
  int status = 0;
  std::optional<std::string> json;  // its report
  Error lost;                       // what to say if there is none
};

/// Whether an operand is a program that `cc` built or a source with a `main`, and nothing says how to launch a kernel.
bool names_whole_program(const Arguments& arguments);

/// The arguments are those of `exec`.
ProgramEnd run_whole_program(const Arguments& arguments, bool prints_to_errors, Console& console);

}  // namespace halfwarp::cli
