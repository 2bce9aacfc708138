#include <stdio.h>
#include <stdlib.h>

__global__ void spread(float* next, const float* rod, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  next[i] = i == 0 || i == n - 1 ? rod[i] : 0.25f * (rod[i - 1] + rod[i + 1]) + 0.5f * rod[i];
}

// The rod stays on the GPU. Each step reads one buffer and writes the other, and then the two change places.
void simulate(float* rod, int n, int steps) {
  size_t bytes = n * sizeof(float);
  float* buffers[2];
  cudaMalloc(&buffers[0], bytes);
  cudaMalloc(&buffers[1], bytes);
  cudaMemcpy(buffers[0], rod, bytes, cudaMemcpyHostToDevice);
  for (int step = 0; step < steps; ++step)
    spread<<<(n + 255) / 256, 256>>>(buffers[1 - step % 2], buffers[step % 2], n);
  cudaMemcpy(rod, buffers[steps % 2], bytes, cudaMemcpyDeviceToHost);
  cudaFree(buffers[0]);
  cudaFree(buffers[1]);
}

int main(int argc, char** argv) {
  int n = argc == 3 ? atoi(argv[1]) : 0;
  if (n < 3) {
    fprintf(stderr, "usage: heat CELLS STEPS\n");
    return 2;
  }
  float* rod = (float*)malloc(n * sizeof(float));
  for (int i = 0; i < n; ++i) rod[i] = i * 37 % 101;
  simulate(rod, n, atoi(argv[2]));

  double weighted = 0;
  for (int i = 0; i < n; ++i) weighted += rod[i] * (i % 7 - 3);
  printf("ends %.3f %.3f\n", rod[0], rod[n - 1]);
  printf("middle %.3f\n", rod[n / 2]);
  printf("checksum %.3f\n", weighted);
  free(rod);
  return 0;
}
