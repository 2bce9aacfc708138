#include "emulator/compile/compile.hpp"

#include <algorithm>

#include "emulator/compile/analysis/register_pressure.hpp"
#include "emulator/compile/passes.hpp"
#include "emulator/gpu/machine/occupancy.hpp"

namespace halfwarp {
namespace {

constexpr unsigned kMostWasted = 3;

/// Each of these passes leaves work for the others.
void remove_work(Kernel& kernel) {
  constexpr int kMostRounds = 4;
  split_registers(kernel);
  drop_extensions(kernel);
  for (int round = 0; round < kMostRounds; ++round) {
    const std::size_t before = kernel.code.size();
    propagate_copies(kernel);
    fuse_scaled_indices(kernel);
    combine_constants(kernel);
    reuse_values(kernel);
    fold_addresses(kernel);
    reuse_loads(kernel);
    remove_dead_code(kernel);
    narrow_integers(kernel);
    coalesce_moves(kernel);
    if (round > 0 && kernel.code.size() == before) break;
  }
}

void shape_branches(Kernel& kernel, const Gpu& gpu) {
  lay_out_blocks(kernel);
  aggregate_atomics(kernel, gpu);
  predicate_branches(kernel, gpu);
  unroll_loops(kernel, gpu);
  branch_to_exits(kernel);
  scale_denormals(kernel, gpu);
}

void choose_instructions(Kernel& kernel, const Gpu& gpu) {
  split_registers(kernel);
  cheapen_multiplies(kernel, gpu);
  merge_loads(kernel, gpu);
  fuse_conditions(kernel);
  fuse_arithmetic(kernel, gpu);
  remove_dead_code(kernel);
  narrow_addresses(kernel, gpu);
  fold_operands(kernel, gpu);
}

unsigned registers_needed(const Kernel& kernel, const Gpu& gpu) {
  return std::ranges::max(register_pressure(kernel, gpu));
}

/// Registers cost nothing until one block fewer fits on an SM, so a kernel gets all of them up to such a step.
unsigned register_budget(const Kernel& kernel, const Gpu& gpu, unsigned needed) {
  if (needed <= gpu.compiler.register_budget || gpu.compiler.register_headroom == 0)
    return std::max(needed, gpu.compiler.register_budget);
  const unsigned wanted = needed + gpu.compiler.register_headroom;
  const unsigned usual_block = std::max(gpu.warp_size * gpu.sm.register_files, gpu.sm.max_threads / gpu.sm.max_blocks);
  const auto threads =
      static_cast<unsigned>(std::min<std::uint64_t>(kernel.launch_bound.value_or(usual_block), UINT32_MAX));
  for (unsigned blocks = gpu.sm.max_blocks; blocks > 0; --blocks) {
    if (const unsigned step = most_registers(gpu, {threads}, blocks); step >= wanted) return step;
  }
  return wanted;
}

/// Returns how many registers a thread takes.
unsigned order_instructions(Kernel& kernel, const Gpu& gpu) {
  shorten_lives(kernel, gpu);
  const unsigned limit = register_limit(gpu, kernel);
  unsigned needed = registers_needed(kernel, gpu);
  if (needed > limit) {
    spill_registers(kernel, gpu, limit);
    needed = registers_needed(kernel, gpu);
  }
  const unsigned budget = std::min(register_budget(kernel, gpu, needed), limit);
  schedule_instructions(kernel, gpu, budget);
  // An allocator that has room does not pack tightly. On an H100 it takes three or four more than it must.
  const unsigned packed = registers_needed(kernel, gpu);
  return std::min(packed + std::min(packed / 3, kMostWasted) + 1, std::max(budget, needed));
}

}  // namespace

void compile(Kernel& kernel, const Gpu& gpu, bool optimise) {
  if (!kernel.is_lowered() || kernel.refusal || kernel.estimated_registers) return;
  demote_doubles(kernel, gpu);
  fuse_halves(kernel);
  trace_arrays(kernel);
  // Nothing reads the registers that keep a source's variables, so the passes would remove them.
  if (optimise && !kernel.source_variables) {
    remove_work(kernel);
    shape_branches(kernel, gpu);
    remove_work(kernel);
    choose_instructions(kernel, gpu);
    kernel.estimated_registers = order_instructions(kernel, gpu);
    share_registers(kernel);
  } else {
    kernel.estimated_registers = registers_needed(kernel, gpu);
  }
  for (Instruction& instruction : kernel.code) instruction.keeps_loop_rolled = instruction.discards_old_value = false;
}

}  // namespace halfwarp
