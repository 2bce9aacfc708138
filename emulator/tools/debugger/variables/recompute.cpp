#include "emulator/tools/debugger/variables/recompute.hpp"

#include <algorithm>
#include <set>

namespace halfwarp::debug {
namespace {

/// The other kernel may round floats otherwise, and lay out its memory otherwise.
bool is_same_in_any_build(const Instruction& instruction) {
  bool is_same = instruction.is_arithmetic() && !instruction.guard && !kFloatTypes.contains(instruction.type) &&
                 !kFloatTypes.contains(instruction.source_type);
  for_each_input(instruction, [&](const Operand& input) {
    const bool is_position =
        input.kind == Operand::Kind::special && static_cast<Special>(input.value) <= Special::laneid;
    is_same = is_same && (is_position || input.is_register() || input.is_immediate() ||
                          input.kind == Operand::Kind::parameter || input == Operand::special(Special::warpsize));
  });
  return is_same;
}

/// The instructions that the register's value comes from, in their order. None unless each runs once, before its users.
std::set<unsigned> slice_for(const Kernel& kernel, unsigned reg) {
  std::multimap<std::uint64_t, unsigned> writers;
  for (unsigned pc = 0; pc < kernel.code.size(); ++pc) {
    for (const Operand& result : kernel.code[pc].results) writers.emplace(result.value, pc);
  }
  std::set<unsigned> slice;
  std::vector<std::pair<std::uint64_t, std::size_t>> wanted = {{reg, kernel.code.size()}};  // each with its reader
  while (!wanted.empty()) {
    const auto [each, reader] = wanted.back();
    wanted.pop_back();
    if (writers.count(each) != 1) return {};
    const unsigned pc = writers.find(each)->second;
    if (pc >= reader || !is_same_in_any_build(kernel.code[pc])) return {};
    if (!slice.insert(pc).second) continue;
    for_each_input(kernel.code[pc], [&](const Operand& input) {
      if (input.is_register()) wanted.emplace_back(input.value, pc);
    });
  }
  return slice;
}

}  // namespace

LaneBits bits_in_register(const Executor& executor, const Warp& warp, unsigned reg) {
  const Type type = executor.launch().kernel->registers[reg].type;
  const ConstRow row = warp.registers.data() + executor.code().register_offset(reg);
  LaneBits bits{};
  for (unsigned lane = 0; lane < bits.size(); ++lane) {
    bits.at(lane) = type == Type::pred   ? read_predicate(row) >> lane & 1U
                    : size_of(type) == 8 ? read_lane<std::uint64_t>(row, lane)
                                         : read_lane<std::uint32_t>(row, lane);
  }
  return bits;
}

std::optional<Recomputed> recompute(const Replay& replay, const SourceVariable& variable, std::uint64_t block,
                                    unsigned warp) {
  const Kernel& whole = *replay.kernel_with_variables();
  if (!variable.never_changes || !variable.is_outermost || variable.function != whole.symbol ||
      !variable.value_register)
    return std::nullopt;
  const unsigned reg = *variable.value_register;
  const std::set<unsigned> slice = slice_for(whole, reg);
  if (slice.empty()) return std::nullopt;

  Kernel kernel = {.name = whole.name, .parameters = replay.kernel().parameters, .registers = whole.registers};
  for (const unsigned pc : slice) kernel.code.push_back(whole.code[pc]);
  kernel.code.push_back({.opcode = Opcode::exit});
  kernel.lines.resize(kernel.code.size());
  const Launch launch = {&kernel, replay.launch().grid, replay.launch().block, replay.launch().arguments};
  GlobalMemory no_memory;
  Executor executor(replay.gpu(), launch, no_memory);
  RegisterFile registers(divide_up(launch.block.volume(), replay.gpu().warp_size), executor.code().warp_row_bytes());
  Block state;
  executor.start_block(state, block, {}, registers);
  for (std::size_t i = 0; i < slice.size(); ++i) executor.step(state, state.warps[warp], 0);
  const auto decides = [](const Instruction& instruction) { return instruction.is_jump() && instruction.guard; };
  return Recomputed{bits_in_register(executor, state.warps[warp], reg),
                    std::none_of(whole.code.begin(), whole.code.begin() + *slice.rbegin(), decides)};
}

}  // namespace halfwarp::debug
