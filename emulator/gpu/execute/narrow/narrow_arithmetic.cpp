#include "emulator/gpu/execute/narrow/narrow_arithmetic.hpp"

#include "emulator/gpu/execute/narrow/narrow_operation.hpp"
#include "emulator/gpu/execute/threads/warp_functions.hpp"

namespace halfwarp {
namespace {

bool compare_values(Comparison comparison, double a, double b) {
  // For each comparison, a bit for each of: unordered, greater, equal and less.
  constexpr std::array<unsigned, kComparisonNames.size()> kHolds = {
      0b0010, 0b1101, 0b0001, 0b0011, 0b0100, 0b0110, 0b1010, 0b0101, 0b1001, 0b1011, 0b1100, 0b1110, 0b0111, 0b1000};
  const unsigned relation = a < b ? 0 : a == b ? 1 : a > b ? 2 : 3;
  return (kHolds.at(static_cast<std::size_t>(comparison)) >> relation & 1U) != 0;
}

/// A third source is a predicate, or else zeros, which `narrow_form` has joined by `or`.
void compare_narrow(const NarrowForm& form, Row result, const SourceRows& sources, LaneMask lanes) {
  const NarrowOperation operation(form);
  LaneMask holds = 0;
  for (const unsigned lane : Members(lanes)) {
    const auto value = [&](std::size_t i) { return operation.read(read_lane<std::uint32_t>(sources.at(i), lane), 0); };
    holds |= compare_values(static_cast<Comparison>(form.mode), value(0), value(1)) ? kLaneBits[lane] : 0;
  }
  const LaneMask other = read_predicate(sources[2]);
  write_predicate(result, form.flags.contains(Suffix::either) ? holds | other : holds & other, lanes);
}

[[gnu::flatten]] void run_narrow(Row result, const SourceRows& sources, LaneMask lanes) {
  const auto form = std::bit_cast<NarrowForm>(read_lane<std::uint64_t>(sources[kModeSource], 0));
  if (form.opcode == Opcode::setp) return compare_narrow(form, result, sources, lanes);
  const NarrowOperation operation(form);
  const bool reads_wide = size_of(form.source_type) == 8;
  for (const unsigned lane : Members(lanes)) {
    const auto word = [&](std::size_t i) { return read_lane<std::uint32_t>(sources[i], lane); };
    const std::uint64_t bits =
        operation.result({reads_wide ? read_lane<std::uint64_t>(sources[0], lane) : word(0), word(1), word(2)});
    form.type == Type::f64 ? write_lane(result, lane, bits)
                           : write_lane(result, lane, static_cast<std::uint32_t>(bits));
  }
}

}  // namespace

LaneFunction narrow_function() { return run_narrow; }

std::uint64_t narrow_form(const Instruction& instruction) {
  const bool compares = instruction.opcode == Opcode::setp;
  NarrowForm form = {instruction.opcode, instruction.type,
                     instruction.source_type != Type::none ? instruction.source_type : instruction.type,
                     compares ? instruction.mode : static_cast<std::uint8_t>(instruction.rounding), instruction.flags};
  if (compares && instruction.sources.size() == 2) form.flags.insert(Suffix::either);
  return std::bit_cast<std::uint64_t>(form);
}

std::uint32_t narrow_atomic(Atomic mode, Type type, std::uint32_t old, std::uint32_t value) {
  const Opcode opcode = mode == Atomic::add ? Opcode::add : mode == Atomic::min ? Opcode::min : Opcode::max;
  return static_cast<std::uint32_t>(NarrowOperation({opcode, type, type, 0, {}}).result({old, value, 0}));
}

}  // namespace halfwarp
