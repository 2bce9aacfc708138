// Shared or constant loads of neighbouring words become one vector load, where the address is known to be aligned.
//
//   shl i, row, 6;  ld a, tile[i];  ld b, tile[i + 4]      ->      shl i, row, 6;  ld.v2 {a, b}, tile[i]
#include <algorithm>

#include "emulator/compile/analysis/known_bits.hpp"
#include "emulator/compile/analysis/motion.hpp"
#include "emulator/compile/analysis/uniformity.hpp"
#include "emulator/compile/passes.hpp"
#include "isa/liveness.hpp"
#include "isa/rewrite.hpp"

namespace halfwarp {
namespace {

constexpr unsigned kWidestConstant = 8;
constexpr unsigned kFurthestMerge = 100;

bool is_plain_load(const Instruction& load) {
  return load.opcode == Opcode::ld && (load.space == Space::shared || load.space == Space::constant) &&
         size_of(load.type) >= 4 && load.vector_length == 1 && load.address.scale == 1 && !load.guard &&
         !load.flags.contains(Suffix::is_volatile);
}

/// Merges the loads of the aligned run of `length` words around the one at `pc`, if all follow before `end`.
bool merge(Kernel& kernel, unsigned pc, unsigned end, unsigned length, unsigned misalignment) {
  const Instruction& first = kernel.code[pc];
  Address start = first.address;
  const std::int64_t size = size_of(first.type);
  start.offset -= misalignment;
  std::vector<std::optional<unsigned>> members(length);
  for (unsigned at = pc; at < end && std::find(members.begin(), members.end(), std::nullopt) != members.end(); ++at) {
    const Instruction& next = kernel.code[at];
    const std::int64_t offset = next.address.offset - start.offset;
    if (is_plain_load(next) && next.space == first.space && size_of(next.type) == size &&
        next.address.base == start.base && next.address.index == start.index && offset >= 0 && offset % size == 0 &&
        offset < size * length && kernel.type_of(next.results[0]) == kernel.type_of(first.results[0]) &&
        std::none_of(&first, &next, [&](const Instruction& passed) { return names(passed, next.results[0]); })) {
      members[static_cast<std::size_t>(offset / size)] = at;
    }
    if (!commutes(next, first)) return false;
  }
  Instruction merged = first;
  merged.type = kernel.type_of(first.results[0]);
  merged.address = start;
  merged.vector_length = length;
  merged.results.clear();
  for (const std::optional<unsigned>& member : members) {
    if (!member) return false;
    merged.results.push_back(kernel.code[*member].results[0]);
  }
  for (const std::optional<unsigned>& member : members) kernel.code[member.value_or(pc)] = {};
  kernel.code[pc] = merged;
  return true;
}

}  // namespace

void merge_loads(Kernel& kernel, const Gpu& gpu) {
  if (!gpu.compiler.merges_loads || std::ranges::none_of(kernel.code, is_plain_load)) return;
  const Remainders remainders(kernel);
  const std::vector<bool> varies = depends_on_lane(kernel);
  const auto becomes_operand = [&](const Instruction& load) {
    const auto differs = [&](const Operand& part) { return part.is_register() && varies[part.value]; };
    return load.space == Space::constant && !differs(load.address.base) && !differs(load.address.index);
  };
  const std::vector<unsigned> starts = block_starts(kernel);
  for (unsigned pc = 0; pc < kernel.code.size(); ++pc) {
    if (!is_plain_load(kernel.code[pc]) || becomes_operand(kernel.code[pc])) continue;
    const unsigned end = std::min(*std::ranges::upper_bound(starts, pc), pc + kFurthestMerge);
    const unsigned size = size_of(kernel.code[pc].type);
    for (unsigned length = (kernel.code[pc].space == Space::shared ? kWidestAccess : kWidestConstant) / size;
         length > 1; length /= 2) {
      const std::optional<unsigned> misalignment = remainders.of(kernel.code[pc].address, length * size);
      if (misalignment && merge(kernel, pc, end, length, *misalignment)) break;
    }
  }
  remove_nops(kernel);
}

}  // namespace halfwarp
