// Launches from a kernel: what they cost, and where they stop. Build it with nvcc -arch=sm_90 -rdc=true.
#include <cstdio>

__managed__ int ran, refused, code;

__device__ void note_error() {
  const cudaError_t error = cudaGetLastError();
  if (error == cudaSuccess) return;
  atomicAdd(&refused, 1);
  code = error;
}

__global__ void empty() {}
__global__ void counted() { atomicAdd(&ran, 1); }

__global__ void chain(int left, bool is_tail) {
  if (left > 0) chain<<<1, 1, 0, is_tail ? cudaStreamTailLaunch : 0>>>(left - 1, is_tail);
}

__global__ void fan(int each, bool forgets) {
  for (int i = 0; i < each; ++i) empty<<<1, 1, 0, forgets ? cudaStreamFireAndForget : 0>>>();
}

__global__ void checked_chain(int left, bool is_tail) {
  ++ran;
  if (left > 1) checked_chain<<<1, 1, 0, is_tail ? cudaStreamTailLaunch : 0>>>(left - 1, is_tail);
  note_error();
}

__global__ void checked_fan(int each, int blocks, int threads, int shared) {
  for (int i = 0; i < each; ++i) {
    counted<<<blocks, threads, shared>>>();
    note_error();
  }
}

template <class Launch>
void time(const char* name, Launch launch) {
  cudaEvent_t start, end;
  cudaEventCreate(&start);
  cudaEventCreate(&end);
  float least = 1e9;
  for (int trip = 0; trip < 3; ++trip) {
    float milliseconds = 0;
    cudaEventRecord(start);
    launch();
    cudaEventRecord(end);
    cudaEventSynchronize(end);
    cudaEventElapsedTime(&milliseconds, start, end);
    least = fminf(least, milliseconds);
  }
  printf("%s: %.1f us\n", name, least * 1e3);
}

template <class Launch>
void count(const char* name, Launch launch) {
  ran = refused = code = 0;
  launch();
  const cudaError_t error = cudaDeviceSynchronize();
  printf("%s: %d ran, %d refused with %d, and the host got %d\n", name, ran, refused, code, error);
}

int main() {
  setbuf(stdout, nullptr);
  time("no child", [] { chain<<<1, 1>>>(0, false); });
  time("one child", [] { chain<<<1, 1>>>(1, false); });
  time("a chain of 20", [] { chain<<<1, 1>>>(20, false); });
  time("a chain of 20 tail launches", [] { chain<<<1, 1>>>(20, true); });
  time("100 from one thread", [] { fan<<<1, 1>>>(100, false); });
  time("100 from one thread, forgotten", [] { fan<<<1, 1>>>(100, true); });
  time("one from each of 100 blocks", [] { fan<<<100, 1>>>(1, false); });
  time("one from each of 1,000 blocks", [] { fan<<<1000, 1>>>(1, false); });
  count("no blocks", [] { checked_fan<<<1, 1>>>(1, 0, 1, 0); });
  count("2,048 threads", [] { checked_fan<<<1, 1>>>(1, 1, 2048, 0); });
  count("1 MB of shared memory", [] { checked_fan<<<1, 1>>>(1, 1, 1, 1 << 20); });
  count("a chain of 100", [] { checked_chain<<<1, 1>>>(100, false); });
  count("a chain of 5,000 tail launches", [] { checked_chain<<<1, 1>>>(5000, true); });
  count("one from each of 2,048 blocks", [] { checked_fan<<<2048, 1>>>(1, 1, 1, 0); });
  count("a chain of 5,000", [] { checked_chain<<<1, 1>>>(5000, false); });
  count("5,000 from one thread", [] { checked_fan<<<1, 1>>>(5000, 1, 1, 0); });
  count("one from each of 5,000 blocks", [] { checked_fan<<<5000, 1>>>(1, 1, 1, 0); });
}
