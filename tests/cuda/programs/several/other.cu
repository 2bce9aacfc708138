#include <cstdio>

#include "parts.h"

static __device__ int number = 2;
static __global__ void show() { printf("other.cu has %d and %d\n", number, FACTOR); }

void run_other() {
  const int changed = 20;
  cudaMemcpyToSymbol(number, &changed, sizeof changed);
  show<<<1, 1>>>();
}
