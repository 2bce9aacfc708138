// The card's power under loops that each do one thing to random data, and the cost of an event that follows from it.
// It reads the card's own energy counter, so link it with -lnvidia-ml.
#include <nvml.h>

#include <chrono>
#include <random>

#include "energy_kernels.cu"
#include "harness.cuh"

constexpr int kThreads = 512;
constexpr int kBlocksPerSm = 2;
constexpr int kChains = 4;
constexpr int kUnrolled = 32;
constexpr int kTrips = 2000;

struct Draw {
  double watts;
  double seconds;  // of one launch
};

// Launches back to back for a second to warm up, and then for three that count.
template <typename Launch>
Draw draw_of(Launch launch) {
  using Clock = std::chrono::steady_clock;
  nvmlDevice_t card;
  require(nvmlDeviceGetHandleByIndex(0, &card) == NVML_SUCCESS, "NVML finds no card");
  const auto millijoules = [&] {
    u64 value = 0;
    require(nvmlDeviceGetTotalEnergyConsumption(card, &value) == NVML_SUCCESS, "the card has no energy counter");
    return value;
  };
  const auto seconds_of = [&](int launches) {
    const auto start = Clock::now();
    for (int i = 0; i < launches; ++i) launch();
    finish();
    return std::chrono::duration<double>(Clock::now() - start).count();
  };
  seconds_of(2);
  const int in_a_second = 1 + static_cast<int>(20 / seconds_of(20));
  seconds_of(in_a_second);
  const u64 before = millijoules();
  const double seconds = seconds_of(3 * in_a_second);
  const double watts = (millijoules() - before) / 1e3 / seconds;
  unsigned mhz = 0;
  nvmlDeviceGetClockInfo(card, NVML_CLOCK_SM, &mhz);
  std::fprintf(stderr, "%.1f W, %.1f us, %u MHz\n", watts, 1e6 * seconds / (3 * in_a_second), mhz);
  return {watts, seconds / (3 * in_a_second)};
}

__global__ void sleeping(int naps) {
  for (int i = 0; i < naps; ++i) __nanosleep(10000);
}

// Each of the first `lanes` lanes steps its chains, which start from random words.
template <typename Step>
__global__ void stepping(const uint4* random, int lanes, Step step) {
  __shared__ u32 words[4096];
  for (int i = threadIdx.x; i < 4096; i += blockDim.x) words[i] = random[i].x;
  __syncthreads();
  if (threadIdx.x % kWarp >= lanes) return;
  uint4 x[kChains];
  for (int c = 0; c < kChains; ++c) x[c] = random[threadIdx.x * kChains + c];
  const uint4 some = random[threadIdx.x + 4096];
  const uint2 halves = {some.x & 0xBBFFBBFF, some.y & 0xBBFFBBFF};  // between -1 and 1
  const u32 shared = __cvta_generic_to_shared(words) + threadIdx.x * 4;
#pragma unroll 1
  for (int trip = 0; trip < kTrips; ++trip) {
#pragma unroll
    for (int i = 0; i < kUnrolled; ++i) step(x[i % kChains], x[(i + 1) % kChains], shared + i % 8 * 2048, halves);
  }
  for (const uint4& last : x) keep(last.x + last.y + last.z + last.w);
}

// Each thread reads `reads` vectors, going round within `span` of them.
template <bool PastL1>
__global__ void reading(const uint4* data, u32 span, u32 stride, int reads) {
  u32 at = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
#pragma unroll 8
  for (int i = 0; i < reads; ++i, at += stride) {
    const uint4 value = PastL1 ? __ldcg(&data[at & (span - 1)]) : __ldca(&data[at & (span - 1)]);
    sum ^= value.x ^ value.y ^ value.z ^ value.w;
  }
  keep(sum);
}

#define STEP(code)                                                                                                \
  [] __device__(uint4& x, const uint4& other, u32 shared, uint2 halves) {                                         \
    asm volatile("{" code ";}"                                                                                    \
                 : "+r"(x.x), "+r"(x.y), "+r"(x.z), "+r"(x.w)                                                     \
                 : "r"(other.x), "r"(other.y), "r"(other.z), "r"(other.w), "r"(shared), "r"(halves.x), "r"(halves.y)); \
  }

