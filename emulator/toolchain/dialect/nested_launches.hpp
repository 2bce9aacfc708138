// Makes clang take device code that launches kernels or calls the runtime. rewrites/child_launches.cpp goes on from the
// IR.
#pragma once

#include <string>
#include <vector>

#include "emulator/toolchain/dialect/mends.hpp"

namespace halfwarp::dialect {

constexpr const char* kKernelFromDevice = "call to __global__ function from __";

/// What must be added to the command whose output this is, if it shows that kernels use the runtime.
std::vector<std::string> flags_for_device_runtime(const std::vector<std::string>& command, const std::string& output);

/// `child<<<1, 32>>>(x)` becomes `__halfwarp::launch([&] { child<<<1, 32>>>(x); })`. `at` is in its name, or at its
/// `<<<`.
Mend with_launch_hidden(const Tokens& tokens, int at);

}  // namespace halfwarp::dialect
