// libcu++'s semaphores, whose waits read a timer in assembly that only nvcc takes as it is written.
#include <cuda/semaphore>

#include <cstdio>

__device__ cuda::binary_semaphore<cuda::thread_scope_device> door(1);
__managed__ volatile int visits, entered_twice;

__global__ void visit() {
  door.acquire();
  entered_twice = entered_twice + door.try_acquire();
  visits = visits + 1;
  door.release();
}

int main() {
  visit<<<6, 1>>>();
  cudaDeviceSynchronize();
  printf("%d %d\n", visits, entered_twice);
}
