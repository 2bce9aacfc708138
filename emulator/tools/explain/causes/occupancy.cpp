// Registers, shared memory or the limit on blocks keep an SM from filling its warp slots.
#include <fmt/core.h>

#include <algorithm>

#include "emulator/report/gpu_text.hpp"
#include "emulator/support/text.hpp"
#include "emulator/tools/explain/causes/causes.hpp"

namespace halfwarp::causes {
namespace {

std::string remedy_for(const Case& seen, Limiter limiter) {
  const Occupancy& occupancy = seen.result.occupancy;
  const auto wanted = occupancy.blocks_per_sm + 1;
  if (limiter == Limiter::blocks) {
    return fmt::format(
        "Use larger blocks: an SM holds only {}, so each needs {} threads to fill it.", seen.gpu.sm.max_blocks,
        divide_up(occupancy.resource(Limiter::warps).capacity, seen.gpu.sm.max_blocks) * seen.gpu.warp_size);
  }
  if (limiter == Limiter::shared) {
    const std::uint64_t granule = seen.gpu.shared.granule;
    return fmt::format("Use less shared memory: a block takes {} bytes, and {} fit if it takes {}.",
                       occupancy.needs.shared_bytes, wanted,
                       occupancy.resource(Limiter::shared).capacity / wanted / granule * granule);
  }
  BlockNeeds needs = occupancy.needs;
  while (needs.registers_per_thread > 0 && occupancy_of(seen.gpu, needs).resource(Limiter::registers).blocks() < wanted)
    --needs.registers_per_thread;
  return fmt::format(
      "Use fewer registers: a thread takes {}, and there are enough for {} blocks if it takes {}. The gain is less if "
      "that makes it spill.",
      occupancy.needs.registers_per_thread, wanted, needs.registers_per_thread);
}

/// If several limits tie, lifting one of them gains nothing.
std::string occupancy_remedy(const Case& seen) {
  const Occupancy& occupancy = seen.result.occupancy;
  std::vector<std::string> remedies;
  for (const Limiter limiter : {Limiter::blocks, Limiter::registers, Limiter::shared}) {
    if (occupancy.resource(limiter).blocks() == occupancy.blocks_per_sm) remedies.push_back(remedy_for(seen, limiter));
  }
  return join(remedies, " ") + (remedies.size() > 1 ? " These limits tie, so each of the changes is needed." : "");
}

}  // namespace

Suspects occupancy(const Case& seen) {
  const Occupancy& held = seen.result.occupancy;
  if (seen.blocks() <= seen.room() || held.blocks_per_sm == held.resource(Limiter::warps).blocks()) return {};
  return {{.finding = {.evidence = {fmt::format("An SM holds {} of its {} warps, limited by {}.", held.warps_per_sm(),
                                                held.resource(Limiter::warps).capacity, limiters_text(held))},
                       .remedy = occupancy_remedy(seen)},
           .cure = spare(Problem::occupancy),
           .symptom_of = {"small_blocks"}}};
}

}  // namespace halfwarp::causes
