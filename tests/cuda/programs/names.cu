// The rarer intrinsics, groups and queries. Prints each claim that is false, and how many were true.
#include <cuda/cmath>
#include <cooperative_groups.h>
#include <math_constants.h>
#include <nvtx3/nvToolsExtCudaRt.h>
#include <sm_61_intrinsics.h>

#include <nvtx3/nvtx3.hpp>

namespace cg = cooperative_groups;

__managed__ int held;
__managed__ int zero;  // keeps the compiler from working the answers out

#define CLAIM(condition) ((condition) ? ++held : printf("false: %s\n", #condition))

__device__ unsigned x_of(const dim3& place) { return place.x; }

__global__ void scalars() {
  const unsigned mask = 0xAAAAAAAA + zero;
  CLAIM(__fns(mask, 3, 1) == 3 && __fns(mask, 2, 3) == 7 && __fns(mask, 2, -1) == 1);
  CLAIM(__fns(mask, 2, -2) == ~0u && __fns(mask, 3, 0) == 3 && __fns(mask, 2, 0) == ~0u);
  CLAIM(__nv_bswap32(0x01020304 + zero) == 0x04030201);
  CLAIM(__dp4a(make_char4(1, -2, 3, zero), make_char4(4, 5, 6, 7), 100) == 112);
  CLAIM(__dp2a_hi(make_short2(300, zero - 1), make_char4(1, 2, 3, 4), 0) == 896);
  const float sides[] = {2.0f + zero, 3, 6};
  CLAIM(fabsf(normf(3, sides) - 7) < 1e-5f && fabsf(rnormf(3, sides) * 7 - 1) < 1e-5f);
  CLAIM(__signbitf(-sides[0]) && !__signbit((double)zero));
  CLAIM(fabsf(__tanhf(sides[0]) - 0.96403f) < 1e-3f);
  CLAIM(__fmaf_ieee_ru(1, sides[0], 1e-20f) > 2 && __fmaf_ieee_rz(1, sides[0], 1e-20f) == 2);
  CLAIM(make_double4_32a(1, 2, 3, 4).w == 4 && alignof(double4_32a) == 32);

  auto size = blockDim;
  size.x += 4;
  const auto copy = size;
  CLAIM(size.x == 5 && copy.x == 5 && copy.y == 1 && blockDim.x == 1);
  CLAIM(x_of(copy) == 5 && x_of(blockDim) == 1);
  const auto [x, y, z] = blockDim;
  CLAIM(x + y + z == 3);
}

__global__ void groups() {
  __shared__ int invoked, passed;
  const cg::thread_block block = cg::this_thread_block();
  const unsigned rank = cg::thread_rank(block);
  if (rank == 0) invoked = 0;
  block.barrier_wait(block.barrier_arrive());
  cg::invoke_one(block, [&](int step) { atomicAdd(&invoked, step); }, 5);
  if (rank == 127) passed = 9;
  __barrier_sync(0);

  const auto large = cg::tiled_partition<64>(block);
  const int any = large.any(rank == 63), all = large.all(rank != 64), far = large.shfl(rank, 50);
  const auto warp = cg::tiled_partition<32>(block);
  const int told = cg::invoke_one_broadcast(warp, [] { return 42; });
  const auto thirds = cg::labeled_partition(warp, rank % 3);  // lane 7's has lanes 1, 4, 7, 10... 31
  const unsigned alike = thirds.match_any(rank / 8);
  const auto pairs = cg::tiled_partition(thirds, 2);
  const unsigned partner = pairs.shfl(rank, pairs.size() - 1);
  const auto sides = cg::binary_partition(warp, rank < 10);
  if (rank != 7) return;
  CLAIM(invoked == 5 && passed == 9 && cg::group_size(block) == 128);
  CLAIM(any && all && far == 50 && told == 42);
  CLAIM(alike == 7 && partner == 10);
  CLAIM(thirds.meta_group_rank() == 1 && thirds.meta_group_size() == 3);
  CLAIM(pairs.meta_group_rank() == 1 && pairs.meta_group_size() == 6);
  CLAIM(sides.meta_group_rank() == 1 && sides.meta_group_size() == 2);
}

__global__ void idle() {}

