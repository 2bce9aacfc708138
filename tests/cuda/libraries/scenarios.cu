// Mistakes with the libraries, and how they meet the rest of the runtime. The argument names a scenario.
#include <cublas.h>
#include <cublasXt.h>
#include <cuda.h>
#include <cuda_gl_interop.h>
#include <cudnn.h>
#include <cufft.h>
#include <curand.h>
#include <cusolverDn.h>
#include <cusparse.h>
#include <nccl.h>
#include <npp.h>
#include <nvml.h>
#include <nvrtc.h>

#include <cstdio>
#include <cstring>
#include <initializer_list>

__global__ void copy_first(const float* from, float* to) { *to = *from; }

bool has_blas() {
  FILE* maps = fopen("/proc/self/maps", "r");
  for (char line[1000]; fgets(line, sizeof line, maps) != nullptr;) {
    if (strstr(line, "blas.so") != nullptr || strstr(line, "libopenblas") != nullptr) return true;
  }
  return false;
}

float first_of(const float* on_card) {
  float value;
  cudaMemcpy(&value, on_card, sizeof value, cudaMemcpyDeviceToHost);
  return value;
}

int main(int, char** words) {
  const auto is = [&](const char* scenario) { return strcmp(words[1], scenario) == 0; };
  const cublasOperation_t N = CUBLAS_OP_N;
  const float one = 1, zero = 0;
  float host[4] = {1 + 3.0f / 4096}, *a, *c, *d;
  for (float** buffer : {&a, &c, &d}) cudaMalloc(buffer, sizeof host);
  cudaMemcpy(a, host, sizeof host, cudaMemcpyHostToDevice);
  cublasHandle_t handle;
  cublasCreate(&handle);

  if (is("mistakes")) {
    printf("%d", cublasSgemm(handle, N, N, 2, 2, 2, &one, host, 2, a, 2, &zero, c, 2));
    printf(" %d", cublasSgemm(handle, N, N, 2, 2, 2, &one, a, 2, a, 2, &zero, c, 3));
    printf(" %d", cublasSscal(handle, 4, a, a, 1));
    printf(" %d", cublasSgemm(handle, N, N, 2, 2, 2, &one, a, 2, a, 2, &one, d, 2));
    curandGenerator_t generator;
    printf(" %d", curandCreateGenerator(&generator, CURAND_RNG_QUASI_SOBOL64));
    curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_MTGP32);
    printf(" %d\n", curandGenerateUniform(generator, c, 5));
  } else if (is("products")) {
    printf("loaded %d;", has_blas());
    for (cublasMath_t mode : {CUBLAS_DEFAULT_MATH, CUBLAS_TF32_TENSOR_OP_MATH}) {
      cublasSetMathMode(handle, mode);
      cublasSgemm(handle, N, N, 1, 1, 1, &one, a, 1, a, 1, &zero, c, 1);
      for (int i = 0; i < 3; ++i) copy_first<<<1, 1>>>(c, d);
      printf(" %.0f", (first_of(d) - 1) * 4096);
    }
    printf("; loaded %d\n", has_blas());
  } else if (is("clearing")) {
    const size_t count = (5 << 20) + 3;
    cudaMalloc(&c, (count + 1) * sizeof(float));
    cudaMemset(c, 0x40, (count + 1) * sizeof(float));
    cudaMemset(c, 0, count * sizeof(float));
    printf("%.0f %.0f %.0f\n", first_of(c), first_of(c + count - 1), first_of(c + count));
  } else if (is("staged")) {
    cublasXtHandle_t staging;
    cublasXtCreate(&staging);
    float left[4] = {1, 2, 3, 4}, sums[5] = {10, 20, -1, 30, 40};
    printf("%d", cublasXtSgemm(staging, N, N, 2, 2, 2, &one, left, 2, left, 2, &one, sums, 3));
    int device = 0;
    cublasXtDeviceSelect(staging, 1, &device);
    cudaMemcpy(a, left, sizeof left, cudaMemcpyHostToDevice);
    cublasXtSgemm(staging, CUBLAS_OP_T, N, 2, 2, 2, &one, left, 2, a, 2, &one, sums, 3);
    for (float sum : sums) printf(" %g", sum);
    cublasSsyrk(handle, CUBLAS_FILL_MODE_LOWER, N, 2, 2, &one, a, 2, &zero, c, 2);
    printf("went on\n");
  } else if (is("transform")) {
    cufftHandle plan;
    cufftPlan1d(&plan, 4, CUFFT_R2C, 1);
    printf("went on\n");
  }
}
