// Kernels that launch kernels. `results` prints only what is wrong, and the other scenarios each make one mistake.
#include <string>

#define EXPECT(claim) \
  if (!(claim)) printf("line %d: %s\n", __LINE__, #claim)
#define LAUNCH_ONE(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)

__managed__ int total, trail, codes[4];
static __device__ int step = 1;

static __global__ void count() { atomicAdd(&total, step); }
__global__ void append(int digit) { trail = trail * 10 + digit; }

struct __align__(16) Wide {
  char letter;
  double real;
};

namespace shapes {
template <int Scale, class Value>
__global__ void scale(const Value* from, Value* to, bool negates, Wide wide, short more, float2 pair, long last = 5) {
  const Value sum = from[threadIdx.x] * Scale + wide.letter + wide.real + more + pair.y + last;
  to[threadIdx.x] = negates ? -sum : sum;
}
}  // namespace shapes

__global__ void mark(int* place) { *place = 1; }
__global__ void mark(float* place) { *place = 2; }

template <class Value>
__host__ __device__ void scale_from_anywhere(Value* values) {
  shapes::scale<3><<<1, 4>>>(values, values + 4, true, {1, 2}, 3, make_float2(0, 4));
}

__global__ void pass_arguments(float* values) {
  for (int i = 0; i < 4; ++i) values[i] = i;
  scale_from_anywhere(values);
  LAUNCH_ONE(mark, values + 8);
}

__global__ void halve(int* values, int half) {
  extern __shared__ int upper[];
  upper[threadIdx.x] = values[threadIdx.x + half];
  values[threadIdx.x] += upper[threadIdx.x];
  __syncthreads();
  if (threadIdx.x == 0 && half > 1) halve<<<1, half / 2, half / 2 * sizeof(int)>>>(values, half / 2);
}

__global__ void append_twice(int digit) {
  append<<<1, 1, 0, cudaStreamTailLaunch>>>(digit + 1);
  append<<<1, 1>>>(digit);
}

__global__ void keep_order() {
  append<<<1, 1, 0, cudaStreamTailLaunch>>>(5);
  cudaStream_t first, second;
  cudaEvent_t event;
  cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
  cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
  append_twice<<<1, 1, 0, first>>>(1);
  append<<<1, 1, 0, first>>>(3);
  cudaEventRecord(event, first);
  cudaStreamWaitEvent(second, event, 0);
  append<<<1, 1, 0, second>>>(4);
  cudaStreamDestroy(first);
  cudaStreamDestroy(second);
}

__global__ void fan(int each) {
  for (int i = 0; i < each; ++i) count<<<2, 3, 0, cudaStreamFireAndForget>>>();
}

__global__ void chain(int left, bool is_tail) {
  ++total;
  if (left > 1) chain<<<1, 1, 0, is_tail ? cudaStreamTailLaunch : 0>>>(left - 1, is_tail);
}

__global__ void launch_badly() {
  count<<<threadIdx.x, 1>>>();
  codes[2 * threadIdx.x] = cudaGetLastError();
  codes[2 * threadIdx.x + 1] = cudaGetLastError();
}

__global__ void pass_pointer(bool is_shared) {
  __shared__ int own;
  mark<<<1, 1>>>(is_shared ? &own : nullptr);
}

__global__ void work_then_launch(float* values) {
  float value = threadIdx.x;
  for (int i = 0; i < 300; ++i) value = value / 2 + 1;
  values[blockIdx.x * blockDim.x + threadIdx.x] = value;
  if (blockIdx.x == 0 && threadIdx.x == 0) count<<<1, 1>>>();
}

__global__ void branch(int depth, bool races) {
  if (depth > 0) branch<<<2, 1>>>(depth - 1, races);
  if (depth == 0 && races) append<<<1, 1>>>(1);
}

int taken_total() {
  cudaDeviceSynchronize();
  return std::exchange(total, 0);
}

void check_results() {
  float* values;
  int* numbers;
  cudaMallocManaged(&values, 9 * sizeof(float));
  cudaMallocManaged(&numbers, 64 * sizeof(int));
  for (int i = 0; i < 64; ++i) numbers[i] = i;
  pass_arguments<<<1, 1>>>(values);
  halve<<<1, 32, 32 * sizeof(int)>>>(numbers, 32);
  keep_order<<<1, 1>>>();
  cudaDeviceSynchronize();
  EXPECT(values[4] == -15 && values[7] == -24 && values[8] == 2);
  EXPECT(numbers[0] == 2016);
  EXPECT(trail == 12345);

  const int two = 2;
  cudaMemcpyToSymbol(step, &two, sizeof two);
  for (int trip = 0; trip < 4; ++trip) fan<<<3, 2>>>(2);
  EXPECT(taken_total() == 4 * 12 * 6 * 2);

  cudaDeviceSetLimit(cudaLimitDevRuntimePendingLaunchCount, 32);
  chain<<<1, 1>>>(33, false);
  chain<<<1, 1>>>(40, true);
  fan<<<1, 1>>>(40);
  EXPECT(taken_total() == 33 + 40 + 40 * 6 * 2);
}

int main(int, char** words) {
  const std::string scenario = words[1];
  if (scenario == "results") check_results();
  if (scenario == "deep" || scenario == "wide") cudaDeviceSetLimit(cudaLimitDevRuntimePendingLaunchCount, 32);
  if (scenario == "deep") chain<<<1, 1>>>(34, false);
  if (scenario == "wide") fan<<<33, 1>>>(1);
  if (scenario == "flood") fan<<<400, 100>>>(1);
  if (scenario == "chain") chain<<<1, 1>>>(21, false);
  if (scenario == "blocks") fan<<<100, 1>>>(1);
  if (scenario == "null" || scenario == "shared") pass_pointer<<<1, 1>>>(scenario == "shared");
  if (scenario == "tree" || scenario == "race") branch<<<2, 1>>>(2, scenario == "race");
  if (scenario == "repeats") {
    float* values;
    cudaMalloc(&values, 400 * 256 * sizeof(float));
    for (int trip = 0; trip < 6; ++trip) work_then_launch<<<400, 256>>>(values);
    EXPECT(taken_total() == 6);
  }
  if (scenario == "shape") {
    launch_badly<<<1, 2>>>();
    EXPECT(taken_total() == 1);
    EXPECT(codes[0] == cudaErrorInvalidConfiguration && codes[1] == 0 && codes[2] == 0 && codes[3] == 0);
  }
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 3;
}
