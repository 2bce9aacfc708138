#include "emulator/observe/check/value_check.hpp"

#include <fmt/core.h>

#include "emulator/observe/check/library_code.hpp"

namespace halfwarp {

void ValueCheck::start_block() {
  const Kernel& kernel = *context_.launch.kernel;
  std::vector<Garbage> unwritten(kernel.registers.size());
  for (unsigned reg = 0; reg < unwritten.size(); ++reg)
    unwritten[reg] = {reg == kernel.stack_pointer ? 0 : ~LaneMask{0}, kNotRead, reg};
  registers_.assign(context_.warps(), unwritten);
  is_local_written_.assign(round_up(kernel.local_bytes, kWidestAccess) * context_.warps() * context_.gpu.warp_size,
                           false);
}

ValueCheck::Garbage ValueCheck::in(const IssueEvent& event, const Operand& operand) const {
  if (!operand.is_register()) return {};
  Garbage garbage = registers_[event.warp.warp][operand.value];
  garbage.lanes &= event.path;
  if (garbage.read_at == kNotRead) garbage.read_at = event.pc;
  return garbage;
}

/// Values are not seen here, so garbage that a good operand might mask counts as masked.
ValueCheck::Garbage ValueCheck::in_result(const IssueEvent& event, const Instruction& instruction) const {
  const bool can_mask = instruction.opcode == Opcode::selp || instruction.opcode == Opcode::bit_or ||
                        (instruction.type == Type::pred && instruction.opcode == Opcode::bit_and);
  Garbage all;
  for (std::size_t i = 0; i < instruction.sources.size(); ++i) {
    Garbage own = in(event, instruction.sources[i]);
    if (can_mask && i < 2) own.lanes &= in(event, instruction.sources[1 - i]).lanes;
    if (own.lanes != 0) all = {all.lanes | own.lanes, own.read_at, own.reg};
  }
  return all;
}

ValueCheck::Garbage ValueCheck::move_local(const IssueEvent& event, const Instruction& instruction, unsigned element) {
  const WarpAccess& access = *event.access;
  const unsigned size = size_of(instruction.type);
  const LaneMask stored = access.is_store ? in(event, instruction.sources[element]).lanes : 0;
  Garbage loaded = {0, event.pc, kFromLocal};
  for (const unsigned lane : Members(access.lanes)) {
    const std::size_t first = context_.local_index(access, lane) + std::size_t{element} * size;
    bool is_written = false;  // any of it: the rest may be a structure's padding
    for (std::size_t at = first; at < first + size; ++at) {
      if (access.is_store) is_local_written_[at] = (stored & bit(lane)) == 0;
      is_written = is_written || is_local_written_[at];
    }
    loaded.lanes |= static_cast<LaneMask>(!is_written) << lane;
  }
  return loaded;
}

void ValueCheck::use(const IssueEvent& event, const Operand& operand, LaneMask lanes, const char* action) {
  const Garbage garbage = in(event, operand);
  if ((garbage.lanes & lanes) == 0) return;
  const Sighting user = context_.sighting(event, lowest(garbage.lanes & lanes));
  const Kernel& kernel = *context_.launch.kernel;
  const bool is_local = garbage.reg == kFromLocal;
  context_.log.add(is_local ? DefectKind::uninitialised_local : DefectKind::uninitialised_register,
                   {garbage.read_at, user.block, user.thread}, user, count(garbage.lanes & lanes), [&] {
                     const std::string what = is_local              ? "a private array or variable"
                                              : kernel.is_lowered() ? "a variable"
                                                                    : "register " + kernel.registers[garbage.reg].name;
                     return DefectLog::Words{what + " is read before anything writes it", "reads it", action};
                   });
}

void ValueCheck::use_in_access(const IssueEvent& event, const Instruction& instruction) {
  for (const Operand& part : {instruction.address.base, instruction.address.index})
    use(event, part, event.access->is_matrix ? event.access->lanes : event.lanes, "makes an address of it");
  if (!instruction.is_access() || event.access->space == Space::local) return;
  if (event.access->space == Space::shared && is_library_code(*context_.launch.kernel, event.pc)) return;
  // A vector of three is stored as one of four.
  const bool has_padding =
      instruction.opcode == Opcode::st && instruction.vector_length == 4 && context_.launch.kernel->is_lowered();
  for (const Operand& source : std::span(instruction.sources).first(instruction.sources.size() - (has_padding ? 1 : 0)))
    use(event, source, event.lanes, instruction.opcode == Opcode::tex ? "makes an address of it" : "stores it");
}

void ValueCheck::on_issue(const IssueEvent& event) {
  const Instruction& instruction = context_.instruction(event.pc);
  use(event, instruction.guard, event.path, "takes a decision on it");
  if (event.lanes == 0) return;
  if (event.zero_divisors != 0) {
    context_.log.add(DefectKind::division_by_zero, context_.sighting(event, lowest(event.zero_divisors)), {},
                     count(event.zero_divisors), [] {
                       return DefectLog::Words{"integer division by zero", "divides"};
                     });
  }
  const bool is_local = event.access != nullptr && event.access->space == Space::local;
  if (event.access != nullptr) use_in_access(event, instruction);
  Garbage made = instruction.opcode <= Opcode::lib || instruction.opcode == Opcode::mma ? in_result(event, instruction)
                                                                                        : Garbage{};
  for (unsigned element = 0; element < instruction.length_of(Role::result); ++element) {
    if (is_local) made = move_local(event, instruction, element);
    if (element >= instruction.results.size()) continue;
    Garbage& result = registers_[event.warp.warp][instruction.results[element].value];
    const LaneMask lanes = (result.lanes & ~event.lanes) | (made.lanes & event.lanes);
    if ((made.lanes & event.lanes) != 0) result = made;
    result.lanes = lanes;
  }
}

}  // namespace halfwarp
