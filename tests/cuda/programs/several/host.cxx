#include <cuda_runtime.h>

#include "parts.h"

int from_cpp() {
  int size = 0;
  cudaDeviceGetAttribute(&size, cudaDevAttrWarpSize, 0);
  return size;
}
