// Memory pools. An allocation takes no time here, so a pool keeps no memory, and only remembers its settings and
// counts.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <deque>
#include <map>
#include <span>

#include "emulator/cuda/api/host_process.hpp"
#include "emulator/cuda/api/memory_pools.hpp"

using namespace halfwarp;
using namespace halfwarp::cuda;

struct CUmemPoolHandle_st {
  std::array<int, 3> reuses = {1, 1, 1};
  std::uint64_t release_threshold = 0;
  std::uint64_t used = 0;
  std::uint64_t most_used = 0;
  bool is_destroyed = false;  // its allocations may live on
};

namespace {

struct Pools {
  std::deque<CUmemPoolHandle_st> all{1};  // the default comes first
  cudaMemPool_t current = &all.front();
  std::map<const void*, std::pair<cudaMemPool_t, std::size_t>> allocations;
};

// It is never destroyed, since a program's destructors may free memory.
Pools& pools() {
  static auto* const own = new Pools;
  return *own;
}

void require_live(cudaMemPool_t pool) {
  const auto is_it = [&](const CUmemPoolHandle_st& each) { return &each == pool && !each.is_destroyed; };
  require_valid(std::ranges::any_of(pools().all, is_it), "that is not a memory pool, or it has been destroyed");
}

std::span<std::byte> attribute_of(cudaMemPool_t pool, cudaMemPoolAttr attribute) {
  require_live(pool);
  const auto bytes_of = [](auto& value) -> std::span<std::byte> {
    return std::as_writable_bytes(std::span(&value, 1));
  };
  switch (attribute) {
    case cudaMemPoolReuseFollowEventDependencies: return bytes_of(pool->reuses[0]);
    case cudaMemPoolReuseAllowOpportunistic: return bytes_of(pool->reuses[1]);
    case cudaMemPoolReuseAllowInternalDependencies: return bytes_of(pool->reuses[2]);
    case cudaMemPoolAttrReleaseThreshold: return bytes_of(pool->release_threshold);
    case cudaMemPoolAttrReservedMemCurrent:
    case cudaMemPoolAttrUsedMemCurrent: return bytes_of(pool->used);
    case cudaMemPoolAttrReservedMemHigh:
    case cudaMemPoolAttrUsedMemHigh: return bytes_of(pool->most_used);
  }
  throw CallError(cudaErrorInvalidValue, "there is no such attribute");
}

}  // namespace

void cuda::require_pool(cudaMemPool_t pool) {
  if (pool != nullptr) require_live(pool);
}

void cuda::count_in_pool(cudaMemPool_t pool, const void* address, std::size_t bytes) {
  if (address == nullptr) return;
  if (pool == nullptr) pool = pools().current;
  pools().allocations[address] = {pool, bytes};
  pool->used += bytes;
  pool->most_used = std::max(pool->most_used, pool->used);
}

void cuda::return_to_pool(const void* address) {
  if (const auto found = pools().allocations.extract(address)) found.mapped().first->used -= found.mapped().second;
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
  return serve([&](Runtime&) {
    require_device(device);
    given(pool) = &pools().all.front();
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
    require_live(pool);
    pools().current = pool;
  });
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps* properties) {
  return serve([&](Runtime& runtime) {
    const cudaMemPoolProps& wanted = given(properties);
    require_valid(wanted.allocType == cudaMemAllocationTypePinned, "allocType must be cudaMemAllocationTypePinned");
    if (wanted.location.type == cudaMemLocationTypeHost || wanted.handleTypes != cudaMemHandleTypeNone)
      throw CallError(cudaErrorNotSupported, "pools of the host's memory, and those for other processes, are left out");
    require_valid(wanted.location.type == cudaMemLocationTypeDevice, "the location must be a device");
    require_device(wanted.location.id);
    if (wanted.maxSize != 0) runtime.warn_once("a memory pool's maxSize is no limit here");
    given(pool) = &pools().all.emplace_back();
  });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
  return serve([&](Runtime&) {
    require_live(pool);
    require_valid(pool != &pools().all.front(), "the default pool cannot be destroyed");
    pool->is_destroyed = true;
    if (pools().current == pool) pools().current = &pools().all.front();
  });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  return serve([&](Runtime& runtime) {
    const std::span<std::byte> setting = attribute_of(pool, attribute);
    if (attribute > cudaMemPoolAttrReleaseThreshold) {
      const bool is_mark = attribute == cudaMemPoolAttrReservedMemHigh || attribute == cudaMemPoolAttrUsedMemHigh;
      require_valid(is_mark && given(static_cast<std::uint64_t*>(value)) == 0,
                    "only a high mark can be set, and only to 0");
      pool->most_used = pool->used;
      return;
    }
    std::memcpy(setting.data(), &given(static_cast<std::byte*>(value)), setting.size());
    runtime.warn_once("a memory pool's settings change nothing here, since allocating takes none of the card's time");
  });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  return serve([&](Runtime& runtime) {
    const std::span<std::byte> setting = attribute_of(pool, attribute);
    std::memcpy(&given(static_cast<std::byte*>(value)), setting.data(), setting.size());
    if (attribute == cudaMemPoolAttrReservedMemCurrent || attribute == cudaMemPoolAttrReservedMemHigh)
      runtime.warn_once("a memory pool reserves only what is in use here, where a card's keeps more");
  });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t /*kept_bytes*/) {
  return serve([&](Runtime&) { require_live(pool); });
}
