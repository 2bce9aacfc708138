// Integers of any width up to 64 bits, in registers of three widths.
#include <algorithm>

#include "isa/llvm/writing/writer.hpp"

namespace halfwarp::llvm {
namespace {

void require_integer(const Operand& operand) {
  if (operand.type.is_float()) throw InputError("this needs an integer type");
}

}  // namespace

Operand Writer::integer(const std::string& stem, const Operands& sources) {
  const Scalar type = sources.front().type;
  Operands held;
  for (const Operand& source : sources) {
    require_integer(source);
    held.push_back(source.type == kPredicate ? extended(source, false) : source);
  }
  const unsigned width = register_bits(type);
  return resized(compute({width}, stem + std::to_string(width), held), type.bits);
}

Operand Writer::compare(const std::string& stem, const Operand& a, const Operand& b) {
  const bool is_signed = stem.ends_with('s');
  return compute(kPredicate, "setp." + stem + std::to_string(register_bits(a.type)),
                 {extended(a, is_signed), extended(b, is_signed)});
}

Operand Writer::select(const Operand& condition, const Operand& yes, const Operand& no) {
  if (condition.type != kPredicate || yes.type != no.type) throw InputError("these types do not suit a select");
  if (yes.type != kPredicate) return compute(yes.type, "selp" + bits_suffix(yes.type), {yes, no, condition});
  const auto logic = [&](const char* opcode, const Operands& sources) { return compute(kPredicate, opcode, sources); };
  if (no.constant == 0) return logic("and.pred", {condition, yes});
  if (yes.constant == 1) return logic("or.pred", {condition, no});
  const Operand otherwise = logic("and.pred", {logic("not.pred", {condition}), no});
  return logic("or.pred", {logic("and.pred", {condition, yes}), otherwise});
}

Operand Writer::extended(const Operand& operand, bool is_signed) {
  require_integer(operand);
  const unsigned bits = operand.type.bits;
  const Scalar whole = {register_bits(operand.type)};
  if (const auto value = operand.constant)
    return literal(whole, is_signed ? static_cast<std::uint64_t>(with_sign(*value, bits)) : *value);
  if (bits == 1) return select(operand, word(is_signed ? UINT32_MAX : 1), word(0));
  Operand held = {whole, operand.text};
  if (bits == whole.bits || operand.fill == (is_signed ? Operand::Fill::sign : Operand::Fill::zeros)) return held;
  if (!is_signed) return integer("and.b", {held, literal(whole, low_bits(bits))});
  if (bits == 8 || bits == 16) return compute(whole, "cvt.s32.s" + std::to_string(bits), {held});
  return integer("bfe.s", {held, word(0), word(bits)});
}

Operand Writer::resized(const Operand& operand, unsigned bits, bool is_signed) {
  require_integer(operand);
  if (bits == operand.type.bits) return operand;
  const bool widens = bits > operand.type.bits;
  Operand value = widens ? extended(operand, is_signed) : Operand{{register_bits(operand.type)}, operand.text};
  if (const auto constant = operand.constant)
    return literal({bits}, is_signed ? static_cast<std::uint64_t>(with_sign(*constant, operand.type.bits)) : *constant);
  if (value.type.bits > register_bits({bits})) value = compute(kWord, "cvt.u32.u64", {value});
  if (value.type.bits < bits) value = compute(kLong, is_signed ? "cvt.s64.s32" : "cvt.u64.u32", {value});
  if (bits == 1) return compare("ne.u", integer("and.b", {value, word(1)}), word(0));
  using enum Operand::Fill;
  return {{bits}, value.text, {}, !widens ? unknown : is_signed ? sign : zeros};
}

Operands Writer::regrouped(const Operands& sources, const std::vector<Scalar>& types) {
  Operands results;
  auto source = sources.begin();
  unsigned used = 0;  // of that source's bits
  for (const Scalar type : types) {
    Operand result = literal({type.bits}, 0);
    for (unsigned filled = 0; filled < type.bits && source != sources.end();) {
      Operand piece = viewed_as({source->type.bits}, *source);
      const unsigned taken = std::min(piece.type.bits - used, type.bits - filled);
      if (used != 0) piece = integer("shr.u", {piece, word(used)});
      piece = resized(resized(piece, taken), type.bits);
      if (piece.constant && result.constant) {
        result = literal(result.type, *result.constant | *piece.constant << filled);
      } else {
        result = filled == 0 ? piece : integer("or.b", {result, integer("shl.b", {piece, word(filled)})});
      }
      filled += taken;
      used = (used + taken) % source->type.bits;
      if (used == 0) ++source;
    }
    results.push_back(viewed_as(type, result));
  }
  return results;
}

}  // namespace halfwarp::llvm
