// What nvcc takes and clang alone refuses. With an argument, a kernel reaches a call that only the host can make.
#include <vector>

#ifndef __NVCC__
#error __NVCC__ is not defined
#endif

#define ANYWHERE __host__ __device__
#define READ_LANE(lane) asm("mov.u32 %0, %laneid;" : "=r"(lane))

namespace shapes {
template <class T>
struct Counter {
  T count;
  ANYWHERE Counter(T first);
  __device__ T& next(const int step = 1);
  T next(double step);
  ANYWHERE T operator()(T* __restrict__ scale) const;
  T doubled();
};
}  // namespace shapes

using namespace shapes;
template <class T>
Counter<T>::Counter(T first) : count{first} {}
template <class T>
T& Counter<T>::next(int by) { return count += by + threadIdx.x; }
template <class T>
T Counter<T>::next(double step) { return count + atoi("7"); }
template <class T>
T Counter<T>::operator()(T* scale) const { return count * *scale; }
template <class T>
__device__ T Counter<T>::doubled() { return 2 * count; }

__device__ int lane_plus(int);
int lane_plus(int n) { return threadIdx.x + n; }
int lane_plus(float n) { return atoi("9"); }

struct Pair {
  __device__ Pair() = default;
  int first;
};
struct Point {
  __device__ Point() : x(0) {}
  int x;
};

int complaints = 0;
int complain() { return ++complaints; }
ANYWHERE int halved(int n) { return n < 0 ? complain() : n / 2; }  // host call
ANYWHERE int third(int n) {
  if (n < 0) {
    std::vector<int> all(3, n);
    return all[2];
  }
  return n / 3;
}
ANYWHERE int own_index() { return threadIdx.x; }

__global__ void all(int* out, int eight) {
  Counter<int> counter(4);
  out[0] = counter.next();
  out[1] = counter(&eight) + counter.doubled();
  out[2] = lane_plus(3) + own_index();
  out[3] = halved(eight) + third(eight);
  READ_LANE(out[4]);
  asm("mov.u32 %0, %ntid.x;" : "=r"(out[5]));

  __shared__ Point points[4], last;
  __device__ __shared__ int word;
  extern __shared__ int sized[2];
  __shared__ alignas(64) char aligned[8];
  points[eight / 4].x = last.x = word = sized[1] = eight;
  __syncthreads();
  out[6] = points[2].x + last.x + word + sized[1] + sizeof points + (int)aligned % 64;

  void* place = out;
  place += 2 * eight;
  *(int*)(place + 16 - 4) = 77;
#pragma unroll
  typeof(eight) sum = 0;
#pragma unroll 0
  for (int i = 0; i < eight; ++i) sum += i;
  switch (eight) {
    case 8:
      int extra = sum + 2;
      out[8] = extra;
    case 9:
    default:
      int more = out[8];
      out[8] = more + 1;
  }
}

__global__ void shaped(int* out) {
  asm("mad.lo.s32 %0, %1, %2, %3;" : "=r"(*out) : "r"(gridDim.y) "r"(blockDim.z) "r"(100));
}

struct Five {
  int value = 5;
};

void print_arrays(int two) {
  Five fives[two] = {{1}};
  int square[two][(two + 1)] = {{1, 1 << 2},  // the rest are 0
                                {-two}},
      flat[two][two]{5, 6, 7};
  float2 pairs[two] = {{1e-1f, 8}};
  int(*rows)[two] = (int(*)[two])&flat[1][0];
  printf("%d %d %d %d %g %g %d\n", square[0][1], square[1][0], square[1][2], rows[0][0], pairs[0].x, pairs[1].y,
         fives[1].value);
}

main(int argc, char** argv) {
  int* out;
  cudaMallocManaged(&out, 9 * sizeof(int));
  all<<<1, 1>>>(out, argc > 1 ? -8 : 8);
  cudaDeviceSynchronize();
  for (int i = 0; i < 9; ++i) printf("%d ", out[i]);
  int cleared[argc + 2] = {0};
  Pair pair;
  pair.first = 3;
  printf("| %d %d %d %d %d %d\n", halved(-2), third(-6), cleared[2], lane_plus(1.0f), Counter<int>(1).next(1.0),
         Counter<int>(2)(&pair.first));
  if (argc > 1) return 0;
  shaped<<<{1, 3}, {1, 1, 2}>>>(out);
  cudaDeviceSynchronize();
  printf("%d ", *out);
  print_arrays(argc + 1);
}