int main() {
  require(nvmlInit() == NVML_SUCCESS, "NVML does not start");
  constexpr u32 kFloats = 64 * kMB;
  std::vector<float> values(kFloats);
  std::minstd_rand generator;
  for (float& value : values) value = std::uniform_real_distribution<float>(-0.9f, 0.9f)(generator);
  Buffer<float> a(kFloats), b(kFloats), c(kFloats);
  for (Buffer<float>* each : {&a, &b, &c}) each->write(values);
  const auto* random = reinterpret_cast<const uint4*>(a.data());
  const int blocks = sm_count() * kBlocksPerSm;
  const double warps = blocks * kThreads / kWarp;

  const double constant = draw_of([&] { sleeping<<<blocks, kThreads>>>(200); }).watts;
  report("constant_watts", constant, "while every warp sleeps");
  const auto picojoules = [&](Draw draw, double events) { return 1e12 * (draw.watts - constant) * draw.seconds / events; };
  const auto a_step = [&](auto step, int lanes = kWarp) {
    return picojoules(draw_of([&] { stepping<<<blocks, kThreads>>>(random, lanes, step); }), warps * kTrips * kUnrolled);
  };

  const auto adding = STEP("add.u32 %0, %0, %4");
  const double all_lanes = a_step(adding), one_lane = a_step(adding, 1);
  const double integer = (all_lanes - one_lane) / (kWarp - 1), issue = one_lane - integer;
  const auto a_lane = [&](auto step) { return (a_step(step) - issue) / kWarp; };
  report("issue_pj", issue, "a warp's add, but for its lanes");
  report("integer_pj", integer, "a lane's add");
  report("float_pj", a_lane(STEP("fma.rn.f32 %0, %4, %5, %2")), "a lane's multiply-add");
  report("double_pj",
         a_lane(STEP(".reg .f64 x, p, q; mov.b64 p, {%6, %7}; mov.b64 q, {%2, %3};"
                     "mov.b64 x, {%4, %5}; fma.rn.f64 x, x, p, q; mov.b64 {%0, %1}, x")),
         "a lane's multiply-add");
  report("special_pj", a_lane(STEP("abs.f32 %0, %0; lg2.approx.ftz.f32 %0, %0")), "a lane's logarithm");
  const auto multiplying = STEP("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, "
                                "{%9, %10, %10, %9}, {%10, %9}, {%0, %1, %2, %3}");
  report("tensor_pj", (a_step(multiplying) - issue) / (16 * 8 * 16), "a multiply-add of mma");
  const double access = issue + kWarp * integer;
  report("shared_pass_pj", a_step(STEP(".reg .b32 t; ld.volatile.shared.u32 t, [%8]; mad.lo.u32 %0, %0, %9, t")) - 2 * access,
         "a load with no conflict, beyond an add");

  // A read has about four other instructions with it.
  const auto a_byte = [&](auto kernel, u32 bytes, u32 stride, int reads) {
    const Draw draw = draw_of([&] { kernel<<<blocks, kThreads>>>(random, bytes / 16, stride, reads); });
    return (picojoules(draw, warps * reads) - 5 * access) / (kWarp * 16);
  };
  const u32 all_threads = blocks * kThreads;
  const double l1 = a_byte(reading<false>, 64 * kKB, 33 * kWarp, 8000);
  const double l2 = a_byte(reading<true>, 16 * kMB, all_threads, 4000);
  const double dram = a_byte(reading<true>, 256 * kMB, all_threads, 2000);
  report("l1_byte_pj", l1, "of loads that hit L1");
  report("l2_byte_pj", l2 - l1, "more, if they hit L2");
  report("dram_byte_pj", dram - l2, "more, if they miss it");

  const auto whole = [&](const string& name, auto launch) {
    const Draw draw = draw_of(launch);
    report(name + "_microjoules", 1e6 * draw.watts * draw.seconds, "a launch, of " + to_string(1e6 * draw.seconds) + " us");
  };
  const dim3 tile(kSide, kSide);
  whole("saxpy", [&] { saxpy<<<65536, 256>>>(c.data(), a.data(), 16 * kMB); });
  whole("naive_matmul", [&] { naive_matmul<<<dim3(24, 24), tile>>>(c.data(), a.data(), b.data(), 768); });
  whole("tiled_matmul", [&] { tiled_matmul<<<dim3(24, 24), tile>>>(c.data(), a.data(), b.data(), 768); });
  whole("naive_transpose", [&] { naive_transpose<<<dim3(128, 128), tile>>>(c.data(), a.data(), 4096); });
  whole("potentials", [&] { potentials<<<528, 256>>>(c.data(), a.data(), 1024); });
}
