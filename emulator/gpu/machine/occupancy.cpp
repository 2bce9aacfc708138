#include "emulator/gpu/machine/occupancy.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "isa/program.hpp"

namespace halfwarp {
namespace {

std::uint64_t registers_per_block(const Gpu& gpu, unsigned warps, unsigned per_thread) {
  const std::uint64_t per_warp = std::uint64_t{gpu.warp_size} * per_thread;
  const std::uint64_t counted_warps = round_up(warps, gpu.sm.register_warp_granule);
  return gpu.sm.register_allocation == RegisterAllocation::block
             ? round_up(counted_warps * per_warp, gpu.sm.register_granule)
             : counted_warps * round_up(per_warp, gpu.sm.register_granule);
}

/// What is left over in one register file cannot be joined to another's.
std::uint64_t usable_registers(const Gpu& gpu, std::uint64_t per_block, unsigned warps) {
  const bool by_block = gpu.sm.register_allocation == RegisterAllocation::block;
  const std::uint64_t allocation = by_block ? per_block : per_block / round_up(warps, gpu.sm.register_warp_granule);
  if (gpu.sm.register_files == 1 || allocation == 0) return gpu.sm.registers;
  return gpu.sm.registers / gpu.sm.register_files / allocation * allocation * gpu.sm.register_files;
}

/// The least of its steps at which shared memory still has `bytes`. It never passes all of itself to L1.
unsigned shared_by_steps(const Gpu& gpu, std::uint64_t bytes) {
  const unsigned step = gpu.l1.split_step;
  return gpu.shared.size - static_cast<unsigned>((gpu.shared.size - std::max<std::uint64_t>(bytes, 1)) / step * step);
}

}  // namespace

std::uint64_t Dim3::volume() const {
  const std::uint64_t area = std::uint64_t{x} * y;
  return z != 0 && area > UINT64_MAX / z ? UINT64_MAX : area * z;
}

std::string Dim3::as_size() const {
  if (z != 1) return fmt::format("{}x{}x{}", x, y, z);
  return y != 1 ? fmt::format("{}x{}", x, y) : std::to_string(x);
}

std::string Dim3::as_position() const { return fmt::format("({},{},{})", x, y, z); }

void require_within(const Gpu& gpu, std::uint64_t wanted, std::uint64_t limit, std::string_view what,
                    std::string_view key) {
  if (wanted <= limit) return;
  throw Error(Status::refused, {},
              fmt::format("the launch does not fit {}: it needs {} {}, and the limit is {} ({})", gpu.name, wanted,
                          what, limit, key));
}

unsigned most_registers(const Gpu& gpu, Dim3 block, unsigned blocks) {
  const auto warps = static_cast<unsigned>(
      divide_up(std::clamp<std::uint64_t>(block.volume(), 1, gpu.limits.threads_per_block), gpu.warp_size));
  unsigned per_thread = gpu.limits.registers_per_thread;
  for (; per_thread > 1; --per_thread) {
    const std::uint64_t registers = registers_per_block(gpu, warps, per_thread);
    if (registers * blocks <= usable_registers(gpu, registers, warps)) break;
  }
  return per_thread;
}

unsigned register_limit(const Gpu& gpu, const Kernel& kernel) {
  const unsigned chips = gpu.limits.registers_per_thread;
  const unsigned flag = gpu.compiler.max_registers != 0 ? gpu.compiler.max_registers : chips;
  if (!kernel.launch_bound) return std::clamp(kernel.register_limit.value_or(flag), 1U, chips);
  const Dim3 block = {
      static_cast<unsigned>(std::min<std::uint64_t>(*kernel.launch_bound, gpu.limits.threads_per_block))};
  // As ptxas does, this ignores a number of blocks that the SM could never hold.
  const unsigned blocks = kernel.min_blocks.value_or(1);
  const bool can_hold = blocks <= gpu.sm.max_blocks && blocks * block.x <= gpu.sm.max_threads;
  return std::clamp(kernel.register_limit.value_or(chips), 1U, most_registers(gpu, block, can_hold ? blocks : 1));
}

StorageSplit storage_split(const Gpu& gpu, std::uint64_t per_block, unsigned blocks) {
  const L1Config& l1 = gpu.l1;
  const unsigned full = gpu.shared.size;
  const auto keeping = [&](unsigned shared) { return StorageSplit{shared, l1.cache.size + full - shared}; };
  if (l1.split_step == 0 || l1.split == CacheSplit::prefer_shared || full == 0) return keeping(full);
  if (l1.split == CacheSplit::by_need) return keeping(shared_by_steps(gpu, per_block * blocks));
  const std::uint64_t asked = l1.split == CacheSplit::carveout ? std::uint64_t{full} * l1.carveout / 100 : 0;
  const std::uint64_t wanted = std::max<std::uint64_t>({asked, per_block, 1});
  if (l1.shared_sizes.front() == 0) return keeping(shared_by_steps(gpu, wanted));
  const auto listed = std::ranges::find_if(l1.shared_sizes, [&](unsigned size) { return size >= wanted; });
  return keeping(listed != l1.shared_sizes.end() ? std::min(*listed, full) : full);
}

Occupancy occupancy_of(const Gpu& gpu, const BlockNeeds& needs) {
  const Limits& limits = gpu.limits;
  if (needs.size.volume() == 0) throw InputError("a block needs at least one thread");
  require_within(gpu, needs.size.volume(), limits.threads_per_block, "threads a block", "limits.threads_per_block");
  require_within(gpu, needs.size.x, limits.block_x, "threads along x", "limits.block_x");
  require_within(gpu, needs.size.y, limits.block_y, "threads along y", "limits.block_y");
  require_within(gpu, needs.size.z, limits.block_z, "threads along z", "limits.block_z");
  require_within(gpu, needs.registers_per_thread, limits.registers_per_thread, "registers a thread",
                 "limits.registers_per_thread");

  const auto warps = static_cast<unsigned>(divide_up(needs.size.volume(), gpu.warp_size));
  const unsigned warp_slots = std::min(gpu.sm.max_warps, gpu.sm.max_threads / gpu.warp_size);
  const std::uint64_t registers = registers_per_block(gpu, warps, needs.registers_per_thread);
  const std::uint64_t usable = usable_registers(gpu, registers, warps);
  const std::uint64_t shared = round_up(needs.shared_bytes, gpu.shared.granule);
  require_within(gpu, warps, warp_slots, "warps a block",
                 warp_slots == gpu.sm.max_warps ? "sm.max_warps" : "sm.max_threads");
  require_within(gpu, registers, usable, "registers a block", "sm.registers");
  require_within(gpu, shared, gpu.shared.size, "bytes of shared memory a block", "shared.size");

  const unsigned capacity = gpu.l1.split == CacheSplit::by_need ? gpu.shared.size : storage_split(gpu, shared).shared;
  Occupancy occupancy{
      needs, {{{gpu.sm.max_blocks, 1}, {warp_slots, warps}, {usable, registers}, {capacity, shared}}}, warps};
  const auto tightest = std::ranges::min_element(occupancy.resources, {}, &Occupancy::Resource::blocks);
  occupancy.blocks_per_sm = static_cast<unsigned>(tightest->blocks());
  occupancy.limiter = static_cast<Limiter>(tightest - occupancy.resources.begin());
  occupancy.l1_bytes = storage_split(gpu, shared, occupancy.blocks_per_sm).l1;
  return occupancy;
}

}  // namespace halfwarp
