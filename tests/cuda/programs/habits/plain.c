// The runtime from C, with a call of a function that nothing has declared.
#include <cuda_runtime.h>
#include <nvToolsExt.h>

int round_trip_in_c(int value) {
  struct cudaDeviceProp card;
  int2 pair = make_int2(value, 0);
  void* device;
  nvtxMarkA("in C");
  if (cudaGetDeviceProperties(&card, 0) != cudaSuccess || card.warpSize != atoi("32")) return -1;
  cudaMalloc(&device, sizeof value);
  cudaMemcpyAsync(device, &pair.x, sizeof value, cudaMemcpyHostToDevice, 0);
  cudaMemcpy(&pair.y, device, sizeof value, cudaMemcpyDeviceToHost);
  return pair.y;
}
