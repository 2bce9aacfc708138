// Memory pools. An allocation takes no time here, so a pool keeps no memory, and only remembers its settings.
#include <array>
#include <cstdint>
#include <cstring>
#include <span>

#include "emulator/cuda/api/host_process.hpp"

using namespace halfwarp;
using namespace halfwarp::cuda;

namespace {

struct PoolSettings {
  std::array<int, 3> reuses = {1, 1, 1};
  std::uint64_t release_threshold = 0;
};

struct Pools {
  Handles<cudaMemPool_t, PoolSettings> all{"memory pool", cudaErrorInvalidValue};
  cudaMemPool_t first = all.add({});
  cudaMemPool_t current = first;
};

Pools& pools() {
  static Pools own;
  return own;
}

std::span<std::byte> setting_of(cudaMemPool_t pool, cudaMemPoolAttr attribute) {
  PoolSettings& settings = pools().all.at(pool);
  if (attribute == cudaMemPoolAttrReleaseThreshold)
    return std::as_writable_bytes(std::span(&settings.release_threshold, 1));
  const size_t index = static_cast<size_t>(attribute) - cudaMemPoolReuseFollowEventDependencies;
  require_valid(index < settings.reuses.size(), "there is no such attribute");
  return std::as_writable_bytes(std::span(&settings.reuses.at(index), 1));
}

}  // namespace

cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps* properties) {
  return serve([&](Runtime&) {
    const cudaMemPoolProps& own = given(properties);
    require_valid(own.allocType == cudaMemAllocationTypePinned, "allocType must be cudaMemAllocationTypePinned");
    if (own.location.type == cudaMemLocationTypeHost || own.handleTypes != cudaMemHandleTypeNone)
      throw CallError(cudaErrorNotSupported, "pools of the host's memory, and those for other processes, are left out");
    require_valid(own.location.type == cudaMemLocationTypeDevice && own.location.id == 0,
                  "the location must be device 0");
    given(pool) = pools().all.add({});
  });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
  return serve([&](Runtime&) {
    require_valid(pool != pools().first, "the default pool cannot be destroyed");
    pools().all.destroy(pool);
    if (pools().current == pool) pools().current = pools().first;
  });
}

cudaError_t cudaMallocFromPoolAsync(void** address, size_t bytes, cudaMemPool_t pool, cudaStream_t stream) {
  const cudaError_t code = serve([&](Runtime&) { pools().all.at(pool); });
  return code != cudaSuccess ? code : cudaMallocAsync(address, bytes, stream);
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
  return serve([&](Runtime&) {
    require_device(device);
    given(pool) = pools().first;
  });
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int device) {
  return serve([&](Runtime&) {
    require_device(device);
    given(pool) = pools().current;
  });
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool) {
  return serve([&](Runtime&) {
    require_device(device);
    pools().all.at(pool);
    pools().current = pool;
  });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  return serve([&](Runtime& runtime) {
    const std::span<std::byte> setting = setting_of(pool, attribute);
    std::memcpy(setting.data(), &given(static_cast<std::byte*>(value)), setting.size());
    runtime.warn_once("a memory pool's settings change nothing here, since allocating takes none of the card's time");
  });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  return serve([&](Runtime&) {
    const std::span<std::byte> setting = setting_of(pool, attribute);
    std::memcpy(&given(static_cast<std::byte*>(value)), setting.data(), setting.size());
  });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t /*kept_bytes*/) {
  return serve([&](Runtime&) { pools().all.at(pool); });
}
