// A reduction in shared memory, in which ever fewer warps have work between the barriers.
__global__ void block_sums(int* sums, const int* values) {
  __shared__ int partial[256];
  partial[threadIdx.x] = values[blockIdx.x * 256 + threadIdx.x];
  for (unsigned half = 128; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
  }
  if (threadIdx.x == 0) sums[blockIdx.x] = partial[0];
}
