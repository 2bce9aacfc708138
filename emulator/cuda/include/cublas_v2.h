// cuBLAS: handles, level 1, gemv, ger, geam and the gemm family. The host computes them, and their time is an estimate.
// Left out: the triangular, symmetric, banded and packed routines, the solvers, and the calls with 64-bit sizes.
#pragma once
#pragma GCC system_header

// Helper libraries test these to learn that the declarations are present.
#define CUBLAS_API_H_
#define CUBLAS_V2_H_

#include "halfwarp/libraries/absent_blas.h"
#include "halfwarp/libraries/blas_types.h"

__HW_BEGIN_CALLS
cublasStatus_t cublasCreate(cublasHandle_t* handle);
cublasStatus_t cublasDestroy(cublasHandle_t handle);
cublasStatus_t cublasGetVersion(cublasHandle_t handle, int* version);
cublasStatus_t cublasGetProperty(libraryPropertyType part, int* value);
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream);
cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t* stream);
cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode);
cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t* mode);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t* mode);
cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t mode);
cublasStatus_t cublasGetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t* mode);
cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void* workspace, size_t bytes);
const char* cublasGetStatusName(cublasStatus_t status);
const char* cublasGetStatusString(cublasStatus_t status);

#define __HW_BLAS_COPIES(Way)                                                                                         \
  cublasStatus_t cublas##Way##Vector(int n, int size, const void* from, int from_step, void* to, int to_step);        \
  cublasStatus_t cublas##Way##VectorAsync(int n, int size, const void* from, int from_step, void* to, int to_step,    \
                                          cudaStream_t stream);                                                       \
  cublasStatus_t cublas##Way##Matrix(int rows, int columns, int size, const void* from, int from_step, void* to,      \
                                     int to_step);                                                                    \
  cublasStatus_t cublas##Way##MatrixAsync(int rows, int columns, int size, const void* from, int from_step, void* to, \
                                          int to_step, cudaStream_t stream);
__HW_BLAS_COPIES(Set)
__HW_BLAS_COPIES(Get)

// `P` and `p` are a type's letter, `Norm` begins the names of its norms, and `Real` is the type of those.
#define __HW_BLAS_ANY(P, p, Norm, T, Real)                                                                            \
  cublasStatus_t cublasI##p##amax(cublasHandle_t handle, int n, const T* x, int incx, int* result);                   \
  cublasStatus_t cublasI##p##amin(cublasHandle_t handle, int n, const T* x, int incx, int* result);                   \
  cublasStatus_t cublas##Norm##asum(cublasHandle_t handle, int n, const T* x, int incx, Real* result);                \
  cublasStatus_t cublas##Norm##nrm2(cublasHandle_t handle, int n, const T* x, int incx, Real* result);                \
  cublasStatus_t cublas##P##axpy(cublasHandle_t handle, int n, const T* alpha, const T* x, int incx, T* y, int incy); \
  cublasStatus_t cublas##P##copy(cublasHandle_t handle, int n, const T* x, int incx, T* y, int incy);                 \
  cublasStatus_t cublas##P##swap(cublasHandle_t handle, int n, T* x, int incx, T* y, int incy);                       \
  cublasStatus_t cublas##P##scal(cublasHandle_t handle, int n, const T* alpha, T* x, int incx);                       \
  cublasStatus_t cublas##P##gemv(cublasHandle_t handle, cublasOperation_t op, int m, int n, const T* alpha,           \
                                 const T* a, int lda, const T* x, int incx, const T* beta, T* y, int incy);           \
  cublasStatus_t cublas##P##geam(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, \
                                 const T* alpha, const T* a, int lda, const T* beta, const T* b, int ldb, T* c,       \
                                 int ldc);
__HW_BLAS_ANY(S, s, S, float, float)
__HW_BLAS_ANY(D, d, D, double, double)
__HW_BLAS_ANY(C, c, Sc, cuComplex, float)
__HW_BLAS_ANY(Z, z, Dz, cuDoubleComplex, double)

#define __HW_BLAS_DOT(name, T) \
  cublasStatus_t name(cublasHandle_t handle, int n, const T* x, int incx, const T* y, int incy, T* result);
__HW_BLAS_DOT(cublasSdot, float)
__HW_BLAS_DOT(cublasDdot, double)
__HW_BLAS_DOT(cublasCdotu, cuComplex)
__HW_BLAS_DOT(cublasCdotc, cuComplex)
__HW_BLAS_DOT(cublasZdotu, cuDoubleComplex)
__HW_BLAS_DOT(cublasZdotc, cuDoubleComplex)
cublasStatus_t cublasCsscal(cublasHandle_t handle, int n, const float* alpha, cuComplex* x, int incx);
cublasStatus_t cublasZdscal(cublasHandle_t handle, int n, const double* alpha, cuDoubleComplex* x, int incx);

#define __HW_BLAS_REAL(P, T)                                                                                           \
  cublasStatus_t cublas##P##rot(cublasHandle_t handle, int n, T* x, int incx, T* y, int incy, const T* cosine,         \
                                const T* sine);                                                                        \
  cublasStatus_t cublas##P##ger(cublasHandle_t handle, int m, int n, const T* alpha, const T* x, int incx, const T* y, \
                                int incy, T* a, int lda);
__HW_BLAS_REAL(S, float)
__HW_BLAS_REAL(D, double)

