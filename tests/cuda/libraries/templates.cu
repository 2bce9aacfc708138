// Thrust, CUB and libcu++, beside halfwarp's own cuda/barrier and cuda/pipeline.
#include <cuda/pipeline>

#include <thrust/device_vector.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>

#include <cub/block/block_reduce.cuh>
#include <cuda/atomic>
#include <cuda/std/array>
#include <cuda/std/complex>

#include <cstdio>

struct Totals {
  cuda::atomic<int, cuda::thread_scope_device> sum;
  cuda::std::atomic<unsigned long long> blocks;
  int greatest;
  float halves;
};

__global__ void total(const int* values, Totals* totals) {
  using Reduce = cub::BlockReduce<int, 128>;
  __shared__ Reduce::TempStorage storage;
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  if (threadIdx.x == 0) init(&barrier, blockDim.x);
  __syncthreads();
  const cuda::std::array<int, 1> own = {values[blockIdx.x * blockDim.x + threadIdx.x]};
  const int sum = Reduce(storage).Sum(own[0]);
  barrier.arrive_and_wait();
  cuda::atomic_ref<int, cuda::thread_scope_device>(totals->greatest).fetch_max(own[0], cuda::memory_order_relaxed);
  if (threadIdx.x != 0) return;
  totals->sum.fetch_add(sum, cuda::memory_order_acq_rel);
  ++totals->blocks;
  const cuda::std::complex<float> z(0.5f, 0.5f);
  cuda::atomic_ref<float> halves(totals->halves);
  for (float seen = halves.load(); !halves.compare_exchange_weak(seen, seen + (z * z).imag());) {
  }
}

int main() {
  const int count = 1024;
  thrust::device_vector<int> values(count);
  thrust::sequence(values.begin(), values.end());
  thrust::transform(values.begin(), values.end(), values.begin(), [] __device__(int i) { return i * 37 % count; });
  thrust::sort(values.begin(), values.end());
  printf("sorted %d %d, sum %d\n", (int)values[1], (int)values[1000], thrust::reduce(values.begin(), values.end()));

  Totals* totals;
  cudaMallocManaged(&totals, sizeof(Totals));
  cudaMemset(totals, 0, sizeof(Totals));
  total<<<count / 128, 128>>>(values.data().get(), totals);
  cudaDeviceSynchronize();
  printf("atomics %d %llu %d %g\n", totals->sum.load(), totals->blocks.load(), totals->greatest, totals->halves);

  thrust::inclusive_scan(values.begin(), values.end(), values.begin());
  printf("scanned %d\n", (int)values[100]);

  // Its blocks pass flags to each other, and the last tile is not full.
  thrust::device_vector<int> many(7000);
  thrust::inclusive_scan(many.begin(), many.end(), many.begin());
}
