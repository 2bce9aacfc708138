// The routines of cuBLAS that stay out: a program that names one compiles, and is stopped if it makes the call.
#pragma once

#include "absent.h"
#include "blas_types.h"

#ifdef __cplusplus
#define __HW_ABSENT_BLAS(call)                   \
  extern "C++" template <class... Argument>      \
  __HW_INLINE cublasStatus_t call(Argument...) { \
    return __HW_ABSENT(cublasStatus_t, call);    \
  }
#else
#define __HW_ABSENT_BLAS(call) \
  static inline cublasStatus_t call(const void* handle, ...) { return __HW_ABSENT(cublasStatus_t, call); }
#endif

// clang-format off
#define __HW_ABSENT_REAL(start, end) __HW_ABSENT_BLAS(start##S##end) __HW_ABSENT_BLAS(start##D##end)
#define __HW_ABSENT_COMPLEX(start, end) __HW_ABSENT_BLAS(start##C##end) __HW_ABSENT_BLAS(start##Z##end)
#define __HW_ABSENT_ANY(start, end) __HW_ABSENT_REAL(start, end) __HW_ABSENT_COMPLEX(start, end)

__HW_ABSENT_ANY(cublas, rotg) __HW_ABSENT_ANY(cublas, gbmv) __HW_ABSENT_ANY(cublas, symv) __HW_ABSENT_ANY(cublas, syr)
__HW_ABSENT_ANY(cublas, syr2) __HW_ABSENT_ANY(cublas, tbmv) __HW_ABSENT_ANY(cublas, tbsv)
__HW_ABSENT_ANY(cublas, tpmv) __HW_ABSENT_ANY(cublas, tpsv) __HW_ABSENT_ANY(cublas, trmv)
__HW_ABSENT_ANY(cublas, trsv) __HW_ABSENT_ANY(cublas, gemvBatched) __HW_ABSENT_ANY(cublas, gemvStridedBatched)
__HW_ABSENT_ANY(cublas, symm) __HW_ABSENT_ANY(cublas, syrk) __HW_ABSENT_ANY(cublas, syr2k)
__HW_ABSENT_ANY(cublas, syrkx) __HW_ABSENT_ANY(cublas, trmm) __HW_ABSENT_ANY(cublas, trsm)
__HW_ABSENT_ANY(cublas, trsmBatched) __HW_ABSENT_ANY(cublas, dgmm) __HW_ABSENT_ANY(cublas, getrfBatched)
__HW_ABSENT_ANY(cublas, getriBatched) __HW_ABSENT_ANY(cublas, getrsBatched) __HW_ABSENT_ANY(cublas, geqrfBatched)
__HW_ABSENT_ANY(cublas, gelsBatched) __HW_ABSENT_ANY(cublas, matinvBatched) __HW_ABSENT_ANY(cublas, tpttr)
__HW_ABSENT_ANY(cublas, trttp)
__HW_ABSENT_REAL(cublas, rotm) __HW_ABSENT_REAL(cublas, rotmg) __HW_ABSENT_REAL(cublas, sbmv)
__HW_ABSENT_REAL(cublas, spmv) __HW_ABSENT_REAL(cublas, spr) __HW_ABSENT_REAL(cublas, spr2)
__HW_ABSENT_REAL(cublas, gemmGroupedBatched)
__HW_ABSENT_COMPLEX(cublas, rot) __HW_ABSENT_COMPLEX(cublas, gerc) __HW_ABSENT_COMPLEX(cublas, geru)
__HW_ABSENT_COMPLEX(cublas, hbmv) __HW_ABSENT_COMPLEX(cublas, hemv) __HW_ABSENT_COMPLEX(cublas, her)
__HW_ABSENT_COMPLEX(cublas, her2) __HW_ABSENT_COMPLEX(cublas, hpmv) __HW_ABSENT_COMPLEX(cublas, hpr)
__HW_ABSENT_COMPLEX(cublas, hpr2) __HW_ABSENT_COMPLEX(cublas, hemm) __HW_ABSENT_COMPLEX(cublas, herk)
__HW_ABSENT_COMPLEX(cublas, her2k) __HW_ABSENT_COMPLEX(cublas, herkx) __HW_ABSENT_COMPLEX(cublas, gemm3m)
__HW_ABSENT_BLAS(cublasAxpyEx) __HW_ABSENT_BLAS(cublasDotEx) __HW_ABSENT_BLAS(cublasNrm2Ex)
__HW_ABSENT_BLAS(cublasScalEx) __HW_ABSENT_BLAS(cublasRotEx) __HW_ABSENT_BLAS(cublasCgemmEx)
__HW_ABSENT_BLAS(cublasGemmGroupedBatchedEx) __HW_ABSENT_BLAS(cublasSetSmCountTarget)
__HW_ABSENT_BLAS(cublasGetSmCountTarget)
    // clang-format on
