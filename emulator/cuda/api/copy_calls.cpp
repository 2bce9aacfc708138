// The calls that copy and fill.
#include <fmt/core.h>

#include "emulator/cuda/api/host_process.hpp"
#include "emulator/cuda/api/tasks.hpp"

using namespace halfwarp;
using namespace halfwarp::cuda;

namespace {

void* within_symbol(Runtime& runtime, const void* symbol, size_t offset, cudaMemcpyKind kind, cudaMemcpyKind usual) {
  const Buffer& buffer = runtime.modules().variable(symbol);
  require_device_side(kind, usual, "variable");
  if (offset > buffer.data.bytes().size())
    throw CallError(cudaErrorInvalidValue,
                    fmt::format("offset {} is beyond {}", offset, runtime.allocations().describe(buffer)));
  return pointer_to(buffer.address + offset);
}

Task copy_rows_task(Rows to, Rows from, size_t width, size_t height, cudaMemcpyKind kind) {
  return [=](Runtime& runtime) { runtime.copier().copy(to, from, width, height, kind); };
}

Task peer_task(void* to, int to_device, const void* from, int from_device, size_t bytes) {
  return [=](Runtime& runtime) {
    require_device(to_device);
    require_device(from_device);
    runtime.copier().copy(to, from, bytes, cudaMemcpyDeviceToDevice);
  };
}

Task to_symbol_task(const void* symbol, const void* from, size_t bytes, size_t offset, cudaMemcpyKind kind) {
  return [=](Runtime& runtime) {
    runtime.copier().copy(within_symbol(runtime, symbol, offset, kind, cudaMemcpyHostToDevice), from, bytes, kind);
  };
}

Task from_symbol_task(void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind) {
  return [=](Runtime& runtime) {
    runtime.copier().copy(to, within_symbol(runtime, symbol, offset, kind, cudaMemcpyDeviceToHost), bytes, kind);
  };
}

Task fill_task(Rows to, int value, size_t width, size_t height) {
  return [=](Runtime& runtime) { runtime.copier().fill(to, value, width, height); };
}

}  // namespace

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return serve(copy_task(to, from, bytes, kind));
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
  return enqueue(stream, cudaGraphNodeTypeMemcpy, copy_task(to, from, bytes, kind));
}

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width, size_t height,
                         cudaMemcpyKind kind) {
  return serve(copy_rows_task({to, to_pitch}, {from, from_pitch}, width, height, kind));
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                              size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
  return enqueue(stream, cudaGraphNodeTypeMemcpy,
                 copy_rows_task({to, to_pitch}, {from, from_pitch}, width, height, kind));
}

cudaError_t cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device, size_t bytes) {
  return serve(peer_task(to, to_device, from, from_device, bytes));
}

cudaError_t cudaMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device, size_t bytes,
                                cudaStream_t stream) {
  return enqueue(stream, cudaGraphNodeTypeMemcpy, peer_task(to, to_device, from, from_device, bytes));
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset, cudaMemcpyKind kind) {
  return serve(to_symbol_task(symbol, from, bytes, offset, kind));
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes, size_t offset,
                                    cudaMemcpyKind kind, cudaStream_t stream) {
  return enqueue(stream, cudaGraphNodeTypeMemcpy, to_symbol_task(symbol, from, bytes, offset, kind));
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind) {
  return serve(from_symbol_task(to, symbol, bytes, offset, kind));
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind,
                                      cudaStream_t stream) {
  return enqueue(stream, cudaGraphNodeTypeMemcpy, from_symbol_task(to, symbol, bytes, offset, kind));
}

cudaError_t cudaMemset(void* address, int value, size_t bytes) {
  return serve(fill_task({address, bytes}, value, bytes, 1));
}

cudaError_t cudaMemsetAsync(void* address, int value, size_t bytes, cudaStream_t stream) {
  return enqueue(stream, cudaGraphNodeTypeMemset, fill_task({address, bytes}, value, bytes, 1));
}

cudaError_t cudaMemset2D(void* address, size_t pitch, int value, size_t width, size_t height) {
  return serve(fill_task({address, pitch}, value, width, height));
}

cudaError_t cudaMemset2DAsync(void* address, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
  return enqueue(stream, cudaGraphNodeTypeMemset, fill_task({address, pitch}, value, width, height));
}
