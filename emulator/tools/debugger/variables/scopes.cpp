#include "emulator/tools/debugger/variables/scopes.hpp"

namespace halfwarp::debug {

bool marks_line(const Kernel& kernel, unsigned pc) {
  const Instruction& instruction = kernel.code[pc];
  return kernel.source_variables && instruction.opcode == Opcode::mov &&
         kernel.source_variables->line_register == instruction.results.front().value;
}

void WarpScopes::note_issue(const Kernel& kernel, unsigned pc, LaneMask lanes, Cycle cycle) {
  const Instruction& instruction = kernel.code[pc];
  if (!kernel.source_variables || instruction.opcode != Opcode::mov) return;
  const std::uint64_t written = instruction.results.front().value;
  for (const SourceVariable& variable : kernel.source_variables->all) {
    const bool is_assignment = variable.value_register == written;
    if (!is_assignment && variable.scope_register != written) continue;
    Life& life = lives_[&variable];
    const bool stays = is_assignment || instruction.sources.front().value != 0;
    if (stays && (lanes & ~life.in_scope) != 0) life.entered = cycle;
    life.in_scope = stays ? life.in_scope | lanes : life.in_scope & ~lanes;
    life.assigned = is_assignment ? life.assigned | lanes : life.assigned & ~lanes;
  }
}

WarpScopes::Life WarpScopes::life_of(const SourceVariable& variable) const {
  const auto found = lives_.find(&variable);
  return found == lives_.end() ? Life{} : found->second;
}

}  // namespace halfwarp::debug
