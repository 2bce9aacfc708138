// Launches that are hard to write down. Each kernel prints what it was given, so that a capture can be compared.
#include <cmath>
#include <cstdio>

struct Node {
  Node* next;
  int value;
};
struct Span {
  short count;
  const float* values;
};

__device__ int calls = 5;
__constant__ float weights[2] = {1, 2};
texture<float, 1> reference;

__global__ void fill(float* values) { values[threadIdx.x] = threadIdx.x * 2; }
__global__ void walk(const Node* node) {
  for (; node != nullptr; node = node->next) printf("node %d\n", node->value);
}
__global__ void inside(const float* middle, const float* end, const float* none) {
  printf("inside %g %g %d\n", *middle, end[-1], none == nullptr);
}
__global__ void by_value(Span span) { printf("span %g\n", span.values[span.count]); }
__global__ void symbols() { printf("symbols %d %g\n", calls++, weights[1]); }
__global__ void fetch(cudaTextureObject_t image) {
  printf("texels %g %g\n", tex2D<float>(image, 0.3f, 1.6f), tex1Dfetch(reference, 1));
}
__global__ void numbers(float a, float b, float c, double d, double e, int f, unsigned g, long long h, size_t i,
                        signed char j, short k, bool l) {
  printf("numbers %x %x %x %llx %llx %d %u %lld %llu %d %d %d\n", __float_as_int(a), __float_as_int(b),
         __float_as_int(c), __double_as_longlong(d), __double_as_longlong(e), f, g, h, (unsigned long long)i, j, k, l);
}
namespace course {
template <class Value, int Times>
__global__ void scaled(Value value) {
  printf("scaled %g\n", double(value * Times));
}
}  // namespace course
__global__ void overloaded(int value) { printf("int %d\n", value); }
__global__ void overloaded(float value) { printf("float %g\n", value); }
extern "C" __global__ void plain(float value, int, const float* values) { printf("plain %g %g\n", value, *values); }
__global__ void conflict(float* values) {
  extern __shared__ float words[];
  words[32 * threadIdx.x] = values[threadIdx.x];
  __syncthreads();
  values[threadIdx.x] = words[32 * (31 - threadIdx.x)];
}
__global__ void nested(float** rows, float* calls) { printf("nested %g %g\n", rows[1][1], *calls); }

int main(int argc, char**) {
  float *scrap, *values, *unwritten, **rows;
  cudaMalloc(&scrap, 1000), cudaMalloc(&values, 1024), cudaMalloc(&unwritten, 128), cudaFree(scrap);
  if (argc > 1) {
    conflict<<<1, 32, 4096>>>(unwritten);  // reads what nothing wrote
    conflict<<<1, 32, 4096>>>(unwritten);  // reads the zeros that the first wrote
    fill<<<1, 257>>>(values);
    return 0;
  }
  fill<<<1, 256>>>(values);

  Node *first, *second;
  cudaMallocManaged(&first, sizeof(Node)), cudaMallocHost(&second, 2 * sizeof(Node));
  *first = {second + 1, 1}, second[1] = {second, 2}, second[0] = {nullptr, 3};
  walk<<<1, 1>>>(first);
  inside<<<1, 1>>>(values + 7, values + 256, nullptr);
  by_value<<<1, 1>>>({3, values + 1});

  symbols<<<1, 1>>>();
  cudaMemcpyToSymbol(weights, values + 8, 8, 0, cudaMemcpyDeviceToDevice);
  symbols<<<1, 1>>>();

  cudaResourceDesc resource = {cudaResourceTypePitch2D};
  resource.res.pitch2D = {values + 64, cudaCreateChannelDesc<float>(), 10, 3, 256};
  cudaTextureDesc description = {{cudaAddressModeMirror, cudaAddressModeWrap}, cudaFilterModeLinear};
  description.normalizedCoords = 1;
  cudaTextureObject_t image;
  cudaCreateTextureObject(&image, &resource, &description, nullptr);
  cudaBindTexture(nullptr, reference, values + 128, 64);
  fetch<<<1, 1>>>(image);

  numbers<<<1, 1>>>(NAN, -INFINITY, -0.0f, 0.1, 5e-324, -7, ~0U, -(1LL << 62), ~0ULL, -128, -2, true);
  numbers<<<1, 1>>>(-NAN, 1e-45f, 16777216.0f, -NAN, 1e300, -2147483647 - 1, 0, -9223372036854775807 - 1, 0, 1, 2, false);
  course::scaled<int, 2><<<1, 1>>>(-4);
  course::scaled<double, 3><<<1, 1>>>(0.5);
  overloaded<<<1, 1>>>(1);
  overloaded<<<1, 1>>>(1.5f);
  plain<<<1, 1>>>(2, 0, values + 2);

  float* const pointers[] = {values, values + 100};
  cudaMalloc(&rows, sizeof pointers);
  cudaMemcpy(rows, pointers, sizeof pointers, cudaMemcpyHostToDevice);
  nested<<<1, 1>>>(rows, values);
  conflict<<<1, 32, 4096>>>(values);
  return cudaDeviceSynchronize();
}
