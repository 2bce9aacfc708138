#include "emulator/cuda/runtime/properties.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "emulator/cuda/runtime/streams/streams.hpp"

namespace halfwarp::cuda {
namespace {

int as_int(std::uint64_t value) { return static_cast<int>(std::min<std::uint64_t>(value, INT32_MAX)); }

int most_threads_of(const Gpu& gpu, const Kernel& kernel) {
  return as_int(std::min<std::uint64_t>(kernel.launch_bound.value_or(UINT32_MAX), gpu.limits.threads_per_block));
}

/// 0 if the chip has no doubles.
int single_to_double_ratio(const Gpu& gpu) {
  if (!gpu.can_run(TimingClass::double_precision)) return 0;
  const auto lanes_a_cycle = [&](TimingClass which) {
    return gpu.count(gpu.timing(which).unit) / gpu.timing(which).slots;
  };
  return static_cast<int>(
      std::lround(lanes_a_cycle(TimingClass::single) / lanes_a_cycle(TimingClass::double_precision)));
}

}  // namespace

cudaDeviceProp properties_of(const Gpu& gpu) {
  cudaDeviceProp card{};
  ("halfwarp " + (gpu.description.empty() ? gpu.name : gpu.description)).copy(card.name, sizeof card.name - 1);
  card.major = as_int(gpu.host.capability_major);
  card.minor = as_int(gpu.host.capability_minor);
  card.multiProcessorCount = as_int(gpu.sm_count());
  card.warpSize = as_int(gpu.warp_size);
  card.clockRate = static_cast<int>(gpu.shader_mhz * 1000);
  card.singleToDoublePrecisionPerfRatio = single_to_double_ratio(gpu);
  card.globalL1CacheSupported = card.localL1CacheSupported = gpu.l1.cache.size != 0 ? 1 : 0;
  card.hostRegisterSupported = card.hostRegisterReadOnlySupported = card.canUseHostPointerForRegisteredMem = 1;
  card.memoryPoolsSupported = 1;

  const Limits& limits = gpu.limits;
  card.maxThreadsPerBlock = as_int(limits.threads_per_block);
  std::ranges::transform(std::array{limits.block_x, limits.block_y, limits.block_z}, card.maxThreadsDim, as_int);
  std::ranges::transform(std::array{limits.grid_x, limits.grid_y, limits.grid_z}, card.maxGridSize, as_int);
  card.maxThreadsPerMultiProcessor = as_int(std::min(gpu.sm.max_threads, gpu.sm.max_warps * gpu.warp_size));
  card.maxBlocksPerMultiProcessor = as_int(gpu.sm.max_blocks);
  card.regsPerBlock = card.regsPerMultiprocessor = as_int(gpu.sm.registers);
  card.sharedMemPerMultiprocessor = gpu.shared.size;
  // Where parameters lie in shared memory, the card counts what it reserves as the block's own.
  card.reservedSharedMemPerBlock = gpu.shared.holds_parameters ? 0 : std::min(gpu.shared.reserved, gpu.shared.size);
  card.sharedMemPerBlockOptin = gpu.shared.size - card.reservedSharedMemPerBlock;
  card.sharedMemPerBlock = std::min<std::uint64_t>(card.sharedMemPerBlockOptin, kSharedWithoutOptIn);

  card.totalGlobalMem = gpu.memory.size;
  card.totalConstMem = gpu.constant.size;
  card.memPitch = INT32_MAX;
  card.textureAlignment = card.texturePitchAlignment = GlobalMemory::kAlignment;
  // The kinds of texture that are not supported have a largest size of 0.
  card.maxTexture1D = as_int(limits.texture_1d_width);
  card.maxTexture1DLinear = as_int(limits.texture_linear_width);
  card.maxTexture2D[0] = as_int(limits.texture_2d_width);
  card.maxTexture2D[1] = as_int(limits.texture_2d_height);
  std::ranges::fill(card.maxTexture3D, as_int(limits.texture_3d_side));
  card.cooperativeLaunch = gpu.host.capability_major >= 6 ? 1 : 0;
  // Programs take this clock to move two words, whatever the memory does.
  card.memoryClockRate = static_cast<int>(gpu.memory.mhz * gpu.memory.transfers_per_clock * 500);
  card.memoryBusWidth = as_int(std::uint64_t{gpu.memory.partitions} * gpu.memory.partition_bits);
  card.l2CacheSize = as_int(gpu.l2.size);

  card.asyncEngineCount = static_cast<int>(gpu.host.copy_engines);
  card.deviceOverlap = gpu.host.copy_engines != 0 ? 1 : 0;
  card.concurrentKernels = gpu.host.concurrent_kernels > 1 ? 1 : 0;
  card.streamPrioritiesSupported = greatest_priority(gpu) != 0 ? 1 : 0;
  // These are the runtime's, on every chip.
  card.canMapHostMemory = card.unifiedAddressing = card.managedMemory = card.concurrentManagedAccess = 1;
  return card;
}

int attribute_of(const Gpu& gpu, cudaDeviceAttr attribute) {
  const cudaDeviceProp card = properties_of(gpu);
#define HALFWARP_FIELD(name, number, field) \
  case name: return as_int(static_cast<std::uint64_t>(card.field));
  switch (attribute) { __HW_DEVICE_ATTRIBUTES(HALFWARP_FIELD) }
#undef HALFWARP_FIELD
  throw CallError(cudaErrorInvalidValue, fmt::format("there is no attribute {}", static_cast<int>(attribute)));
}

std::uint64_t most_dynamic_shared(const Gpu& gpu, const Function& function) {
  const std::uint64_t all = std::min<std::uint64_t>(gpu.shared.size, kSharedWithoutOptIn);
  return function.most_dynamic_shared.value_or(all - std::min<std::uint64_t>(all, function.kernel.shared_bytes));
}

cudaFuncAttributes attributes_of(const Gpu& gpu, const Function& function) {
  const Kernel& kernel = function.kernel;
  cudaFuncAttributes attributes{};
  attributes.sharedSizeBytes = kernel.shared_bytes;
  attributes.localSizeBytes = kernel.local_bytes;
  for (const DeviceVariable& variable : kernel.variables) {
    if (variable.space == Space::constant) attributes.constSizeBytes += variable.count * size_of(variable.element);
  }
  attributes.maxThreadsPerBlock = most_threads_of(gpu, kernel);
  attributes.numRegs = as_int(std::min(kernel.estimated_registers.value_or(0), gpu.limits.registers_per_thread));
  attributes.ptxVersion = as_int(function.module->image.capability());
  attributes.binaryVersion = as_int(gpu.capability());
  attributes.maxDynamicSharedSizeBytes = as_int(most_dynamic_shared(gpu, function));
  attributes.preferredShmemCarveout = function.carveout;
  return attributes;
}

unsigned blocks_per_sm(const Gpu& gpu, const Function& function, int threads, std::uint64_t dynamic_shared) {
  if (threads <= 0) throw CallError(cudaErrorInvalidValue, "a block needs at least one thread");
  if (threads > most_threads_of(gpu, function.kernel) || dynamic_shared > most_dynamic_shared(gpu, function)) return 0;
  try {
    return fit_launch(gpu, {&function.kernel,
                            {},
                            {static_cast<unsigned>(threads)},
                            std::vector<std::uint64_t>(function.kernel.parameters.size()),
                            static_cast<unsigned>(dynamic_shared)})
        .blocks_per_sm;
  } catch (const Error&) {
    return 0;
  }
}

BlockChoice fullest_block(const Gpu& gpu, const Function& function, const std::function<std::uint64_t(int)>& shared_for,
                          int most_threads) {
  const int limit = std::min(most_threads > 0 ? most_threads : INT32_MAX, most_threads_of(gpu, function.kernel));
  const int step = as_int(gpu.warp_size);
  BlockChoice best;
  int most_resident = 0;
  for (int threads = limit; threads > 0; threads = (threads - 1) / step * step) {
    const int blocks = as_int(blocks_per_sm(gpu, function, threads, shared_for(threads)));
    if (blocks * threads <= most_resident) continue;
    most_resident = blocks * threads;
    best = {threads, blocks * as_int(gpu.sm_count())};
  }
  return best;
}

std::uint64_t available_dynamic_shared(const Gpu& gpu, const Function& function, int blocks, int threads) {
  const auto fits = [&](std::uint64_t bytes) { return as_int(blocks_per_sm(gpu, function, threads, bytes)) >= blocks; };
  require_valid(blocks > 0 && fits(0), "an SM cannot hold that number of these blocks");
  std::uint64_t bytes = 0;
  for (std::uint64_t step = std::bit_floor(most_dynamic_shared(gpu, function)); step != 0; step /= 2) {
    if (fits(bytes + step)) bytes += step;
  }
  return bytes;
}

}  // namespace halfwarp::cuda
