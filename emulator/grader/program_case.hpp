// A case for a whole program: how to build it and run it, and what it should do.
#pragma once

#include "emulator/cli/common/command.hpp"
#include "emulator/launch/metric_limits.hpp"
#include "emulator/launch/request.hpp"
#include "emulator/toolchain/process.hpp"
#include "emulator/tools/grade/expected_output.hpp"

namespace halfwarp {

struct ProgramCase {
  /// The request's file has its case chosen. What depends on the reference is left out.
  ProgramCase(const Request& request, const RunOptions& options, bool always_checks);

  Gpu gpu;
  Constants constants;
  std::vector<std::string> compiler_flags;
  cli::Arguments runtime_flags;
  ProcessLimits process_limits;

  std::vector<std::string> arguments;
  std::string input;
  std::map<std::string, std::string> files;  // that it finds in its working folder, by name

  std::optional<InputValue> reference;  // the program that `output` names, or else the file's `program`
  bool expects_reference_output = false;
  std::optional<ExpectedOutput> output;
  int exit_status = 0;
  std::vector<Limit> limits;
  bool must_launch = false;
};

}  // namespace halfwarp
