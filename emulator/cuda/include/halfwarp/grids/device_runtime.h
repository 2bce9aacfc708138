// The calls that a kernel can make. Only a file that makes one, or launches from a kernel, is given this header.
#pragma once
#pragma GCC system_header

// The runtime of a whole program defines these, in emulator/cuda/runtime/nested/device_runtime.cpp.
extern "C" __device__ void* cudaGetParameterBuffer(size_t alignment, size_t bytes);
extern "C" __device__ cudaError_t cudaLaunchDevice(void* kernel, void* parameters, dim3 grid, dim3 block,
                                                   unsigned shared = 0, cudaStream_t stream = 0);
extern "C" __device__ cudaError_t __cudaCDPLastError(int clears);
extern "C" __device__ void __cudaCDPEvent(int waits, cudaEvent_t event, cudaStream_t stream);

// A launch in device code is put in a lambda, and given to `launch`. Clang refuses a launch in any function that it
// knows the device to call, and it does not follow a call through a pointer.
namespace __halfwarp {
template <class Launch>
__HW_ANYWHERE void call_launch(const Launch& lambda) {
  lambda();
}
template <class Launch>
constexpr void (*launch_caller)(const Launch&) = call_launch<Launch>;
template <class Launch>
__HW_ANYWHERE void launch(const Launch& lambda) {
  launch_caller<Launch>(lambda);
}
}  // namespace __halfwarp

__HW_DEVICE cudaError_t cudaGetLastError() { return __cudaCDPLastError(1); }
__HW_DEVICE cudaError_t cudaPeekAtLastError() { return __cudaCDPLastError(0); }

// A kernel's calls give only these codes.
__HW_DEVICE const char* cudaGetErrorName(cudaError_t error) {
  return error == cudaSuccess                     ? "cudaSuccess"
         : error == cudaErrorMemoryAllocation     ? "cudaErrorMemoryAllocation"
         : error == cudaErrorInvalidConfiguration ? "cudaErrorInvalidConfiguration"
                                                  : "unrecognized error code";
}
__HW_DEVICE const char* cudaGetErrorString(cudaError_t error) {
  return error == cudaSuccess                     ? "no error"
         : error == cudaErrorMemoryAllocation     ? "out of memory"
         : error == cudaErrorInvalidConfiguration ? "invalid configuration argument"
                                                  : "unrecognized error code";
}

// A handle need only differ from the grid's others, as the address of an empty record does.
__HW_DEVICE cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned) {
  *stream = (cudaStream_t)cudaGetParameterBuffer(1, 0);
  return cudaSuccess;
}
__HW_DEVICE cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned) {
  *event = (cudaEvent_t)cudaGetParameterBuffer(1, 0);
  return cudaSuccess;
}
__HW_DEVICE cudaError_t cudaStreamDestroy(cudaStream_t) { return cudaSuccess; }
__HW_DEVICE cudaError_t cudaEventDestroy(cudaEvent_t) { return cudaSuccess; }

__HW_DEVICE cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream = 0) {
  __cudaCDPEvent(0, event, stream);
  return cudaSuccess;
}
__HW_DEVICE cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned = 0) {
  __cudaCDPEvent(1, event, stream);
  return cudaSuccess;
}

__HW_DEVICE cudaError_t cudaMalloc(void** address, size_t bytes) {
  *address = malloc(bytes);
  return *address != nullptr || bytes == 0 ? cudaSuccess : cudaErrorMemoryAllocation;
}
__HW_DEVICE cudaError_t cudaFree(void* address) {
  free(address);
  return cudaSuccess;
}
