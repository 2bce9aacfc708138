// Arithmetic, logic, shifts and comparisons on integers.
#include <bit>

#include "isa/llvm/rules/rules.hpp"

namespace halfwarp::llvm {
namespace {

void define_plainly(Selector& ir, const Value& value, const char* stem, const char* on_predicates) {
  ir.define_lanes(value, 2, [&](const Operands& lane) {
    return lane[0].type == kPredicate ? ir.out.compute(kPredicate, on_predicates, lane) : ir.out.integer(stem, lane);
  });
}

/// The 32-bit value that this 64-bit one was widened from.
std::optional<Operand> narrow_factor(Selector& ir, const Value& factor, bool is_signed) {
  if (const auto constant = factor.as_integer()) {
    const bool fits =
        *constant >= (is_signed ? INT32_MIN : 0) && *constant <= (is_signed ? INT32_MAX : std::int64_t{UINT32_MAX});
    return fits ? std::optional(word(static_cast<std::uint64_t>(*constant))) : std::nullopt;
  }
  const bool is_widened =
      factor.is(is_signed ? "sext" : "zext") || (factor.is("zext") && factor.attributes.has("nneg"));
  if (!is_widened || factor[0].type->scalar.bits > 32) return std::nullopt;
  return ir.out.extended(ir.scalar(factor[0]), factor.is("sext"));
}

void multiply(Selector& ir, const Value& value) {
  for (const bool is_signed : {true, false}) {
    const auto left = value.type->scalar == kLong ? narrow_factor(ir, value[0], is_signed) : std::nullopt;
    const auto right = left ? narrow_factor(ir, value[1], is_signed) : std::nullopt;
    if (left && right)
      return ir.define(value, {ir.out.compute(kLong, is_signed ? "mul.wide.s32" : "mul.wide.u32", {*left, *right})});
  }
  define_plainly(ir, value, "mul.lo.s", "and.pred");
}

void add(Selector& ir, const Value& value) {
  for (std::size_t side = 0; side < 2 && value.type->scalar == kWord; ++side) {
    const Value& product = value[side];
    if (!product.is("mul") || product.users.size() != 1 || product.block != value.block) continue;
    const Operands sources = {ir.scalar(product[0]), ir.scalar(product[1]), ir.scalar(value[1 - side])};
    return ir.define(value, {ir.out.integer("mad.lo.s", sources)});
  }
  define_plainly(ir, value, "add.s", "xor.pred");
}

void subtract(Selector& ir, const Value& value) {
  if (value[0].as_integer() != 0) return define_plainly(ir, value, "sub.s", "xor.pred");
  ir.define(value, {ir.out.integer("neg.s", {ir.scalar(value[1])})});
}

/// The low bits of a right shift are a bit field.
void bit_and(Selector& ir, const Value& value) {
  const Value& shifted = value[0];
  const auto mask = static_cast<std::uint64_t>(value[1].as_integer().value_or(0));
  const auto length = static_cast<unsigned>(std::countr_one(mask));
  if (value.type->scalar == kWord && shifted.is("lshr") && shifted.users.size() == 1 && shifted.block == value.block &&
      length != 0 && mask == low_bits(length)) {
    const auto start = static_cast<std::uint64_t>(shifted[1].as_integer().value_or(32));
    if (start < 32 && start + length <= 32)
      return ir.define(value, {ir.out.integer("bfe.u", {ir.scalar(shifted[0]), word(start), word(length)})});
  }
  define_plainly(ir, value, "and.b", "and.pred");
}

void bit_or(Selector& ir, const Value& value) { define_plainly(ir, value, "or.b", "or.pred"); }

void bit_xor(Selector& ir, const Value& value) {
  if (value[1].as_integer() != -1) return define_plainly(ir, value, "xor.b", "xor.pred");
  const Operand source = ir.scalar(value[0]);
  ir.define(value, {ir.out.compute(source.type, "not" + bits_suffix(source.type), {source})});
}

void shift(Selector& ir, const Value& value) {
  Writer& out = ir.out;
  ir.define_lanes(value, 2, [&](const Operands& lane) {
    const Operand count = out.resized(lane[1], 32);
    if (value.is("shl")) return out.integer("shl.b", {lane[0], count});
    const bool is_signed = value.is("ashr");
    Operand result = out.resized(out.integer(is_signed ? "shr.s" : "shr.u", {out.extended(lane[0], is_signed), count}),
                                 lane[0].type.bits);
    result.fill = is_signed ? Operand::Fill::sign : Operand::Fill::zeros;
    return result;
  });
}

void compare_integers(Selector& ir, const Value& value) {
  if (value[0].type->is_pointer()) return compare_pointers(ir, value);
  std::string stem = comparison_of(value);
  // Either will do. The pass unroll_loops looks one step before a counter's start, which may be below zero.
  if (value.attributes.has("samesign") && value[0].type->scalar.bits >= 32) stem.back() = 's';
  ir.define_lanes(value, 2, [&](const Operands& lane) { return ir.out.compare(stem, lane[0], lane[1]); });
}

/// llvm.smin, llvm.umax and their kin.
void extreme(Selector& ir, const Value& call) {
  const std::string_view name = call.callee().substr(std::string_view("llvm.").size());
  const bool is_signed = name.front() == 's';
  const std::string stem = std::string(name.substr(1, 3)) + '.' + name.front();
  Writer& out = ir.out;
  ir.define_lanes(call, 2, [&](const Operands& lane) {
    return out.resized(out.integer(stem, {out.extended(lane[0], is_signed), out.extended(lane[1], is_signed)}),
                       lane[0].type.bits);
  });
}

void magnitude(Selector& ir, const Value& call) {
  Writer& out = ir.out;
  ir.define_lanes(call, 1, [&](const Operands& lane) {
    return out.resized(out.integer("abs.s", {out.extended(lane[0], true)}), lane[0].type.bits);
  });
}

/// -1, 0 or 1.
template <char Sign>
void three_way(Selector& ir, const Value& call) {
  Writer& out = ir.out;
  ir.define_lanes(call, 2, [&](const Operands& lane) {
    const Scalar type = call.type->lane().scalar;
    const Operand above = out.resized(out.compare(std::string("gt.") + Sign, lane[0], lane[1]), type.bits);
    return out.select(out.compare(std::string("lt.") + Sign, lane[0], lane[1]), literal(type, UINT64_MAX), above);
  });
}

constexpr Rule kIntegerRules[] = {{"add", add},
                                  {"sub", subtract},
                                  {"mul", multiply},
                                  {"and", bit_and},
                                  {"or", bit_or},
                                  {"xor", bit_xor},
                                  {"shl", shift},
                                  {"lshr", shift},
                                  {"ashr", shift},
                                  {"icmp", compare_integers},
                                  {"llvm.smin", extreme},
                                  {"llvm.smax", extreme},
                                  {"llvm.umin", extreme},
                                  {"llvm.umax", extreme},
                                  {"llvm.abs", magnitude},
                                  {"llvm.scmp", three_way<'s'>},
                                  {"llvm.ucmp", three_way<'u'>}};

}  // namespace

std::string comparison_of(const Value& comparison) {
  for (const std::string name : {"eq", "ne"}) {
    if (comparison.attributes.has(name)) return name + ".u";
  }
  for (const std::string name : {"slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"}) {
    if (comparison.attributes.has(name)) return name.substr(1) + '.' + name.front();
  }
  throw InputError("this icmp has no condition");
}

std::span<const Rule> integer_rules() { return kIntegerRules; }

}  // namespace halfwarp::llvm
