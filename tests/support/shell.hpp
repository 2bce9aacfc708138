// Runs the built program in a process of its own, as `exec` needs. Tests that do are tagged [long]: the runtime
// of a sanitized build cannot be loaded into a user's program.
#pragma once

#include "tests/support/harness.hpp"

namespace halfwarp::testing {

/// A script for sh, in which `halfwarp` is the program that was built with these tests.
Output run_shell(const std::string& script);

/// The path of tests/cuda/programs/NAME.cu as `halfwarp cc` builds it, which is done once.
std::string built_program(const std::string& name);

}  // namespace halfwarp::testing
