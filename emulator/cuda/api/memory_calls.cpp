// The calls that allocate, copy and fill. One that takes a stream is done at once, which keeps every stream's order.
#include <fmt/core.h>

#include "emulator/cuda/api/host_process.hpp"

using namespace halfwarp;
using namespace halfwarp::cuda;

namespace {

cudaError_t allocate(void** address, MemoryKind kind, size_t bytes, const char* call = __builtin_FUNCTION()) {
  const auto work = [&](Runtime& runtime) {
    void*& result = given(address);
    result = nullptr;
    result = runtime.allocations().allocate(kind, bytes);
  };
  return serve(work, Kind::work, call);
}

cudaError_t release(void* address, MemoryKind kind, const char* call = __builtin_FUNCTION()) {
  return serve([&](Runtime& runtime) { runtime.allocations().release(kind, address); }, Kind::work, call);
}

/// A hint about where managed memory should be. It changes no time, but must name such memory.
cudaError_t hint(const void* address, size_t bytes, const char* call = __builtin_FUNCTION()) {
  const auto work = [&](Runtime& runtime) {
    runtime.allocations().stretch(address, bytes, "the memory");
    if (runtime.allocations().kind_at(address_of(address)) != MemoryKind::managed)
      throw CallError(cudaErrorInvalidValue, "the memory did not come from cudaMallocManaged");
  };
  return serve(work, Kind::work, call);
}

void* within_symbol(Runtime& runtime, const void* symbol, size_t offset, cudaMemcpyKind kind, cudaMemcpyKind usual) {
  const Buffer& buffer = runtime.modules().variable(symbol);
  if (kind != usual && kind != cudaMemcpyDeviceToDevice && kind != cudaMemcpyDefault)
    throw CallError(cudaErrorInvalidMemcpyDirection, "the direction says that the variable is on the host");
  if (offset > buffer.data.bytes().size())
    throw CallError(cudaErrorInvalidValue,
                    fmt::format("offset {} is beyond {}", offset, runtime.allocations().describe(buffer)));
  return pointer_to(buffer.address + offset);
}

}  // namespace

cudaError_t cudaMalloc(void** address, size_t bytes) { return allocate(address, MemoryKind::device, bytes); }
cudaError_t cudaMallocAsync(void** address, size_t bytes, cudaStream_t /*stream*/) {
  return allocate(address, MemoryKind::device, bytes);
}
cudaError_t cudaMallocManaged(void** address, size_t bytes, unsigned /*flags*/) {
  return allocate(address, MemoryKind::managed, bytes);
}
cudaError_t cudaMallocHost(void** address, size_t bytes) { return allocate(address, MemoryKind::pinned, bytes); }
cudaError_t cudaHostAlloc(void** address, size_t bytes, unsigned /*flags*/) {
  return allocate(address, MemoryKind::pinned, bytes);
}

cudaError_t cudaMallocPitch(void** address, size_t* pitch, size_t width, size_t height) {
  return serve([&](Runtime& runtime) {
    given(pitch) = round_up(width, GlobalMemory::kAlignment);
    given(address) = runtime.allocations().allocate(MemoryKind::device, byte_size(Type::u8, {*pitch, height}));
  });
}

cudaError_t cudaHostRegister(void* address, size_t bytes, unsigned /*flags*/) {
  return serve([&](Runtime& runtime) { runtime.allocations().adopt(MemoryKind::registered, address, bytes); });
}

cudaError_t cudaFree(void* address) { return release(address, MemoryKind::device); }
cudaError_t cudaFreeAsync(void* address, cudaStream_t /*stream*/) { return release(address, MemoryKind::device); }
cudaError_t cudaFreeHost(void* address) { return release(address, MemoryKind::pinned); }
cudaError_t cudaHostUnregister(void* address) { return release(address, MemoryKind::registered); }

cudaError_t cudaHostGetDevicePointer(void** address, void* host, unsigned /*flags*/) {
  return serve([&](Runtime& runtime) {
    if (runtime.allocations().kind_at(address_of(host)).value_or(MemoryKind::device) == MemoryKind::device)
      throw CallError(cudaErrorInvalidValue, "the memory did not come from cudaHostAlloc or cudaHostRegister");
    given(address) = host;
  });
}