#define __HW_SHAPE cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k
#define __HW_BLAS_GEMM(P, T)                                                                                          \
  cublasStatus_t cublas##P##gemm(__HW_SHAPE, const T* alpha, const T* a, int lda, const T* b, int ldb, const T* beta, \
                                 T* c, int ldc);                                                                      \
  cublasStatus_t cublas##P##gemmBatched(__HW_SHAPE, const T* alpha, const T* const a[], int lda, const T* const b[],  \
                                        int ldb, const T* beta, T* const c[], int ldc, int count);                    \
  cublasStatus_t cublas##P##gemmStridedBatched(__HW_SHAPE, const T* alpha, const T* a, int lda, long long stride_a,   \
                                               const T* b, int ldb, long long stride_b, const T* beta, T* c, int ldc, \
                                               long long stride_c, int count);
__HW_BLAS_GEMM(H, __half)
__HW_BLAS_GEMM(S, float)
__HW_BLAS_GEMM(D, double)
__HW_BLAS_GEMM(C, cuComplex)
__HW_BLAS_GEMM(Z, cuDoubleComplex)

cublasStatus_t cublasSgemmEx(__HW_SHAPE, const float* alpha, const void* a, cudaDataType type_a, int lda, const void* b,
                             cudaDataType type_b, int ldb, const float* beta, void* c, cudaDataType type_c, int ldc);

#define __HW_GEMM_EX                                                                                              \
  __HW_SHAPE, const void *alpha, const void *a, cudaDataType type_a, int lda, const void *b, cudaDataType type_b, \
      int ldb, const void *beta, void *c, cudaDataType type_c, int ldc
#define __HW_BATCHED_EX                                                                                      \
  __HW_SHAPE, const void *alpha, const void *const a[], cudaDataType type_a, int lda, const void *const b[], \
      cudaDataType type_b, int ldb, const void *beta, void *const c[], cudaDataType type_c, int ldc, int count
#define __HW_STRIDED_EX                                                                                          \
  __HW_SHAPE, const void *alpha, const void *a, cudaDataType type_a, int lda, long long stride_a, const void *b, \
      cudaDataType type_b, int ldb, long long stride_b, const void *beta, void *c, cudaDataType type_c, int ldc, \
      long long stride_c, int count
cublasStatus_t cublasGemmEx(__HW_GEMM_EX, cublasComputeType_t compute, cublasGemmAlgo_t algorithm);
cublasStatus_t cublasGemmBatchedEx(__HW_BATCHED_EX, cublasComputeType_t compute, cublasGemmAlgo_t algorithm);
cublasStatus_t cublasGemmStridedBatchedEx(__HW_STRIDED_EX, cublasComputeType_t compute, cublasGemmAlgo_t algorithm);
__HW_END_CALLS

#ifdef __cplusplus
// Before CUDA 11, a type of data named the precision of the sums.
extern "C++" {
namespace __halfwarp {
inline cublasComputeType_t sums_in(cudaDataType type) {
  if (type == CUDA_R_64F || type == CUDA_C_64F) return CUBLAS_COMPUTE_64F;
  return type == CUDA_R_16F ? CUBLAS_COMPUTE_16F : type == CUDA_R_32I ? CUBLAS_COMPUTE_32I : CUBLAS_COMPUTE_32F;
}
}  // namespace __halfwarp

inline cublasStatus_t cublasGemmEx(__HW_GEMM_EX, cudaDataType compute, cublasGemmAlgo_t algorithm) {
  return cublasGemmEx(handle, op_a, op_b, m, n, k, alpha, a, type_a, lda, b, type_b, ldb, beta, c, type_c, ldc,
                      __halfwarp::sums_in(compute), algorithm);
}
inline cublasStatus_t cublasGemmBatchedEx(__HW_BATCHED_EX, cudaDataType compute, cublasGemmAlgo_t algorithm) {
  return cublasGemmBatchedEx(handle, op_a, op_b, m, n, k, alpha, a, type_a, lda, b, type_b, ldb, beta, c, type_c, ldc,
                             count, __halfwarp::sums_in(compute), algorithm);
}
inline cublasStatus_t cublasGemmStridedBatchedEx(__HW_STRIDED_EX, cudaDataType compute, cublasGemmAlgo_t algorithm) {
  return cublasGemmStridedBatchedEx(handle, op_a, op_b, m, n, k, alpha, a, type_a, lda, stride_a, b, type_b, ldb,
                                    stride_b, beta, c, type_c, ldc, stride_c, count, __halfwarp::sums_in(compute),
                                    algorithm);
}
}
#endif

#undef __HW_BLAS_COPIES
#undef __HW_BLAS_ANY
#undef __HW_BLAS_DOT
#undef __HW_BLAS_REAL
#undef __HW_BLAS_GEMM
#undef __HW_SHAPE
#undef __HW_GEMM_EX
#undef __HW_BATCHED_EX
#undef __HW_STRIDED_EX

// The names that NVIDIA's library exports, which some programs use.
#define cublasCreate_v2 cublasCreate
#define cublasDestroy_v2 cublasDestroy
#define cublasSetStream_v2 cublasSetStream
#define cublasSetPointerMode_v2 cublasSetPointerMode
#define cublasSaxpy_v2 cublasSaxpy
#define cublasDaxpy_v2 cublasDaxpy
#define cublasSdot_v2 cublasSdot
#define cublasDdot_v2 cublasDdot
#define cublasSgemv_v2 cublasSgemv
#define cublasDgemv_v2 cublasDgemv
#define cublasSgemm_v2 cublasSgemm
#define cublasDgemm_v2 cublasDgemm
