// Runs one of the random kernels.
#pragma once

#include <fmt/core.h>

#include "emulator/compile/compile.hpp"
#include "emulator/device/device.hpp"
#include "tests/differential/random_cuda.hpp"

namespace halfwarp::testing {

/// What the program's `main` prints for one kernel.
inline std::string line_of_results(const Program& program, const std::string& name, const Gpu& gpu) {
  Kernel kernel = program.kernel(name);
  compile(kernel, gpu, true);
  Device device(gpu);
  const Buffer& results = device.add_buffer("results", Array(Type::u32, {kRandomResults}));
  device.launch({&kernel, {kRandomBlocks, 1, 1}, {kRandomThreads, 1, 1}, {results.address}});
  std::string line = name;
  for (unsigned i = 0; i < kRandomResults; ++i) line += fmt::format(" {:08x}", results.data.bits(i));
  return line;
}

}  // namespace halfwarp::testing
