// memcpy, memmove and memset. A short one is a row of accesses, and any other is a loop.
#include <algorithm>

#include "isa/llvm/rules/rules.hpp"

namespace halfwarp::llvm {
namespace {

constexpr std::uint64_t kMostUnits = 256;

struct Transfer {
  Pointer to;
  Manner writing;
  std::optional<Pointer> from{};
  Manner reading{};
  Operand fill{};  // the byte to store, if there is no source
  bool may_overlap = false;

  /// The widest unit that suits both addresses, and divides `bytes`.
  Scalar unit_for(std::uint64_t bytes) const {
    const std::uint64_t suits = std::min(writing.at(bytes).alignment, from ? reading.alignment : UINT64_MAX);
    return {8 * static_cast<unsigned>(std::min<std::uint64_t>(suits, 4))};
  }
};

Operand unit_to_store(Writer& out, const Transfer& transfer, const Pointer& from, Scalar unit, std::uint64_t offset) {
  constexpr std::uint64_t kEachByte = 0x0101'0101;
  if (transfer.from) return load_scalar(out, from, unit, transfer.reading.at(offset));
  if (const auto byte = transfer.fill.constant) return literal(unit, *byte * kEachByte);
  return out.resized(out.integer("mul.lo.s", {out.resized(transfer.fill, 32), word(kEachByte)}), unit.bits);
}

/// All is read before any is written, so the two may overlap.
void transfer_in_row(Writer& out, const Transfer& transfer, std::uint64_t bytes) {
  const Pointer from = transfer.from.value_or(transfer.to);
  Operands units;
  for (std::uint64_t offset = 0; offset < bytes; offset += units.back().type.bytes()) {
    const std::uint64_t left = bytes - offset;
    const Scalar unit = transfer.unit_for(left >= 4 ? 4 : left >= 2 ? 2 : 1);
    units.push_back(unit_to_store(out, transfer, from.moved(offset), unit, offset));
  }
  std::uint64_t offset = 0;
  for (const Operand& unit : units) {
    store_scalar(out, transfer.to.moved(offset), unit, transfer.writing.at(offset));
    offset += unit.type.bytes();
  }
}

/// Nothing that the loop computes is used after it, so it can stand within a block.
void transfer_in_loop(Writer& out, const Transfer& transfer, const Operand& bytes, const Operand& goes_down) {
  const Scalar unit = transfer.unit_for(bytes.constant.value_or(1));
  const Operand size = literal(kLong, unit.bytes());
  Pointer to = transfer.to;
  Pointer from = transfer.from.value_or(to);
  to.base = out.in_register(to.base);
  from.base = out.in_register(from.base);
  Operand value = transfer.from ? Operand() : unit_to_store(out, transfer, from, unit, 0);
  const Operand last = out.integer("sub.s", {bytes, size});
  const Operand done = out.new_register(kLong);
  const std::string top = out.new_label();
  const std::string end = out.new_label();
  out.emit("mov.b64", {done, literal(kLong, 0)});
  out.jump_if(out.compare("eq.u", bytes, literal(kLong, 0)), end);
  out.emit_text(top + ':');
  const Operand offset = transfer.may_overlap ? out.select(goes_down, out.integer("sub.s", {last, done}), done) : done;
  for (Pointer* pointer : {&to, &from}) pointer->base = out.integer("add.s", {pointer->base, offset});
  if (transfer.from) value = unit_to_store(out, transfer, from, unit, unit.bytes());
  store_scalar(out, to, value, transfer.writing.at(unit.bytes()));
  out.emit("add.s64", {done, done, size});
  out.jump_if(out.compare("lt.u", done, bytes), top);
  out.emit_text(end + ':');
}

void carry_out(Writer& out, const Transfer& transfer, const Operand& bytes, const Operand& goes_down) {
  const std::uint64_t known = bytes.constant.value_or(UINT64_MAX);
  if (known / transfer.unit_for(0).bytes() <= kMostUnits) return transfer_in_row(out, transfer, known);
  transfer_in_loop(out, transfer, bytes, goes_down);
}

/// The arguments are where to, where from or what, how many bytes, and whether it is volatile.
void move_memory(Selector& ir, const Value& call) {
  const std::string ordering = call[3].as_integer() == 0 ? "" : ".volatile";
  Transfer transfer = {ir.pointer(call[0]), {alignment_in(call.argument_attributes[0], 1), ordering}};
  Operand goes_down;
  if (call.callee().starts_with("llvm.memset")) {
    transfer.fill = ir.out.resized(ir.scalar(call[1]), 8);
  } else {
    const Pointer& from = transfer.from.emplace(ir.pointer(call[1]));
    transfer.reading = {alignment_in(call.argument_attributes[1], 1), ordering};
    transfer.may_overlap = call.callee().starts_with("llvm.memmove");
    if (transfer.may_overlap) {
      const Operand source = ir.address_in(Space::generic, from);
      goes_down = ir.out.compare("lt.u", source, ir.address_in(Space::generic, transfer.to));
    }
  }
  carry_out(ir.out, transfer, ir.out.resized(ir.scalar(call[2]), 64), goes_down);
}

constexpr Rule kCopyRules[] = {{"llvm.memcpy", move_memory},
                               {"llvm.memcpy.inline", move_memory},
                               {"llvm.memmove", move_memory},
                               {"llvm.memset", move_memory},
                               {"llvm.memset.inline", move_memory}};

}  // namespace

void copy_bytes(Writer& out, const Pointer& to, const Pointer& from, std::uint64_t bytes, std::uint64_t alignment) {
  carry_out(out, {to, {alignment}, from, {alignment}}, literal(kLong, bytes), {});
}

std::span<const Rule> copy_rules() { return kCopyRules; }

}  // namespace halfwarp::llvm
