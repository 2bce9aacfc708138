// cuBLASXt. The host's matrices are copied whole, where a card's library overlaps the copies of tiles with the product.
#include <climits>
#include <deque>
#include <optional>

#include "emulator/cuda/api/libraries/blas_call.hpp"
#include "emulator/cuda/include/cublasXt.h"

using namespace halfwarp;
using namespace halfwarp::cuda;

namespace {

struct XtSettings {
  cublasHandle_t blas = nullptr;
  bool has_device = false;
  int tile_side = 1024;
};

LibraryObjects<cublasXtHandle_t, XtSettings>& xt_handles() {
  static LibraryObjects<cublasXtHandle_t, XtSettings> handles("handle");
  return handles;
}

/// A matrix where the card can reach it: in its own place, or in a copy that is laid out alike.
class StagedMatrix {
 public:
  StagedMatrix(Runtime& runtime, const Matrix& matrix) : matrix_(matrix) {
    const std::optional<MemoryKind> kind = runtime.allocations().kind_at(address_of(matrix.pointer));
    if (matrix.is_empty() || kind == MemoryKind::device || kind == MemoryKind::managed) return;
    host_ = reach_on_host(runtime, matrix, "");
    copy_ = runtime.allocations().allocate(MemoryKind::device, matrix.extent());
  }
  StagedMatrix(const StagedMatrix&) = delete;
  StagedMatrix& operator=(const StagedMatrix&) = delete;
  ~StagedMatrix() {
    if (copy_ != nullptr) cudaFree(copy_);
  }

  template <class T>
  T* on_card() const {
    return static_cast<T*>(copy_ != nullptr ? copy_ : pointer_to(address_of(matrix_.pointer)));
  }
  bool send() const { return move(copy_, host_); }
  bool fetch() const { return move(host_, copy_); }

 private:
  bool move(void* to, const void* from) const {
    return copy_ == nullptr ||
           cudaMemcpy2D(to, matrix_.pitch(), from, matrix_.pitch(), matrix_.rows * bytes_in(matrix_.type),
                        matrix_.columns, cudaMemcpyDefault) == cudaSuccess;
  }

  Matrix matrix_;
  void* host_ = nullptr;
  void* copy_ = nullptr;
};

int as_side(size_t size) {
  require_valid(size <= INT_MAX, "a size is negative, or too large");
  return static_cast<int>(size);
}

template <class T, class Product>
cublasStatus_t staged_gemm(Product product, cublasXtHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b,
                           size_t m, size_t n, size_t k, const T* alpha, const T* a, size_t lda, const T* b, size_t ldb,
                           const T* beta, T* c, size_t ldc, const char* call = __builtin_FUNCTION()) {
  std::deque<StagedMatrix> staged;
  cublasHandle_t blas = nullptr;
  bool reads_old = true;
  const auto plan = [&](Runtime& runtime) {
    if (!xt_handles().at(handle).has_device)
      throw CallError(cudaErrorInitializationError, "cublasXtDeviceSelect has not been called");
    blas = xt_handles().at(handle).blas;
    constexpr cudaDataType kType = KindOf<T>::kType;
    reads_old = Factor(runtime, "beta", beta, kType, false).value<Wide<T>>(runtime) != Wide<T>{};
    staged.emplace_back(runtime, Matrix::before(op_a, "A", a, kType, as_side(m), as_side(k), as_side(lda)));
    staged.emplace_back(runtime, Matrix::before(op_b, "B", b, kType, as_side(k), as_side(n), as_side(ldb)));
    staged.emplace_back(runtime, Matrix::of("C", c, kType, as_side(m), as_side(n), as_side(ldc)));
    runtime.warn_once("cuBLASXt's copies do not overlap its product here, so its time can differ from a card's");
  };
  if (const cudaError_t code = serve_library(plan, call); code != cudaSuccess) return blas_status(code);
  if (!staged[0].send() || !staged[1].send() || (reads_old && !staged[2].send())) return CUBLAS_STATUS_MAPPING_ERROR;
  const cublasStatus_t status =
      product(blas, op_a, op_b, as_side(m), as_side(n), as_side(k), alpha, staged[0].on_card<T>(), as_side(lda),
              staged[1].on_card<T>(), as_side(ldb), beta, staged[2].on_card<T>(), as_side(ldc));
  if (status != CUBLAS_STATUS_SUCCESS) return status;
  return staged[2].fetch() ? blas_status(cudaStreamSynchronize(nullptr)) : CUBLAS_STATUS_MAPPING_ERROR;
}

}  // namespace

cublasStatus_t cublasXtCreate(cublasXtHandle_t* handle) {
  return serve_blas([&] { given(handle) = xt_handles().add({blas_handles().add({})}); });
}

cublasStatus_t cublasXtDestroy(cublasXtHandle_t handle) {
  return serve_blas([&] {
    blas_handles().destroy(xt_handles().at(handle).blas);
    xt_handles().destroy(handle);
  });
}

cublasStatus_t cublasXtDeviceSelect(cublasXtHandle_t handle, int count, const int devices[]) {
  return serve_blas([&] {
    require_valid(count == 1 && given(devices) == 0, "there is only device 0");
    xt_handles().at(handle).has_device = true;
  });
}

cublasStatus_t cublasXtSetBlockDim(cublasXtHandle_t handle, int side) {
  return serve_blas([&] {
    require_valid(side > 0, "a tile's side must be above 0");
    xt_handles().at(handle).tile_side = side;
  });
}

cublasStatus_t cublasXtGetBlockDim(cublasXtHandle_t handle, int* side) {
  return serve_blas([&] { given(side) = xt_handles().at(handle).tile_side; });
}

cublasStatus_t cublasXtSetPinningMemMode(cublasXtHandle_t handle, cublasXtPinnedMemMode_t mode) {
  const auto work = [&](Runtime& runtime) {
    xt_handles().at(handle);
    if (mode == CUBLASXT_PINNING_ENABLED) runtime.warn_once("cuBLASXt does not pin memory here");
  };
  return blas_status(serve_library(work, "cublasXtSetPinningMemMode"));
}

#define HALFWARP_XT_GEMM(P, T)                                                                                         \
  cublasStatus_t cublasXt##P##gemm(cublasXtHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, size_t m,  \
                                   size_t n, size_t k, const T* alpha, const T* a, size_t lda, const T* b, size_t ldb, \
                                   const T* beta, T* c, size_t ldc) {                                                  \
    return staged_gemm(cublas##P##gemm, handle, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);             \
  }

HALFWARP_XT_GEMM(S, float)
HALFWARP_XT_GEMM(D, double)
HALFWARP_XT_GEMM(C, cuComplex)
HALFWARP_XT_GEMM(Z, cuDoubleComplex)
