#include "emulator/cuda/api/libraries/matrix.hpp"

#include <fmt/core.h>

#include "emulator/cuda/runtime/host_blocks.hpp"

namespace halfwarp::cuda {

Matrix Matrix::of(const char* role, const void* pointer, cudaDataType type, int rows, int columns, int leading) {
  if (rows < 0 || columns < 0)
    throw CallError(cudaErrorInvalidValue, fmt::format("{} cannot have {} rows and {} columns", role, rows, columns));
  if (leading < std::max(rows, 1)) {
    throw CallError(cudaErrorInvalidValue,
                    fmt::format("{} has {} rows, but its leading dimension is {}; cuBLAS stores a matrix by columns",
                                role, rows, leading));
  }
  const auto size = [](int count) { return static_cast<std::size_t>(count); };
  return {role, pointer, type, size(rows), size(columns), size(leading)};
}

Matrix Matrix::before(cublasOperation_t operation, const char* role, const void* pointer, cudaDataType type, int rows,
                      int columns, int leading) {
  require_valid(operation == CUBLAS_OP_N || operation == CUBLAS_OP_T || operation == CUBLAS_OP_C,
                "an operation must be CUBLAS_OP_N, CUBLAS_OP_T or CUBLAS_OP_C");
  if (operation != CUBLAS_OP_N) std::swap(rows, columns);
  return of(role, pointer, type, rows, columns, leading);
}

std::size_t Matrix::extent() const {
  if (is_empty()) return 0;
  const std::size_t size = bytes_in(type);
  return std::min((columns - 1) * leading + rows, SIZE_MAX / size) * size;
}

std::byte* reach(Runtime& runtime, const Matrix& matrix, Use use) {
  if (matrix.is_empty()) return nullptr;
  Allocations& allocations = runtime.allocations();
  if (matrix.pointer != nullptr && allocations.stretch(matrix.pointer, 1, matrix.role).buffer == nullptr) {
    throw CallError(cudaErrorInvalidValue,
                    fmt::format("{} is a host pointer, which the card cannot follow; give it memory from cudaMalloc or "
                                "cudaMallocManaged",
                                matrix.role));
  }
  const Allocations::Stretch stretch = allocations.stretch(matrix.pointer, matrix.extent(), matrix.role);
  const std::size_t size = bytes_in(matrix.type);
  if (address_of(matrix.pointer) % size != 0)
    throw CallError(cudaErrorInvalidValue,
                    fmt::format("{} is not aligned to its elements of {} bytes", matrix.role, size));

  const bool has_gaps = matrix.leading > matrix.rows;
  const std::size_t width = has_gaps ? matrix.rows * size : matrix.extent();
  const std::size_t pieces = has_gaps ? matrix.columns : 1;
  if (use != Use::write) allocations.note_copy_from(stretch, matrix.pitch(), width, pieces, "a library's call");
  for (std::size_t i = 0; use != Use::read && i < pieces; ++i)
    allocations.note_write(stretch, i * matrix.pitch(), width);
  if (stretch.is_on_card) {
    const Device::Bytes used = {stretch.buffer, address_of(matrix.pointer) - stretch.buffer->address, matrix.extent()};
    runtime.device().pass_through_l2({&used, 1});
  }
  if (allocations.kind_of(*stretch.buffer) != MemoryKind::device)
    runtime.host_watch().expect({address_of(matrix.pointer), address_of(matrix.pointer) + width}, use != Use::read);
  if (runtime.stream_races().is_on()) {
    ByteRuns runs;
    append_rows(runs, address_of(matrix.pointer), matrix.pitch(), width, pieces);
    runtime.stream_races().expect(std::move(runs), use != Use::read);
  }
  return stretch.data;
}

std::byte* reach_on_host(Runtime& runtime, const Matrix& matrix, std::string_view remedy) {
  if (runtime.allocations().kind_at(address_of(matrix.pointer)) == MemoryKind::device) {
    throw CallError(cudaErrorInvalidValue,
                    fmt::format("{} is a device pointer, which the host cannot follow; {}", matrix.role, remedy));
  }
  std::byte* data = runtime.allocations().stretch(matrix.pointer, matrix.extent(), matrix.role).data;
  if (const auto overrun = heap_overrun(data, matrix.extent(), matrix.role))
    throw CallError(cudaErrorInvalidValue, *overrun);
  return data;
}

Factor::Factor(Runtime& runtime, const char* role, const void* pointer, cudaDataType type, bool is_on_card)
    : place_{role, pointer, type, 1, 1, 1}, is_on_card_(is_on_card) {
  if (!is_on_card) std::memcpy(copy_.data(), reach_on_host(runtime, place_, kPointerModeRemedy), bytes_in(type));
}

}  // namespace halfwarp::cuda
