// Prints values that depend on how a compiler and a card treat C++'s loose ends. values.h100.txt holds them,
// first with no flags, and then with each set of flags in values_test.cpp. An H100 printed them, from nvcc's
// build of this file.
#include <cooperative_groups.h>

#include <cfenv>
#include <cmath>
#include <cstdio>
#include <cstring>

namespace groups = cooperative_groups;

__managed__ unsigned words[64];
__managed__ float reals[8];

void show(const char* name, int count) {
  printf("%s: %s", name, cudaGetErrorName(cudaDeviceSynchronize()));
  for (int i = 0; i < count; ++i) printf(" %x", words[i]);
  printf("\n");
  memset(words, 0, sizeof words);
}

__global__ void votes() {
  const unsigned lane = threadIdx.x, half = lane < 16 ? 0xffffu : 0xffff0000u;
  const auto quarter = groups::tiled_partition<8>(groups::this_thread_block());
  const unsigned found[] = {__ballot_sync(half, lane % 3 == 0), unsigned(__any_sync(half, lane == 3)),
                            unsigned(__all_sync(half, lane != 3)), quarter.ballot(lane % 3 == 0),
                            unsigned(quarter.any(lane == 29)), unsigned(quarter.all(lane != 29))};
  if (lane == 0 || lane == 31) memcpy(&words[lane / 31 * 6], found, sizeof found);
}

__device__ const int kPrimes[] = {2, 3, 5, 7};
static __constant__ int scale = 3;
namespace {
__device__ int hidden = 9, written;
}
__global__ void variables(int i) { words[0] = kPrimes[i] * scale + hidden, written = 77; }

__global__ void alignments() {
  __shared__ volatile char odd[3];
  __shared__ __align__(512) volatile char page[16];
  extern __shared__ __align__(128) char rest[];
  __align__(64) volatile char own[5];
  odd[threadIdx.x] = page[threadIdx.x] = own[threadIdx.x] = 1;
  const volatile void* volatile places[] = {page, rest, own};
  words[0] = size_t(places[0]) % 512, words[1] = size_t(places[1]) % 128, words[2] = size_t(places[2]) % 64;
}

__global__ void casts() {
  const float huge = reals[0], below = reals[1], none = reals[2];
  const unsigned found[] = {unsigned(int(huge)),  unsigned(huge), unsigned(below),      unsigned(int(-huge)),
                            unsigned(int(none)),  unsigned(int(1e30f * (blockDim.x + 1))), unsigned((long long)huge >> 32),
                            unsigned(short(huge)), (unsigned char)-below, unsigned(int(double(huge)))};
  memcpy(words, found, sizeof found);
}

__device__ __noinline__ int punned(int* whole, float* real) {
  *whole = 1;
  *real = 2;
  return *whole;
}
__global__ void puns() { words[1] = punned((int*)words, (float*)words); }

__global__ void powers(float x) { words[0] = unsigned(pow(x, 2) + 0.5), words[1] = sizeof pow(x, 2); }

__device__ int mutex;
__device__ bool try_lock() { return atomicCAS(&mutex, 0, 1) == 0; }
__global__ void locks() {
  volatile unsigned* counts = words;
  for (int waiting = 1; waiting;) {
    if (!try_lock()) continue;
    counts[0] = counts[0] + 1;
    __threadfence();
    waiting = 0;
    atomicExch(&mutex, 0);
  }
  bool has_lock;
  do {
    has_lock = atomicExch(&mutex, 1) == 0;
    if (has_lock) counts[1] = counts[1] + 2;
    __threadfence();
    if (has_lock) atomicExch(&mutex, 0);
  } while (!has_lock);
}

__global__ void arithmetic() {
  const float found[] = {reals[3] * reals[3] - reals[4], reals[5] * 0.5f, reals[6] / reals[3], __fdividef(reals[5], reals[7]),
                         fmodf(reals[5], reals[7]), fabsf(reals[7]) > 0 ? 1.0f : 0.0f};
  memcpy(words, found, sizeof found);
}

__global__ void fractions(float ratio, int i) {
  const float position = i * ratio;
  words[0] = __float_as_uint(position - (int)position);
}

__global__ void waits() {
  unsigned long long start, now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(start));
  do asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  while (now - start < 50'000);
}

int main(int argc, char**) {
  const float given[] = {3e30f, -300.5f, NAN, 1 + 0x1p-13f, 1 + 0x1p-12f, 0x1p-126f, 0, 0x3p-130f};
  memcpy(reals, given, sizeof given);
  arithmetic<<<1, 1>>>(), show("arithmetic", 6);
  if (argc > 1) return 0;

  votes<<<1, 32>>>(), show("votes", 12);
  const int four = 4;
  cudaMemcpyToSymbol(scale, &four, 4), cudaMemcpyToSymbol(hidden, &four, 4);
  variables<<<1, 1>>>(2), cudaDeviceSynchronize();
  cudaMemcpyFromSymbol(&words[1], written, 4), cudaMemcpyFromSymbol(&words[2], kPrimes, 16), show("variables", 6);
  alignments<<<1, 1, 16>>>(), show("alignments", 3);
  casts<<<1, 1>>>(), show("casts", 10);
  puns<<<1, 1>>>(), show("puns", 2);
  powers<<<1, 1>>>(4099), show("powers", 2);
  fractions<<<1, 1>>>(0.91875f, 599999), show("fractions", 1);
  locks<<<2, 64>>>(), show("locks", 2);

  cudaEvent_t start, end;
  float milliseconds = 0;
  cudaEventCreate(&start), cudaEventCreate(&end);
  cudaEventRecord(start), waits<<<1, 1>>>(), cudaEventRecord(end), cudaEventSynchronize(end);
  cudaEventElapsedTime(&milliseconds, start, end);
  printf("a wait of 50 us takes %s\n", milliseconds >= 0.049f ? "that long" : "less");

  fesetround(FE_UPWARD), feenableexcept(FE_UNDERFLOW | FE_INVALID);
  arithmetic<<<1, 1>>>(), show("with the host's own modes", 6);
  printf("the host %s them\n", fegetround() == FE_UPWARD ? "keeps" : "loses");
}
