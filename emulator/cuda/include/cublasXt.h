// cuBLASXt's gemm, whose matrices may be the host's. Left out: its other routines, several GPUs, and work on the CPU.
#pragma once
#pragma GCC system_header

#include "cublas_v2.h"

typedef struct cublasXtContext* cublasXtHandle_t;
typedef enum { CUBLASXT_PINNING_DISABLED, CUBLASXT_PINNING_ENABLED } cublasXtPinnedMemMode_t;

#define __HW_XT_GEMM(name, Number)                                                                                 \
  cublasStatus_t name(cublasXtHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, size_t m, size_t n, \
                      size_t k, const Number* alpha, const Number* a, size_t lda, const Number* b, size_t ldb,     \
                      const Number* beta, Number* c, size_t ldc);

__HW_BEGIN_CALLS
cublasStatus_t cublasXtCreate(cublasXtHandle_t* handle);
cublasStatus_t cublasXtDestroy(cublasXtHandle_t handle);
cublasStatus_t cublasXtDeviceSelect(cublasXtHandle_t handle, int count, const int devices[]);
cublasStatus_t cublasXtSetBlockDim(cublasXtHandle_t handle, int side);
cublasStatus_t cublasXtGetBlockDim(cublasXtHandle_t handle, int* side);
cublasStatus_t cublasXtSetPinningMemMode(cublasXtHandle_t handle, cublasXtPinnedMemMode_t mode);
__HW_XT_GEMM(cublasXtSgemm, float)
__HW_XT_GEMM(cublasXtDgemm, double)
__HW_XT_GEMM(cublasXtCgemm, cuComplex)
__HW_XT_GEMM(cublasXtZgemm, cuDoubleComplex)
__HW_END_CALLS
#undef __HW_XT_GEMM

// clang-format off
__HW_ABSENT_ANY(cublasXt, symm) __HW_ABSENT_ANY(cublasXt, syrk) __HW_ABSENT_ANY(cublasXt, syr2k)
__HW_ABSENT_ANY(cublasXt, trmm) __HW_ABSENT_ANY(cublasXt, trsm)
    // clang-format on
