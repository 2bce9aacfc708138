// For files that include it by name: all that it would give is in cuda_runtime.h.
#pragma once

#include "cuda_runtime.h"

// Thrust expects the calls that launch a kernel from a kernel to be declared.
#ifdef __CUDA__
extern "C" __device__ void* cudaGetParameterBuffer(size_t alignment, size_t bytes);
extern "C" __device__ cudaError_t cudaLaunchDevice(void* kernel, void* parameters, dim3 grid, dim3 block,
                                                   unsigned shared_bytes, cudaStream_t stream);
extern "C" __host__ __device__ cudaError_t __cudaDeviceSynchronizeDeprecationAvoidance();
#endif
