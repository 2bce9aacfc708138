// Prints the runtime's answer to each mistake. error_codes.h100.txt is what an H100 prints.
#include <cstdio>
#include <cstring>

__device__ int table[4] = {1, 2, 3, 4};
__global__ void store(int* out) { *out = 1; }
__global__ void __launch_bounds__(64) bounded(int* out) { *out = 1; }
__global__ void dynamic(int* out) {
  extern __shared__ int words[];
  words[threadIdx.x] = 1;
  *out = words[0];
}
void host_function() {}

void show(const char* call, cudaError_t error) {
  printf("%s: %s (%d), %s\n", call, cudaGetErrorName(error), error, cudaGetErrorString(error));
}
#define SHOW(...) show(#__VA_ARGS__, (__VA_ARGS__))
#define LAUNCH(...) __VA_ARGS__, show(#__VA_ARGS__, cudaGetLastError())

int main() {
  int host[64] = {}, *device, *other, *pinned, count;
  SHOW(cudaMalloc(&device, 256));
  SHOW(cudaMalloc(&other, size_t(1) << 50));
  SHOW(cudaPeekAtLastError());
  SHOW(cudaMemset(device, 0, 256));
  SHOW(cudaGetLastError());
  SHOW(cudaGetLastError());
  SHOW(cudaMalloc(&other, 0));
  printf("no bytes are at %p\n", other);
  SHOW(cudaMalloc((void**)nullptr, 4));
  SHOW(cudaFree(nullptr));
  SHOW(cudaFree(host));
  SHOW(cudaFree(device + 1));
  SHOW(cudaMallocHost(&pinned, 256));
  SHOW(cudaFree(pinned));
  SHOW(cudaFreeHost(device));
  SHOW(cudaFreeHost(host));
  SHOW(cudaFreeHost(pinned));
  SHOW(cudaHostUnregister(host));

  SHOW(cudaMemcpy(device + 1, host, 256, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(host, device + 1, 256, cudaMemcpyDeviceToHost));
  SHOW(cudaMemcpy(host, device, 256, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(device, host, 256, cudaMemcpyDeviceToHost));
  SHOW(cudaMemcpy(device, host, 256, cudaMemcpyDeviceToDevice));
  SHOW(cudaMemcpy(host, host + 8, 8, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(device, device + 8, 8, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(device, device + 8, 8, cudaMemcpyDeviceToHost));
  SHOW(cudaMemcpy(device, host, 256, cudaMemcpyHostToHost));
  SHOW(cudaMemcpy(device, host, 256, cudaMemcpyDefault));
  SHOW(cudaMemcpy(device, host, 256, cudaMemcpyKind(7)));
  SHOW(cudaMemcpy(nullptr, host, 4, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(device, nullptr, 4, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy2D(device, 8, host, 32, 16, 2, cudaMemcpyHostToDevice));
  SHOW(cudaMemset(device, 0, 257));
  SHOW(cudaMemset(host, 0, 4));
  SHOW(cudaMemcpyToSymbol(table, host, 20));
  SHOW(cudaMemcpyToSymbol(host, host, 4));
  SHOW(cudaMemcpyToSymbol(table, host, 4, 0, cudaMemcpyDeviceToHost));
  SHOW(cudaMalloc(&other, 256));
  SHOW(cudaFree(other));
  SHOW(cudaFree(other));
  SHOW(cudaMemcpy(other, host, 4, cudaMemcpyHostToDevice));

  SHOW(cudaSetDevice(99));
  SHOW(cudaDeviceGetAttribute(&count, cudaDevAttrWarpSize, 99));
  cudaEvent_t start, stop, untimed;
  float milliseconds;
  cudaEventCreate(&start), cudaEventCreate(&stop), cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming);
  cudaEventRecord(start), cudaEventRecord(untimed), cudaDeviceSynchronize();
  SHOW(cudaEventElapsedTime(&milliseconds, start, stop));
  SHOW(cudaEventElapsedTime(&milliseconds, start, untimed));
  SHOW(cudaEventQuery(stop));
  SHOW(cudaEventRecord(nullptr));
  SHOW(cudaStreamDestroy(nullptr));
  cudaGetLastError();

  LAUNCH(store<<<1, 2048>>>(device));
  LAUNCH(store<<<0, 32>>>(device));
  LAUNCH(store<<<1, 0>>>(device));
  LAUNCH(store<<<dim3(1, 70000), 32>>>(device));
  LAUNCH(store<<<1, dim3(1, 1, 128)>>>(device));
  LAUNCH(bounded<<<1, 128>>>(device));
  LAUNCH(dynamic<<<1, 32, 64 * 1024>>>(device));
  SHOW(cudaFuncSetAttribute(dynamic, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20));
  SHOW(cudaFuncSetAttribute(dynamic, cudaFuncAttributeMaxDynamicSharedMemorySize, 64 * 1024));
  cudaGetLastError();
  LAUNCH(dynamic<<<1, 32, 64 * 1024>>>(device));
  SHOW(cudaFuncSetCacheConfig(host_function, cudaFuncCachePreferL1));
  SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&count, store, 2048, 0));
  printf("%d blocks fit\n", count);
  SHOW(cudaDeviceSynchronize());
  cudaGetLastError();

  LAUNCH(store<<<1, 1>>>(nullptr));
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaGetLastError());
  SHOW(cudaGetLastError());
  SHOW(cudaMalloc(&other, 4));
  SHOW(cudaMemcpy(host, device, 4, cudaMemcpyDeviceToHost));
  SHOW(cudaFree(device));
  LAUNCH(store<<<1, 1>>>(device));
  SHOW(cudaGetDeviceCount(&count));
}