void try_host_maths() {
  CLAIM(fabs(erf(erfinv(0.3)) - 0.3) < 1e-12 && fabsf(erfcf(erfcinvf(0.3f)) - 0.3f) < 1e-6f);
  CLAIM(fabs(normcdfinv(0.975) - 1.959964) < 1e-6 && normcdf(0.0) == 0.5);
  float sine, cosine;
  sincospif(1.5f, &sine, &cosine);
  CLAIM(sine == -1 && cosine == 0 && rcbrtf(8) == 0.5f);
  CLAIM(umin(~0u, 2) == 2 && llmax(-1, 2) == 2);
  CLAIM(std::exchange(sine, FLT_MAX) == -1 && isdigit('7'));  // from headers that come unasked
  CLAIM(fabs(CUDART_SQRT_2OPI * CUDART_SQRT_2PI - 2) < 1e-15);
}

int attribute(cudaDeviceAttr which) {
  int value = -1;
  cudaDeviceGetAttribute(&value, which, 0);
  return value;
}

void try_queries() {
  CLAIM(attribute(cudaDevAttrReservedSharedMemoryPerBlock) == 1024);
  CLAIM(attribute(cudaDevAttrMaxTexture2DWidth) == 131072 && attribute(cudaDevAttrMaxTexture2DHeight) == 65536);
  CLAIM(attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio) == 2 &&
        attribute(cudaDevAttrGlobalL1CacheSupported) == 1);
  unsigned flags = 0;
  cudaSetDeviceFlags(cudaDeviceScheduleYield);
  CLAIM(cudaGetDeviceFlags(&flags) == cudaSuccess && flags == (cudaDeviceScheduleYield | cudaDeviceMapHost));
  char bus[16];
  CLAIM(cudaDeviceGetPCIBusId(bus, sizeof bus, 0) == cudaSuccess && strlen(bus) == 12);
  size_t bytes = 0;
  CLAIM(cudaDeviceGetLimit(&bytes, cudaLimitMaxL2FetchGranularity) == cudaSuccess && bytes == 64);

  int blocks = 0, threads = 0;
  cudaOccupancyMaxPotentialBlockSizeVariableSMem(&blocks, &threads, idle, [](int size) { return 96 * size; });
  CLAIM(threads == 512);  // the largest whose memory is within 48 KB
  CLAIM(cudaOccupancyAvailableDynamicSMemPerBlock(&bytes, idle, 8, 128) == cudaSuccess);
  cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&blocks, idle, 128, bytes, cudaOccupancyDefault);
  CLAIM(blocks == 8);  // CUDA 13 gives a size with which an H100 does not hold 8
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, idle, 128, bytes + 1);
  CLAIM(blocks == 7);

  cudaMemPool_t pool;
  uint64_t threshold = 1ull << 40, read_back = 0;
  cudaDeviceGetDefaultMemPool(&pool, 0);
  cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold);
  cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &read_back);
  CLAIM(read_back == threshold && cudaMemPoolTrimTo(pool, 0) == cudaSuccess);
}

void try_own_pool() {
  cudaMemPoolProps properties = {};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeDevice;
  cudaMemPool_t pool;
  cudaMemPoolCreate(&pool, &properties);
  const auto count = [&](cudaMemPoolAttr attribute) {
    uint64_t bytes = 1;
    cudaMemPoolGetAttribute(pool, attribute, &bytes);
    return bytes;
  };
  char *first, *other, *second;
  cudaMallocFromPoolAsync(&first, 1024, pool, 0);
  cudaMallocAsync(&other, 512, 0);
  cudaDeviceSetMemPool(0, pool);
  cudaMallocAsync(&second, 2048, 0);
  cudaFreeAsync(first, 0);
  CLAIM(count(cudaMemPoolAttrUsedMemCurrent) == 2048 && count(cudaMemPoolAttrUsedMemHigh) == 3072);
  CLAIM(cudaMemPoolDestroy(pool) == cudaSuccess && cudaFree(second) == cudaSuccess);
  CLAIM(cudaMallocFromPoolAsync(&first, 1024, pool, 0) == cudaErrorInvalidValue);

  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaStreamAttrValue value = {};
  value.accessPolicyWindow = {other, 512, 1.0f, cudaAccessPropertyPersisting, cudaAccessPropertyStreaming};
  CLAIM(cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &value) == cudaSuccess);
  CLAIM(cuda::ceil_div(9, 4) == 3 && cuda::round_up(8u, 4) == 8 && cuda::round_down(11, 4) == 8);
}

int main() {
  nvtx3::scoped_range whole{"all", nvtx3::rgb{0, 128, 0}};
  nvtxNameCudaDeviceA(0, "the card");
  scalars<<<1, 1>>>();
  groups<<<1, 128>>>();
  cudaDeviceSynchronize();
  try_host_maths();
  try_queries();
  try_own_pool();
  printf("%d claims hold\n", held);
}
