// A classic first mistake: the kernel is given the array of the host, and no error is checked.
#include <cstdio>

__global__ void twice(float* values) { values[threadIdx.x] *= 2; }

int main() {
  float values[32] = {1};
  twice<<<1, 32>>>(values);
  cudaDeviceSynchronize();
  printf("%g\n", values[0]);
}
