// Atomics in shared memory, and then a few in global memory.
constexpr int kBins = 100;

__global__ void histogram(int* counts, const int* values, int each) {
  __shared__ int own[kBins];
  if (threadIdx.x < kBins) own[threadIdx.x] = 0;
  __syncthreads();
  for (int k = 0; k < each; ++k) atomicAdd(&own[values[(blockIdx.x * each + k) * blockDim.x + threadIdx.x]], 1);
  __syncthreads();
  if (threadIdx.x < kBins) atomicAdd(&counts[threadIdx.x], own[threadIdx.x]);
}
