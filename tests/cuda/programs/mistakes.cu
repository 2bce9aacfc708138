// One mistake, or one way to end, for each argument. Like most coursework, it checks no error.
// The tests find a line by its comment.
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <string>
#include <thread>

__global__ void copy(int* out, const int* in) {
  out[threadIdx.x] = in[threadIdx.x];  // the access
}
__global__ void race(int* out) {
  __shared__ int words[64];
  words[threadIdx.x] = threadIdx.x;
  out[threadIdx.x] = words[63 - threadIdx.x];
}
__global__ void count(unsigned long long* out) {
  while (atomicAdd(out, 1) < 1ULL << 60) {
  }
}
__global__ void shift(int* out, int* optional, int* const* table) {
  __shared__ int tile[32];
  tile[threadIdx.x] = threadIdx.x;
  __syncthreads();
  (table ? *table : out)[threadIdx.x] = tile[31 - threadIdx.x % 32];
  if (optional) *optional = 1;
}
__global__ void await(volatile int* flag) {
  while (*flag == 0) {
  }
}
__global__ void insist(int value) { assert(value == 0); }

int main(int argc, char** argv) {
  const std::string name = argv[1];
  int host[64] = {}, *in, *out, *managed;
  cudaMalloc(&in, 256);  // the allocation
  cudaMalloc(&out, 256);
  cudaMallocManaged(&managed, 256);
  cudaMemcpy(in, host, name == "half_copied" ? 128 : 256, cudaMemcpyHostToDevice);
  copy<<<1, 32>>>(out, in);
  printf("started\n");

  if (name.find("freed") == 0) cudaFree(in), cudaFree(managed);  // the release
  if (name == "host_pointer") copy<<<1, 32>>>(out, host);        // the launch
  if (name == "heap_pointer") copy<<<1, 32>>>(out, new int[32]);
  if (name == "null_pointer") copy<<<1, 32>>>(out, nullptr);
  if (name == "device_pointer") printf("%d\n", in[3]);  // the read
  if (name == "device_pointer_in_thread") std::thread([=] { printf("%d\n", in[3]); }).join();
  if (name == "device_pointer_to_free") free(in);
  if (name == "freed_in_kernel") copy<<<1, 32>>>(out, in);
  if (name == "freed_in_copy") cudaMemcpy(host, in, 4, cudaMemcpyDeviceToHost);
  if (name == "freed_on_host") printf("%d\n", managed[0]);
  if (name == "freed_twice") cudaFree(in);
  if (name == "long_copy") cudaMemcpy(in + 1, host, 256, cudaMemcpyHostToDevice);  // the copy
  for (int i = 0; i < 5000 && name == "freed_often"; ++i) cudaFree(in);
  if (name == "short_malloc") cudaMemcpy(malloc(64), in, 256, cudaMemcpyDeviceToHost);
  if (name == "short_source") cudaMemcpy(in, calloc(64, 1), 256, cudaMemcpyHostToDevice);
  if (name == "short_new") cudaMemcpy(new int[16], in, 256, cudaMemcpyDeviceToHost);
  if (name == "short_realloc") cudaMemcpy(realloc(malloc(256), 64), in, 256, cudaMemcpyDeviceToHost);
  if (name == "short_large_malloc") {
    void *before = malloc(1 << 20), *own = malloc(1 << 20);  // so that there is memory after it
    cudaMalloc(&in, 2 << 20), cudaMemcpy(before, in, 4, cudaMemcpyDeviceToHost);
    cudaMemcpy(own, in, 3 << 19, cudaMemcpyDeviceToHost);
  }
  if (name == "swapped_copy") cudaMemcpy(host, in, 256, cudaMemcpyHostToDevice);
  if (name == "overrun") copy<<<1, 65>>>(managed, in);
  for (int i = 0; i < 3 && name == "large_block"; ++i) copy<<<1, 1024>>>(out, in);  // the refusal
  if (name == "half_copied" || name == "whole_copied") copy<<<1, 64>>>(out, in);
  if (name == "fault_in_new_kernel") race<<<1, 32>>>(nullptr);
  if (name == "race") race<<<1, 64>>>(out);
  if (name == "shared_overrun") shift<<<1, 64>>>(out, nullptr, nullptr);
  if (name == "null_in_table") shift<<<1, 32>>>(out, nullptr, (int**)in);
  if (name == "unwritten_copy") cudaMemcpy(host, out, 256, cudaMemcpyDeviceToHost);  // the copy back
  if (name == "written_copy") cudaMemcpy2D(host, 64, out, 64, 64, 2, cudaMemcpyDeviceToHost);
  if (name == "host_raises_flag") std::thread([=] { sleep(2), *(volatile int*)managed = 1; }).detach();
  if (name == "host_raises_flag" || name == "nobody_raises_flag") await<<<1, 32>>>(managed);
  if (name == "assertion") insist<<<1, 1>>>(1);
  if (name == "reset") copy<<<1, 32>>>(out, nullptr), cudaDeviceReset(), insist<<<1, 1>>>(0);

  if (name == "crash") *(volatile int*)8 = 1;  // the crash
  if (name == "abort") abort();
  if (name == "_exit") _exit(3);
  if (name == "killed") raise(SIGKILL);
  if (name == "endless_kernel") fflush(stdout), count<<<1, 1>>>((unsigned long long*)managed);
  if (name == "endless_launches") {
    for (fflush(stdout);;) copy<<<1, 32>>>(out, in);
  }
  if (name == "endless_host") fflush(stdout), pause();
  if (name == "stopped_in_flush") {
    const auto write_and_stop = [](void*, const char* text, size_t bytes) {
      const ssize_t written = write(STDOUT_FILENO, text, bytes);
      raise(SIGTERM);
      return written;
    };
    fflush(stdout);
    stdout = fopencookie(nullptr, "w", {nullptr, write_and_stop});
    printf("once\n"), fflush(stdout);
  }
  if (name == "stopped_before_flush") raise(SIGTERM);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  return argc > 2 ? atoi(argv[2]) : 0;
}
