// The intrinsics that count and move bits.
#include <algorithm>
#include <bit>

#include "isa/llvm/rules/rules.hpp"

namespace halfwarp::llvm {
namespace {

Operand counted(Writer& out, const std::string& opcode, const Operand& value) {
  return out.compute(kWord, opcode + bits_suffix(value.type), {value});
}

void count_ones(Selector& ir, const Value& call) {
  Writer& out = ir.out;
  ir.define_lanes(call, 1, [&](const Operands& lane) {
    return out.resized(counted(out, "popc", out.extended(lane[0], false)), lane[0].type.bits);
  });
}

void count_leading_zeros(Selector& ir, const Value& call) {
  Writer& out = ir.out;
  ir.define_lanes(call, 1, [&](const Operands& lane) {
    const Operand count = counted(out, "clz", out.extended(lane[0], false));
    const unsigned unused = register_bits(lane[0].type) - lane[0].type.bits;
    return out.resized(unused == 0 ? count : out.integer("sub.s", {count, word(unused)}), lane[0].type.bits);
  });
}

void count_trailing_zeros(Selector& ir, const Value& call) {
  Writer& out = ir.out;
  ir.define_lanes(call, 1, [&](const Operands& lane) {
    const Operand& value = lane[0];
    const Operand below =
        out.integer("and.b", {out.integer("not.b", {value}), out.integer("sub.s", {value, literal(value.type, 1)})});
    return out.resized(counted(out, "popc", out.extended(below, false)), value.type.bits);
  });
}

void reverse_bits(Selector& ir, const Value& call) {
  Writer& out = ir.out;
  ir.define_lanes(call, 1, [&](const Operands& lane) {
    const Operand reversed = out.integer("brev.b", {out.extended(lane[0], false)});
    const unsigned unused = reversed.type.bits - lane[0].type.bits;
    return out.resized(unused == 0 ? reversed : out.integer("shr.u", {reversed, word(unused)}), lane[0].type.bits);
  });
}

void reverse_bytes(Selector& ir, const Value& call) {
  Writer& out = ir.out;
  ir.define_lanes(call, 1, [&](const Operands& lane) {
    constexpr std::uint64_t kBackward = 0x0123;
    const Scalar type = lane[0].type;
    if (type == kWord) return out.integer("prmt.b", {lane[0], word(0), word(kBackward)});
    Operands bytes = out.regrouped(lane, std::vector(type.bytes(), Scalar{8}));
    std::ranges::reverse(bytes);
    return out.regrouped(bytes, {type}).front();
  });
}

/// Shifts two values that stand side by side, and keeps the one that the bits move into.
template <bool GoesLeft>
void funnel_shift(Selector& ir, const Value& call) {
  Writer& out = ir.out;
  ir.define_lanes(call, 3, [&](const Operands& lane) {
    const unsigned bits = lane[0].type.bits;
    if (bits == 32) return out.integer(GoesLeft ? "shf.l.wrap.b" : "shf.r.wrap.b", {lane[1], lane[0], lane[2]});
    const Operand whole = out.extended(lane[2], false);
    const Operand count = whole.constant              ? word(*whole.constant % bits)
                          : std::has_single_bit(bits) ? out.integer("and.b", {out.resized(whole, 32), word(bits - 1)})
                                                      : out.resized(out.integer("rem.u", {whole, word(bits)}), 32);
    const Operand rest = count.constant ? word(bits - *count.constant) : out.integer("sub.s", {word(bits), count});
    const Operand high = out.integer("shl.b", {out.extended(lane[0], false), GoesLeft ? count : rest});
    const Operand low = out.integer("shr.u", {out.extended(lane[1], false), GoesLeft ? rest : count});
    return out.resized(out.integer("or.b", {high, low}), bits);
  });
}

constexpr Rule kBitRules[] = {{"llvm.ctpop", count_ones},          {"llvm.ctlz", count_leading_zeros},
                              {"llvm.cttz", count_trailing_zeros}, {"llvm.bitreverse", reverse_bits},
                              {"llvm.bswap", reverse_bytes},       {"llvm.fshl", funnel_shift<true>},
                              {"llvm.fshr", funnel_shift<false>}};

}  // namespace

std::span<const Rule> bit_rules() { return kBitRules; }

}  // namespace halfwarp::llvm
