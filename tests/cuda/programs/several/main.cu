// This file and other.cu each have a `number`, a `show` and a first printf string of their own.
#include <cstdio>

#include "parts.h"

static __device__ int number = 1;
static __global__ void show() { printf("main.cu has %d\n", number++); }

int main() {
  show<<<1, 1>>>();
  run_other();
  show<<<1, 1>>>();
  cudaDeviceSynchronize();
  printf("C++ gives %d, and C %d\n", from_cpp(), from_c());
}
