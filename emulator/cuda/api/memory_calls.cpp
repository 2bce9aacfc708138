// The calls that allocate memory, and that ask about it.
#include "emulator/cuda/api/host_process.hpp"
#include "emulator/cuda/api/memory_pools.hpp"

using namespace halfwarp;
using namespace halfwarp::cuda;

namespace {

cudaError_t allocate(void** address, MemoryKind kind, size_t bytes, bool has_valid_flags = true,
                     const char* call = __builtin_FUNCTION()) {
  const auto work = [&](Runtime& runtime) {
    void*& result = given(address);
    result = nullptr;
    require_valid(has_valid_flags, "the call does not take these flags");
    runtime.stream_capture().require_relaxed();
    result = runtime.allocations().allocate(kind, bytes);
  };
  return serve(work, Kind::work, call);
}

/// What a capture allocates is never freed, since each launch of its graph uses it again.
std::set<const void*>& allocations_of_graphs() {
  static std::set<const void*> addresses;
  return addresses;
}

cudaError_t allocate_from(cudaMemPool_t pool, void** address, size_t bytes, cudaStream_t stream,
                          const char* call = __builtin_FUNCTION()) {
  const auto work = [&](Runtime& runtime) {
    given(address) = nullptr;
    require_pool(pool);
    const bool is_captured = runtime.stream_capture().takes(runtime.streams().stream(stream));
    *address = runtime.allocations().allocate(MemoryKind::device, bytes);
    if (is_captured) {
      allocations_of_graphs().insert(*address);
    } else {
      count_in_pool(pool, *address, bytes);
    }
  };
  return serve(work, Kind::work, call);
}

cudaError_t release(void* address, MemoryKind kind, const char* call = __builtin_FUNCTION()) {
  const auto work = [&](Runtime& runtime) {
    if (address != nullptr) {
      runtime.stream_capture().require_relaxed();
      runtime.streams().wait_for_all();
    }
    if (!allocations_of_graphs().contains(address)) runtime.allocations().release(kind, address);
    return_to_pool(address);
  };
  return serve(work, Kind::work, call);
}

/// A hint about where managed memory should be changes no time, but must name such memory.
const Buffer& hinted(Runtime& runtime, const void* address, size_t bytes) {
  require_valid(bytes != 0, "the size is 0");
  const Buffer* buffer = runtime.allocations().stretch(address, bytes, "the memory").buffer;
  require_valid(runtime.allocations().kind_at(address_of(address)) == MemoryKind::managed,
                "the memory did not come from cudaMallocManaged");
  return given(buffer);
}

}  // namespace

cudaError_t cudaMalloc(void** address, size_t bytes) { return allocate(address, MemoryKind::device, bytes); }
cudaError_t cudaMallocAsync(void** address, size_t bytes, cudaStream_t stream) {
  return allocate_from(nullptr, address, bytes, stream);
}
cudaError_t cudaMallocFromPoolAsync(void** address, size_t bytes, cudaMemPool_t pool, cudaStream_t stream) {
  return pool != nullptr ? allocate_from(pool, address, bytes, stream) : __halfwarpRefuse(__func__, "the pool is null");
}
cudaError_t cudaMallocManaged(void** address, size_t bytes, unsigned flags) {
  return allocate(address, MemoryKind::managed, bytes, flags == cudaMemAttachGlobal || flags == cudaMemAttachHost);
}
cudaError_t cudaMallocHost(void** address, size_t bytes) { return allocate(address, MemoryKind::pinned, bytes); }
cudaError_t cudaHostAlloc(void** address, size_t bytes, unsigned flags) {
  return allocate(address, MemoryKind::pinned, bytes,
                  flags <= (cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined));
}

cudaError_t cudaMallocPitch(void** address, size_t* pitch, size_t width, size_t height) {
  return serve([&](Runtime& runtime) {
    given(pitch) = round_up(width, GlobalMemory::kAlignment);
    given(address) = runtime.allocations().allocate(MemoryKind::device, byte_size(Type::u8, {*pitch, height}));
  });
}

cudaError_t cudaHostRegister(void* address, size_t bytes, unsigned flags) {
  return serve([&](Runtime& runtime) {
    require_flags(
        flags, cudaHostRegisterPortable | cudaHostRegisterMapped | cudaHostRegisterIoMemory | cudaHostRegisterReadOnly);
    runtime.allocations().adopt(MemoryKind::registered, address, bytes);
  });
}

cudaError_t cudaFree(void* address) { return release(address, MemoryKind::device); }
cudaError_t cudaFreeAsync(void* address, cudaStream_t stream) {
  return serve([&](Runtime& runtime) {
    if (!runtime.stream_capture().takes(runtime.streams().stream(stream)) &&
        !allocations_of_graphs().contains(address)) {
      runtime.allocations().release(MemoryKind::device, address);
      return_to_pool(address);
    }
  });
}
cudaError_t cudaFreeHost(void* address) { return release(address, MemoryKind::pinned); }
cudaError_t cudaHostUnregister(void* address) { return release(address, MemoryKind::registered); }

cudaError_t cudaHostGetDevicePointer(void** address, void* host, unsigned flags) {
  return serve([&](Runtime& runtime) {
    require_flags(flags, 0);
    if (runtime.allocations().kind_at(address_of(host)).value_or(MemoryKind::device) == MemoryKind::device)
      throw CallError(cudaErrorInvalidValue, "the memory did not come from cudaHostAlloc or cudaHostRegister");
    given(address) = host;
  });
}

cudaError_t cudaMemGetInfo(size_t* available, size_t* total) {
  return serve([&](Runtime& runtime) {
    if (available != nullptr) *available = runtime.allocations().bytes_free();
    if (total != nullptr) *total = runtime.gpu().memory.size;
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

cudaError_t cudaMemAdvise(const void* address, size_t bytes, cudaMemoryAdvise advice, int device) {
  return serve([&](Runtime& runtime) {
    hinted(runtime, address, bytes);
    require_valid(advice >= cudaMemAdviseSetReadMostly && advice <= cudaMemAdviseUnsetAccessedBy,
                  "there is no such advice");
    const bool names_device = advice == cudaMemAdviseSetPreferredLocation || advice >= cudaMemAdviseSetAccessedBy;
    require_valid(!names_device || device == 0 || device == cudaCpuDeviceId, "there is only device 0, and the host");
  });
}

cudaError_t cudaMemPrefetchAsync(const void* address, size_t bytes, int device, cudaStream_t stream) {
  return serve([&](Runtime& runtime) {
    runtime.streams().stream(stream);
    hinted(runtime, address, bytes);
    if (device != cudaCpuDeviceId) require_device(device);
  });
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* address, size_t bytes, unsigned flags) {
  return serve([&](Runtime& runtime) {
    runtime.streams().stream(stream);
    const size_t whole = hinted(runtime, address, 1).data.bytes().size();
    require_valid(bytes == 0 || bytes == whole, "the size must be 0, or that of the whole allocation");
    require_valid(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost || flags == cudaMemAttachSingle,
                  "the call does not take these flags");
    require_valid(flags != cudaMemAttachSingle || stream != nullptr,
                  "memory cannot be attached to the default stream alone");
  });
}

cudaError_t cudaGetSymbolAddress(void** address, const void* symbol) {
  return serve([&](Runtime& runtime) { given(address) = pointer_to(runtime.modules().variable(symbol).address); });
}

cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol) {
  return serve([&](Runtime& runtime) { given(bytes) = runtime.modules().variable(symbol).data.bytes().size(); });
}
