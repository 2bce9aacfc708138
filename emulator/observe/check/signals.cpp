#include "emulator/observe/check/signals.hpp"

#include <algorithm>

#include "isa/control_flow.hpp"

namespace halfwarp {
namespace {

/// Whether it sees what other blocks have written, and no copy that L1 has kept.
bool is_fresh_load(const Instruction& instruction) {
  return instruction.opcode == Opcode::ld &&
         (instruction.flags.contains(Suffix::is_volatile) || instruction.flags.contains(Suffix::past_l1));
}

/// For each instruction, whether its result goes into any of these operands without passing through memory.
std::vector<bool> feeds(const Kernel& kernel, std::vector<Operand> open) {
  std::vector<std::vector<unsigned>> writers(kernel.registers.size());
  for (unsigned pc = 0; pc < kernel.code.size(); ++pc) {
    for (const Operand& result : kernel.code[pc].results) writers[result.value].push_back(pc);
  }
  std::vector<bool> does(kernel.code.size());
  while (!open.empty()) {
    const Operand operand = open.back();
    open.pop_back();
    if (!operand.is_register()) continue;
    for (const unsigned pc : writers[operand.value]) {
      does[pc] = true;
      if (!kernel.code[pc].is_access()) std::ranges::copy(kernel.code[pc].sources, std::back_inserter(open));
    }
    writers[operand.value].clear();
  }
  return does;
}

}  // namespace

std::vector<bool> find_signal_readers(const Kernel& kernel) {
  const std::vector<Instruction>& code = kernel.code;
  std::vector<bool> is_reader(code.size());
  const auto may_be = [](const Instruction& each) { return each.opcode == Opcode::atom || is_fresh_load(each); };
  if (std::ranges::none_of(code, may_be)) return is_reader;

  const ControlFlow flow(code);
  std::vector<Operand> guards;
  std::vector<Operand> loop_tests;
  std::vector<Operand> told;  // to the rest of the block
  for (unsigned pc = 0; pc < code.size(); ++pc) {
    const Instruction& each = code[pc];
    guards.push_back(each.guard);
    if (flow.is_loop_test(each, pc)) loop_tests.push_back(each.guard);
    if (each.opcode == Opcode::bar || (each.opcode == Opcode::st && each.space != Space::global))
      std::ranges::copy(each.sources, std::back_inserter(told));
  }
  const std::vector<bool> decides = feeds(kernel, guards);
  const std::vector<bool> ends_loop = feeds(kernel, loop_tests);
  const std::vector<bool> is_told = feeds(kernel, told);
  for (unsigned pc = 0; pc < code.size(); ++pc) {
    if (code[pc].opcode == Opcode::atom) is_reader[pc] = decides[pc] || is_told[pc];
    if (!is_fresh_load(code[pc]) || !flow.loop_of(pc)) continue;
    const bool is_volatile = code[pc].flags.contains(Suffix::is_volatile);
    is_reader[pc] = ends_loop[pc] || (is_volatile && is_told[pc] && code[pc].space == Space::global);
  }
  return is_reader;
}

}  // namespace halfwarp
