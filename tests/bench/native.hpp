// The benchmark kernels as plain scalar loops: the time of the work itself, with no GPU to emulate.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace halfwarp::bench {

struct NativeLaunch {
  std::vector<void*> buffers;  // in the order of the kernel's parameters
  std::size_t number = 0;      // its last parameter, if that is no buffer
  std::size_t blocks = 0;
  std::size_t block_threads = 0;
};

using NativeKernel = void (*)(const NativeLaunch& launch);

/// Throws if the kernel has no such version.
NativeKernel native_kernel(std::string_view name);

}  // namespace halfwarp::bench
