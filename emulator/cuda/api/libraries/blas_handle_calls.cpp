// cuBLAS's calls for handles and their settings, and its copies.
#include "emulator/cuda/api/libraries/blas_call.hpp"

using namespace halfwarp;
using namespace halfwarp::cuda;

namespace {

/// With no stream, the host waits for it.
cublasStatus_t copy_columns(int rows, int columns, int size, const void* from, int from_step, void* to, int to_step,
                            cudaMemcpyKind kind, const cudaStream_t* stream, const char* call = __builtin_FUNCTION()) {
  const auto check = [&] {
    require_valid(rows >= 0 && columns >= 0 && size > 0, "a size is negative, or an element has no bytes");
    require_valid(std::min(from_step, to_step) >= std::max(rows, 1),
                  "a step must be positive, and a leading dimension at least the number of rows");
  };
  if (const cublasStatus_t status = serve_blas(check, call); status != CUBLAS_STATUS_SUCCESS) return status;
  const auto bytes = [&](int count) { return static_cast<std::size_t>(count) * static_cast<std::size_t>(size); };
  const auto height = static_cast<std::size_t>(columns);
  cudaError_t code = cudaSuccess;
  if (from_step == rows && to_step == rows) {
    code = stream != nullptr ? cudaMemcpyAsync(to, from, bytes(rows) * height, kind, *stream)
                             : cudaMemcpy(to, from, bytes(rows) * height, kind);
  } else {
    code = stream != nullptr
               ? cudaMemcpy2DAsync(to, bytes(to_step), from, bytes(from_step), bytes(rows), height, kind, *stream)
               : cudaMemcpy2D(to, bytes(to_step), from, bytes(from_step), bytes(rows), height, kind);
  }
  return code == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_MAPPING_ERROR;
}

}  // namespace

cublasStatus_t cublasCreate(cublasHandle_t* handle) {
  return serve_blas([&] { given(handle) = blas_handles().add({}); });
}

cublasStatus_t cublasDestroy(cublasHandle_t handle) {
  const auto work = [&](Runtime& runtime) {
    blas_handles().destroy(handle);
    runtime.streams().wait_for_all();
  };
  return blas_status(serve_library(work, "cublasDestroy"));
}

cublasStatus_t cublasGetVersion(cublasHandle_t /*handle*/, int* version) {
  return serve_blas([&] { given(version) = CUBLAS_VERSION; });
}

cublasStatus_t cublasGetProperty(libraryPropertyType part, int* value) {
  return serve_blas([&] { given(value) = part == MAJOR_VERSION ? CUBLAS_VER_MAJOR : 0; });
}

// The host's BLAS needs none.
cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void* /*workspace*/, size_t /*bytes*/) {
  return serve_blas([&] { blas_handles().at(handle); });
}

#define HALFWARP_BLAS_SETTING(Name, Type, field, value)                         \
  cublasStatus_t cublasSet##Name(cublasHandle_t handle, Type value) {           \
    return serve_blas([&] { blas_handles().at(handle).field = value; });        \
  }                                                                             \
  cublasStatus_t cublasGet##Name(cublasHandle_t handle, Type* value) {          \
    return serve_blas([&] { given(value) = blas_handles().at(handle).field; }); \
  }

HALFWARP_BLAS_SETTING(Stream, cudaStream_t, stream, stream)
HALFWARP_BLAS_SETTING(PointerMode, cublasPointerMode_t, pointer_mode, mode)
HALFWARP_BLAS_SETTING(MathMode, cublasMath_t, math, mode)
HALFWARP_BLAS_SETTING(AtomicsMode, cublasAtomicsMode_t, atomics, mode)

#define HALFWARP_BLAS_COPIES(Way, kind)                                                                               \
  cublasStatus_t cublas##Way##Vector(int n, int size, const void* from, int from_step, void* to, int to_step) {       \
    return copy_columns(1, n, size, from, from_step, to, to_step, kind, nullptr);                                     \
  }                                                                                                                   \
  cublasStatus_t cublas##Way##VectorAsync(int n, int size, const void* from, int from_step, void* to, int to_step,    \
                                          cudaStream_t stream) {                                                      \
    return copy_columns(1, n, size, from, from_step, to, to_step, kind, &stream);                                     \
  }                                                                                                                   \
  cublasStatus_t cublas##Way##Matrix(int rows, int columns, int size, const void* from, int from_step, void* to,      \
                                     int to_step) {                                                                   \
    return copy_columns(rows, columns, size, from, from_step, to, to_step, kind, nullptr);                            \
  }                                                                                                                   \
  cublasStatus_t cublas##Way##MatrixAsync(int rows, int columns, int size, const void* from, int from_step, void* to, \
                                          int to_step, cudaStream_t stream) {                                         \
    return copy_columns(rows, columns, size, from, from_step, to, to_step, kind, &stream);                            \
  }

HALFWARP_BLAS_COPIES(Set, cudaMemcpyHostToDevice)
HALFWARP_BLAS_COPIES(Get, cudaMemcpyDeviceToHost)
