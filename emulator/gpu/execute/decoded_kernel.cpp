#include "emulator/gpu/execute/decoded_kernel.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "emulator/gpu/execute/narrow/narrow_arithmetic.hpp"
#include "emulator/gpu/execute/threads/warp_functions.hpp"
#include "isa/mnemonic.hpp"

namespace halfwarp {
namespace {

/// Places a row of this type at the end of a store, and returns its offset.
unsigned append_row(unsigned& store_bytes, Type type) {
  const bool is_predicate = type == Type::pred;
  const auto offset =
      static_cast<unsigned>(is_predicate ? store_bytes : round_up(store_bytes, RegisterFile::kAlignment));
  store_bytes = offset + (is_predicate ? unsigned{sizeof(LaneMask)} : register_size(type) * kMaxWarpSize);
  return offset;
}

/// Whether the executor runs it by other means than a LaneFunction.
bool needs_no_function(Opcode opcode) {
  using enum Opcode;
  constexpr std::array kOpcodes = {mma,   ld,  st,   atom, red,  tex, ldmatrix, stmatrix, ldasync, stasync, async,
                                   fence, bra, call, ret,  exit, bar, print,    trap,     nop,     malloc,  free};
  return std::ranges::count(kOpcodes, opcode) != 0;
}

}  // namespace

DecodedKernel::DecodedKernel(const Gpu& gpu, const Launch& launch, const LaneFunctions& functions)
    : gpu_(gpu), launch_(launch), register_offsets_(launch.kernel->registers.size()) {
  const Kernel& kernel = *launch.kernel;
  for (const bool predicates : {true, false}) {
    for (std::size_t i = 0; i < kernel.registers.size(); ++i) {
      const Type type = kernel.registers[i].type;
      if ((type == Type::pred) == predicates) register_offsets_[i] = append_row(warp_row_bytes_, type);
    }
  }
  uniform(0, Type::u64);  // a RowPlace that is left alone reads zeros
  code_.reserve(kernel.code.size());
  for (const Instruction& instruction : kernel.code) {
    const DecodedInstruction& decoded = code_.emplace_back(decode(instruction, functions));
    if (decoded.function == nullptr && !needs_no_function(instruction.opcode)) {
      throw InputError(
          kernel.lines.at(code_.size() - 1).location(),
          fmt::format("halfwarp cannot run '{}': it has no meaning in semantics.hpp", mnemonic_of(instruction)));
    }
  }
}

DecodedInstruction DecodedKernel::decode(const Instruction& instruction, const LaneFunctions& functions) {
  DecodedInstruction decoded;
  decoded.function = instruction.opcode <= Opcode::lib ? functions.arithmetic(instruction) : nullptr;
  decoded.is_supported = !gpu_.lack_for(instruction);
  decoded.flushes = instruction.flags.contains(Suffix::ftz);
  if (instruction.guard) decoded.guard = place_of(instruction.guard, Type::pred);
  decoded.is_guarded = static_cast<bool>(instruction.guard);
  decoded.guard_flip = instruction.guard_negated ? ~LaneMask{0} : 0;
  Tuples* tuples = instruction.needs_whole_warp() || instruction.is_half_of_copy() ? &tuples_[code_.size()] : nullptr;
  for (std::size_t i = 0; i < instruction.results.size(); ++i)
    (tuples != nullptr ? tuples->results.emplace_back() : decoded.results.at(i)) =
        register_offsets_.at(instruction.results[i].value);
  for (std::size_t i = 0; i < instruction.sources.size(); ++i) {
    (tuples != nullptr ? tuples->sources.emplace_back() : decoded.sources.at(i)) =
        place_of(instruction.sources[i], instruction.type_of(instruction.source_role(i)));
  }
  if (tuples != nullptr && instruction.is_access())
    stage(decoded, instruction.moves_matrices() ? matrix_rows_ : copy_rows_);
  decoded.syncs = instruction.syncs();
  if (instruction.opcode == Opcode::setp && instruction.sources.size() == 3 &&
      !instruction.flags.contains(Suffix::either))
    decoded.sources[3] = uniform(1, Type::pred);
  decoded.is_match = instruction.opcode == Opcode::match;
  if (const LaneFunction function = warp_function(instruction)) {
    decoded.function = function;
    if (instruction.opcode != Opcode::shfl) decoded.sources[kModeSource] = uniform(instruction.mode, Type::u32);
  } else if (instruction.computes_narrow_floats()) {
    decoded.sources[kModeSource] = uniform(narrow_form(instruction), Type::u64);
    decoded.flushes = false;
  } else if (instruction.rounding != Rounding::nearest) {
    decoded.sources[kModeSource] = uniform(static_cast<unsigned>(instruction.rounding), Type::u32);
  }
  for_each_input(instruction, [&](const Operand& input) { decoded.reads_changing |= input.is_changing(); });
  if (instruction.timing_class() == TimingClass::divide)
    decoded.divisor_size = static_cast<std::uint8_t>(size_of(instruction.type));
  decoded.is_access =
      (instruction.is_access() && instruction.opcode != Opcode::tex) || instruction.has_memory_operand();
  if (instruction.has_memory_operand()) decoded.results[kOperandResult] = operand_row();
  decoded.base = place_of(instruction.address.base, Type::u64);
  decoded.index = place_of(instruction.address.index, launch_.kernel->type_of(instruction.address.index));
  return decoded;
}

RowPlace DecodedKernel::place_of(const Operand& operand, Type type) {
  switch (operand.kind) {
    case Operand::Kind::reg: return {register_offsets_.at(operand.value), false};
    case Operand::Kind::parameter: return uniform(launch_.arguments.at(operand.value), type);
    case Operand::Kind::shared_array:
    case Operand::Kind::local_array: return uniform(launch_.kernel->array(operand).offset, type);
    case Operand::Kind::variable: return uniform(launch_.variable_addresses.at(operand.value), type);
    case Operand::Kind::special: return place_of(static_cast<Special>(operand.value), type);
    case Operand::Kind::immediate: return uniform(operand.value, type);
    case Operand::Kind::memory: return {operand_row(), false};
    case Operand::Kind::none: break;
  }
  return {};
}

RowPlace DecodedKernel::place_of(Special special, Type type) {
  switch (special) {
    case Special::ntid_x: return uniform(launch_.block.x, type);
    case Special::ntid_y: return uniform(launch_.block.y, type);
    case Special::ntid_z: return uniform(launch_.block.z, type);
    case Special::nctaid_x: return uniform(launch_.grid.x, type);
    case Special::nctaid_y: return uniform(launch_.grid.y, type);
    case Special::nctaid_z: return uniform(launch_.grid.z, type);
    case Special::nsmid: return uniform(gpu_.sm_count(), type);
    case Special::dynamic_smem_size: return uniform(launch_.dynamic_shared_bytes, type);
    case Special::cooperative: return uniform(launch_.is_cooperative ? 1 : 0, type);
    case Special::warpsize: return uniform(gpu_.warp_size, type);
    default: break;
  }
  const auto known = std::ranges::find(special_rows_, special, &SpecialRow::which);
  if (known != special_rows_.end()) return {known->offset, false};
  special_rows_.push_back({special, append_row(warp_row_bytes_, type)});
  return {special_rows_.back().offset, false};
}

void DecodedKernel::stage(DecodedInstruction& decoded, std::optional<std::array<unsigned, 4>>& rows) {
  if (!rows) std::ranges::generate(rows.emplace(), [&] { return append_row(warp_row_bytes_, Type::u32); });
  decoded.is_staged = true;
  decoded.results = *rows;
  std::ranges::transform(*rows, decoded.sources.begin(), [](unsigned offset) { return RowPlace{offset, false}; });
}

unsigned DecodedKernel::operand_row() {
  if (!operand_row_) operand_row_ = append_row(warp_row_bytes_, Type::u32);
  return *operand_row_;
}

RowPlace DecodedKernel::uniform(std::uint64_t bits, Type type) {
  const auto [entry, is_new] = uniform_offsets_.try_emplace({bits, register_size(type)});
  if (is_new) {
    entry->second = append_row(uniform_row_bytes_, type);
    uniform_rows_.resize(divide_up(uniform_row_bytes_, sizeof(AlignedBytes)));
    fill_row(reinterpret_cast<Row>(uniform_rows_.data()) + entry->second, type, bits);
  }
  return {entry->second, true};
}

}  // namespace halfwarp
