#include "emulator/device/repeats/launch_key.hpp"

#include <algorithm>
#include <tuple>

namespace halfwarp::repeats {

bool are_alike(const Kernel& first, const Kernel& second) {
  const auto parts = [](const Kernel& kernel) {
    return std::tie(kernel.name, kernel.symbol, kernel.parameters, kernel.shared_arrays, kernel.shared_bytes,
                    kernel.local_arrays, kernel.local_bytes, kernel.code, kernel.lines, kernel.stack_pointer,
                    kernel.stack_limit, kernel.estimated_registers, kernel.launch_bound, kernel.min_blocks,
                    kernel.register_limit, kernel.spilled_bytes, kernel.required_block, kernel.maps_doubles,
                    kernel.wmma_lines);
  };
  // A variable's first values, which may be many, have gone to memory by now.
  const auto declared = [](const DeviceVariable& each) { return std::tie(each.space, each.element, each.count); };
  return parts(first) == parts(second) &&
         std::ranges::equal(first.registers, second.registers, {}, &Variable::type, &Variable::type) &&
         std::ranges::equal(first.variables, second.variables, {}, declared, declared);
}

Key key_of(const Gpu& gpu, const GlobalMemory& memory, const Launch& launch, const RunOptions& options) {
  constexpr std::size_t kUsualLength = 32;
  Key key;
  key.reserve(kUsualLength);
  const auto add = [&](auto... values) { (key.push_back(static_cast<std::uint64_t>(values)), ...); };
  add(launch.grid.x, launch.grid.y, launch.grid.z, launch.block.x, launch.block.y, launch.block.z);
  add(launch.dynamic_shared_bytes, launch.registers_per_thread.has_value(), launch.registers_per_thread.value_or(0));
  add(launch.is_cooperative, gpu.l1.split, gpu.l1.carveout);
  add(launch.kernel->local_bytes != 0 ? memory.bytes_allocated() : 0);  // local memory lies after the buffers
  add(options.functional, options.max_cycles, options.most_work, options.trusts_loops, options.engine,
      options.vector_target, options.jobs, options.samples, options.sample_work, options.warm_l2 != nullptr);
  key.insert(key.end(), launch.variable_addresses.begin(), launch.variable_addresses.end());
  return key;
}

std::uint64_t work_in(const Counters& totals) {
  return totals.warp_instructions + totals.shared.total(&SharedCounters::passes) +
         totals.global.total(&GlobalCounters::transactions) + totals.local.total(&GlobalCounters::transactions);
}

}  // namespace halfwarp::repeats
