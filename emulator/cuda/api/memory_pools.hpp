// What the calls that allocate and free memory tell its pools. Call these while a call is being served.
#pragma once

#include <cstddef>

#include "emulator/cuda/include/cuda_runtime.h"

namespace halfwarp::cuda {

/// A null pool stands for the device's current one.
void count_in_pool(cudaMemPool_t pool, const void* address, std::size_t bytes);
void require_pool(cudaMemPool_t pool);

/// Any address may be given.
void return_to_pool(const void* address);

}  // namespace halfwarp::cuda
