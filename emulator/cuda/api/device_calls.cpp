// The calls about errors, and about the one device.
#include <fmt/core.h>

#include <bit>

#include "emulator/cuda/api/host_process.hpp"
#include "emulator/cuda/api/kernel_heap.hpp"
#include "emulator/cuda/runtime/properties.hpp"

using namespace halfwarp;
using namespace halfwarp::cuda;

namespace {

unsigned device_flags = cudaDeviceMapHost;

cudaError_t answer(int* place, int value, const char* call = __builtin_FUNCTION()) {
  return serve([&](Runtime&) { given(place) = value; }, Kind::question, call);
}

cudaError_t refuse_peer(int peer, const char* call = __builtin_FUNCTION()) {
  const auto work = [&](Runtime&) {
    require_device(peer);
    throw CallError(cudaErrorInvalidDevice, "a device is not its own peer");
  };
  return serve(work, Kind::work, call);
}

}  // namespace

cudaError_t __halfwarpRefuse(const char* call, const char* cause) {
  return serve([&](Runtime&) { require_valid(false, cause); }, Kind::work, call);
}

cudaError_t cudaGetLastError() { return std::exchange(last_error(), cudaSuccess); }
cudaError_t cudaPeekAtLastError() { return last_error(); }
const char* cudaGetErrorName(cudaError_t error) { return name_of(error); }
const char* cudaGetErrorString(cudaError_t error) { return description_of(error); }

cudaError_t cudaDriverGetVersion(int* version) { return answer(version, CUDART_VERSION); }
cudaError_t cudaRuntimeGetVersion(int* version) { return answer(version, CUDART_VERSION); }
cudaError_t cudaGetDeviceCount(int* count) { return answer(count, 1); }
cudaError_t cudaGetDevice(int* device) { return answer(device, 0); }

cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* properties) {
  return answer(properties != nullptr ? device : nullptr, 0);
}

cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
  const auto work = [&](Runtime&) {
    require_device(device);
    require_device(peer);
    given(can) = 0;
  };
  return serve(work, Kind::question);
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned /*flags*/) { return refuse_peer(peer); }
cudaError_t cudaDeviceDisablePeerAccess(int peer) { return refuse_peer(peer); }

cudaError_t cudaDeviceGetP2PAttribute(int* /*value*/, cudaDeviceP2PAttr /*attribute*/, int device, int peer) {
  return refuse_peer(device != 0 ? device : peer);
}

cudaError_t cudaSetDevice(int device) {
  return serve([&](Runtime&) { require_device(device); }, Kind::question);
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  const auto work = [&](Runtime& runtime) {
    require_device(device);
    given(properties) = properties_of(runtime.gpu());
  };
  return serve(work, Kind::question);
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  const auto work = [&](Runtime& runtime) {
    require_device(device);
    given(value) = attribute_of(runtime.gpu(), attribute);
  };
  return serve(work, Kind::question);
}

cudaError_t cudaDeviceGetPCIBusId(char* text, int room, int device) {
  const auto work = [&](Runtime& runtime) {
    require_device(device);
    require_valid(room > 0, "the text has no room");
    const cudaDeviceProp card = properties_of(runtime.gpu());
    *fmt::format_to_n(&given(text), static_cast<size_t>(room - 1), "{:04X}:{:02X}:{:02X}.0", card.pciDomainID,
                      card.pciBusID, card.pciDeviceID)
         .out = '\0';
  };
  return serve(work, Kind::question);
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return serve([&](Runtime& runtime) { given(value) = runtime.limit(limit); });
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return serve([&](Runtime& runtime) {
    if (limit == cudaLimitMaxL2FetchGranularity || limit == cudaLimitPersistingL2CacheSize)
      runtime.warn_once("the limits on L2 change nothing here, so the timing can differ from a card's");
    constexpr size_t kLargestStack = 512 << 10;
    require_valid(limit != cudaLimitStackSize || value <= kLargestStack, "a thread's stack has at most 512 KB");
    runtime.limit(limit) = limit == cudaLimitMallocHeapSize ? granted_heap(runtime, value)
                           : limit == cudaLimitStackSize    ? round_up(value, kWidestAccess)
                                                            : value;
  });
}

cudaError_t cudaDeviceReset() {
  const auto work = [](Runtime& runtime) {
    runtime.reset();
    device_flags = cudaDeviceScheduleAuto;
  };
  return serve(work, Kind::recovery);
}

cudaError_t cudaDeviceSynchronize() {
  return serve([](Runtime& runtime) {
    runtime.stream_capture().require_none();
    runtime.streams().wait_for_all();
  });
}

// How the host waits changes nothing.
cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return serve([&](Runtime&) {
    require_flags(flags, cudaDeviceScheduleMask | cudaDeviceMapHost | cudaDeviceLmemResizeToMax);
    require_valid(std::popcount(flags & cudaDeviceScheduleMask) <= 1, "the flags name more than one way to wait");
    device_flags = flags | cudaDeviceMapHost;  // host memory can always be mapped
  });
}

cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  return serve([&](Runtime&) { given(flags) = device_flags; }, Kind::question);
}

// The report covers the whole program.
cudaError_t cudaProfilerStart() {
  return serve([](Runtime&) {});
}
cudaError_t cudaProfilerStop() {
  return serve([](Runtime&) {});
}

// The names before CUDA 4.
cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
cudaError_t cudaThreadExit() { return cudaDeviceReset(); }
cudaError_t cudaThreadGetLimit(size_t* value, cudaLimit limit) { return cudaDeviceGetLimit(value, limit); }
cudaError_t cudaThreadSetLimit(cudaLimit limit, size_t value) { return cudaDeviceSetLimit(limit, value); }
cudaError_t cudaThreadGetCacheConfig(cudaFuncCache* config) { return cudaDeviceGetCacheConfig(config); }
