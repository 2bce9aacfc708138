// The intrinsics that report an overflow, and those that saturate.
#include "isa/llvm/rules/rules.hpp"

namespace halfwarp::llvm {
namespace {

struct Checked {
  Operand result;
  Operand overflows;
};

Checked checked_product(Writer& out, bool is_signed, const Operand& a, const Operand& b) {
  const Operands factors = {out.extended(a, is_signed), out.extended(b, is_signed)};
  const Operand low = out.integer("mul.lo.s", factors);
  const Operand high = out.integer(is_signed ? "mul.hi.s" : "mul.hi.u", factors);
  const Operand result = out.resized(low, a.type.bits);
  const Operand fill = is_signed ? out.integer("shr.s", {low, word(low.type.bits - 1)}) : literal(low.type, 0);
  const Operand is_cut = out.compare("ne.u", out.extended(result, is_signed), low);
  return {result, out.compute(kPredicate, "or.pred", {out.compare("ne.u", high, fill), is_cut})};
}

/// `name` is such as "sadd" or "umul".
Checked checked(Writer& out, std::string_view name, const Operand& a, const Operand& b) {
  const bool is_signed = name.front() == 's';
  if (name.ends_with("mul")) return checked_product(out, is_signed, a, b);
  const bool adds = name.ends_with("add");
  const Operand result = out.integer(adds ? "add.s" : "sub.s", {a, b});
  if (!is_signed) return {result, adds ? out.compare("lt.u", result, a) : out.compare("lt.u", a, b)};
  const Operand should_fall = out.compare(adds ? "lt.s" : "gt.s", b, literal(b.type, 0));
  return {result, out.compute(kPredicate, "xor.pred", {out.compare("lt.s", result, a), should_fall})};
}

std::string_view operation_of(const Value& call) { return call.callee().substr(std::string_view("llvm.").size(), 4); }

void with_overflow(Selector& ir, const Value& call) {
  const Operands left = ir.parts(call[0]);
  const Operands right = ir.parts(call[1]);
  if (call[0].type != call[1].type || call[0].type->lane().scalar.bits > 64)
    throw InputError("this is supported only for integers of up to 64 bits");
  Operands results(2 * left.size());
  for (std::size_t i = 0; i < left.size(); ++i) {
    const Checked lane = checked(ir.out, operation_of(call), left[i], right[i]);
    results[i] = lane.result;
    results[left.size() + i] = lane.overflows;
  }
  ir.define(call, results);
}

void saturating(Selector& ir, const Value& call) {
  Writer& out = ir.out;
  const std::string_view name = operation_of(call);
  ir.define_lanes(call, 2, [&](const Operands& lane) {
    const Scalar type = lane[0].type;
    const Checked sum = checked(out, name, lane[0], lane[1]);
    const std::uint64_t greatest = low_bits(type.bits - 1);
    const Operand limit = name.front() == 'u' ? literal(type, name == "uadd" ? UINT64_MAX : 0)
                                              : out.select(out.compare("lt.s", lane[0], literal(type, 0)),
                                                           literal(type, ~greatest), literal(type, greatest));
    return out.select(sum.overflows, limit, sum.result);
  });
}

constexpr Rule kOverflowRules[] = {{"llvm.sadd.with.overflow", with_overflow},
                                   {"llvm.uadd.with.overflow", with_overflow},
                                   {"llvm.ssub.with.overflow", with_overflow},
                                   {"llvm.usub.with.overflow", with_overflow},
                                   {"llvm.smul.with.overflow", with_overflow},
                                   {"llvm.umul.with.overflow", with_overflow},
                                   {"llvm.sadd.sat", saturating},
                                   {"llvm.uadd.sat", saturating},
                                   {"llvm.ssub.sat", saturating},
                                   {"llvm.usub.sat", saturating}};

}  // namespace

std::span<const Rule> overflow_rules() { return kOverflowRules; }

}  // namespace halfwarp::llvm