cudaError_t cudaMemGetInfo(size_t* available, size_t* total) {
  return serve([&](Runtime& runtime) {
    given(available) = runtime.allocations().bytes_free();
    given(total) = runtime.gpu().memory.size;
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* address) {
  return serve([&](Runtime& runtime) {
    constexpr std::array kTypes = {cudaMemoryTypeDevice, cudaMemoryTypeManaged, cudaMemoryTypeHost, cudaMemoryTypeHost};
    const std::optional<MemoryKind> kind = runtime.allocations().kind_at(address_of(address));
    void* same = pointer_to(address_of(address));
    given(attributes) = {kind ? kTypes.at(static_cast<size_t>(*kind)) : cudaMemoryTypeUnregistered, 0,
                         kind ? same : nullptr, kind != MemoryKind::device ? same : nullptr};
  });
}

cudaError_t cudaMemAdvise(const void* address, size_t bytes, cudaMemoryAdvise /*advice*/, int /*device*/) {
  return hint(address, bytes);
}
cudaError_t cudaMemPrefetchAsync(const void* address, size_t bytes, int /*device*/, cudaStream_t /*stream*/) {
  return hint(address, bytes);
}
cudaError_t cudaStreamAttachMemAsync(cudaStream_t /*stream*/, void* address, size_t bytes, unsigned /*flags*/) {
  return hint(address, bytes);
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return serve([&](Runtime& runtime) { runtime.copier().copy(to, from, bytes, kind); });
}

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width, size_t height,
                         cudaMemcpyKind kind) {
  return serve([&](Runtime& runtime) {
    runtime.copier().copy({to, to_pitch}, {from, from_pitch}, width, height, kind);
  });
}

cudaError_t cudaMemset(void* address, int value, size_t bytes) {
  return serve([&](Runtime& runtime) { runtime.copier().fill({address, bytes}, value, bytes, 1); });
}

cudaError_t cudaMemset2D(void* address, size_t pitch, int value, size_t width, size_t height) {
  return serve([&](Runtime& runtime) { runtime.copier().fill({address, pitch}, value, width, height); });
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset, cudaMemcpyKind kind) {
  return serve([&](Runtime& runtime) {
    runtime.copier().copy(within_symbol(runtime, symbol, offset, kind, cudaMemcpyHostToDevice), from, bytes, kind);
  });
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind) {
  return serve([&](Runtime& runtime) {
    runtime.copier().copy(to, within_symbol(runtime, symbol, offset, kind, cudaMemcpyDeviceToHost), bytes, kind);
  });
}

cudaError_t cudaGetSymbolAddress(void** address, const void* symbol) {
  return serve([&](Runtime& runtime) { given(address) = pointer_to(runtime.modules().variable(symbol).address); });
}

cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol) {
  return serve([&](Runtime& runtime) { given(bytes) = runtime.modules().variable(symbol).data.bytes().size(); });
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind, cudaStream_t /*stream*/) {
  return cudaMemcpy(to, from, bytes, kind);
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                              size_t height, cudaMemcpyKind kind, cudaStream_t /*stream*/) {
  return cudaMemcpy2D(to, to_pitch, from, from_pitch, width, height, kind);
}

cudaError_t cudaMemsetAsync(void* address, int value, size_t bytes, cudaStream_t /*stream*/) {
  return cudaMemset(address, value, bytes);
}

cudaError_t cudaMemset2DAsync(void* address, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t /*stream*/) {
  return cudaMemset2D(address, pitch, value, width, height);
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes, size_t offset,
                                    cudaMemcpyKind kind, cudaStream_t /*stream*/) {
  return cudaMemcpyToSymbol(symbol, from, bytes, offset, kind);
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind,
                                      cudaStream_t /*stream*/) {
  return cudaMemcpyFromSymbol(to, symbol, bytes, offset, kind);
}
