// Integer division. No GPU has a divider, so dividing by a constant is a multiply by its scaled reciprocal.
//
//   udiv i32 %n, 3      ->      mul.hi.u32 t, n, 0xAAAAAAAB;  shr.u32 q, t, 1
#include <bit>

#include "isa/llvm/rules/rules.hpp"

namespace halfwarp::llvm {
namespace {

/// `factor` is the low bits of 2^(bits + shift) / divisor, rounded up.
struct Reciprocal {
  std::uint64_t factor = 0;
  unsigned shift = 0;
  bool is_too_wide = false;  // it has one bit more than a register
};

/// The smallest shift at which rounding up cannot change the quotient of a number below 2^(bits - spare_bits).
/// The divisor is no power of two.
Reciprocal reciprocal_of(std::uint64_t divisor, unsigned bits, unsigned spare_bits) {
  Reciprocal found;
  std::uint64_t rest = 1;
  for (unsigned power = 1;; ++power) {
    const bool fits = rest >= divisor - rest;
    found.is_too_wide = found.factor >> (bits - 1) != 0;
    found.factor = (found.factor << 1U | (fits ? 1 : 0)) & low_bits(bits);
    rest = fits ? rest - (divisor - rest) : 2 * rest;
    if (power >= bits && divisor - rest - 1 <= low_bits(power - bits + spare_bits))
      return {found.factor + 1, power - bits, found.is_too_wide};
  }
}

Operand shifted(Writer& out, const char* stem, const Operand& value, unsigned count) {
  return count == 0 ? value : out.integer(stem, {value, word(count)});
}

Operand unsigned_quotient(Writer& out, const Operand& n, std::uint64_t divisor, unsigned spare_bits) {
  if (std::has_single_bit(divisor)) return shifted(out, "shr.u", n, static_cast<unsigned>(std::countr_zero(divisor)));
  const Reciprocal reciprocal = reciprocal_of(divisor, n.type.bits, spare_bits);
  const Operand high = out.integer("mul.hi.u", {n, literal(n.type, reciprocal.factor)});
  if (!reciprocal.is_too_wide) return shifted(out, "shr.u", high, reciprocal.shift);
  // The missing bit adds n, and half of that sum cannot overflow.
  const Operand half = out.integer("add.s", {shifted(out, "shr.u", out.integer("sub.s", {n, high}), 1), high});
  return shifted(out, "shr.u", half, reciprocal.shift - 1);
}

/// A shift rounds down, so a negative number needs a step toward zero.
Operand signed_quotient(Writer& out, const Operand& n, std::uint64_t divisor) {
  const unsigned bits = n.type.bits;
  if (divisor == 1) return n;
  if (std::has_single_bit(divisor)) {
    const auto shift = static_cast<unsigned>(std::countr_zero(divisor));
    const Operand step = shifted(out, "shr.u", shift == 1 ? n : shifted(out, "shr.s", n, bits - 1), bits - shift);
    return shifted(out, "shr.s", out.integer("add.s", {n, step}), shift);
  }
  const Reciprocal reciprocal = reciprocal_of(divisor, bits, 1);
  Operand high = out.integer("mul.hi.s", {n, literal(n.type, reciprocal.factor)});
  if (with_sign(reciprocal.factor, bits) < 0) high = out.integer("add.s", {high, n});
  return out.integer("add.s", {shifted(out, "shr.s", high, reciprocal.shift), shifted(out, "shr.u", n, bits - 1)});
}

/// A division of 64 bits is several times as slow, so as nvcc does, this first looks whether 32 bits will do.
Operand divided(Writer& out, const std::string& operation, bool is_signed, const Operand& n, const Operand& d) {
  const std::string stem = operation + (is_signed ? ".s" : ".u");
  if (n.type != kLong) return out.integer(stem, {n, d});
  const Operand upper = out.integer("and.b", {out.integer("or.b", {n, d}), literal(kLong, ~low_bits(32))});
  const Operands words = {out.resized(n, 32), out.resized(d, 32)};
  const Operand narrow = out.new_register(kWord);
  Operand result = out.new_register(kLong);
  const std::string wide = out.new_label();
  const std::string done = out.new_label();
  out.jump_if(out.compare("ne.u", upper, literal(kLong, 0)), wide);
  out.emit(operation + ".u32", {narrow, words[0], words[1]});
  out.emit("cvt.u64.u32", {result, narrow});
  out.emit_text("bra.uni " + done + ';');
  out.emit_text(wide + ':');
  out.emit(stem + "64", {result, n, d});
  out.emit_text(done + ':');
  return result;
}

template <bool IsSigned, bool IsRemainder>
void divide(Selector& ir, const Value& value) {
  Writer& out = ir.out;
  ir.define_lanes(value, 2, [&](const Operands& lane) {
    const unsigned bits = lane[0].type.bits;
    const Operand n = out.extended(lane[0], IsSigned);
    const Operand d = out.extended(lane[1], IsSigned);
    const std::uint64_t divisor = d.constant.value_or(0);
    if (divisor == 0) return out.resized(divided(out, IsRemainder ? "rem" : "div", IsSigned, n, d), bits);
    const bool is_negative = IsSigned && with_sign(divisor, d.type.bits) < 0;
    const std::uint64_t size = is_negative ? (0 - divisor) & low_bits(d.type.bits) : divisor;
    const Operand quotient =
        IsSigned ? signed_quotient(out, n, size) : unsigned_quotient(out, n, size, n.type.bits - bits);
    if (IsRemainder) return out.resized(out.integer("mad.lo.s", {quotient, literal(n.type, 0 - size), n}), bits);
    return out.resized(is_negative ? out.integer("neg.s", {quotient}) : quotient, bits);
  });
}

constexpr Rule kDivisionRules[] = {{"udiv", divide<false, false>},
                                   {"sdiv", divide<true, false>},
                                   {"urem", divide<false, true>},
                                   {"srem", divide<true, true>}};

}  // namespace

std::span<const Rule> division_rules() { return kDivisionRules; }

}  // namespace halfwarp::llvm
