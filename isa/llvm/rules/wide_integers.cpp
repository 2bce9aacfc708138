// Integers of 65 to 128 bits, as two halves. The optimiser makes them too, when it sums a loop in closed form.
#include "isa/llvm/rules/rules.hpp"

namespace halfwarp::llvm {
namespace {

struct Halves {
  Operand low;
  Operand high;
};

Halves halves_of(Selector& ir, const Value& value, bool is_signed = false) {
  if (!value.type->is_integer() || value.type->scalar.bits > 128)
    throw InputError("arithmetic on integers of more than 128 bits is not supported");
  const Operands parts = ir.parts(value);
  const Operand top = ir.out.resized(parts.back(), 64, is_signed);
  if (parts.size() == 2) return {parts.front(), top};
  return {top, is_signed ? ir.out.integer("shr.s", {top, word(63)}) : literal(kLong, 0)};
}

void define_halves(Selector& ir, const Value& value, const Halves& halves) {
  const unsigned bits = value.type->scalar.bits;
  if (bits <= 64 || bits > 128) throw InputError("arithmetic on integers of more than 128 bits is not supported");
  ir.define(value, {halves.low, ir.out.resized(halves.high, bits - 64)});
}

void wide_sum(Selector& ir, const Value& value) {
  Writer& out = ir.out;
  const Halves a = halves_of(ir, value[0]);
  const Halves b = halves_of(ir, value[1]);
  const char* stem = value.is("add") ? "add.s" : "sub.s";
  const Operand low = out.integer(stem, {a.low, b.low});
  const Operand carry = value.is("add") ? out.compare("lt.u", low, a.low) : out.compare("lt.u", a.low, b.low);
  define_halves(ir, value, {low, out.integer(stem, {out.integer(stem, {a.high, b.high}), out.resized(carry, 64)})});
}

void wide_product(Selector& ir, const Value& value) {
  Writer& out = ir.out;
  const Halves a = halves_of(ir, value[0]);
  const Halves b = halves_of(ir, value[1]);
  Operand high = out.integer("mul.hi.u", {a.low, b.low});
  if (b.high.constant != 0) high = out.integer("mad.lo.s", {a.low, b.high, high});
  if (a.high.constant != 0) high = out.integer("mad.lo.s", {a.high, b.low, high});
  define_halves(ir, value, {out.integer("mul.lo.s", {a.low, b.low}), high});
}

void wide_logic(Selector& ir, const Value& value) {
  Operands parts = ir.parts(value[0]);
  const Operands others = ir.parts(value[1]);
  for (std::size_t i = 0; i < parts.size(); ++i)
    parts[i] = ir.out.integer(value.opcode + ".b", {parts[i], others.at(i)});
  ir.define(value, parts);
}

/// PTX takes a count above 64, and so a negative one, for 64.
void wide_shift(Selector& ir, const Value& value) {
  Writer& out = ir.out;
  const bool goes_left = value.is("shl");
  const Halves source = halves_of(ir, value[0], value.is("ashr"));
  const Operand count = out.resized(halves_of(ir, value[1]).low, 32);
  const Operand& giver = goes_left ? source.low : source.high;
  const Operand& taker = goes_left ? source.high : source.low;
  const char* onward = goes_left ? "shl.b" : value.is("ashr") ? "shr.s" : "shr.u";
  const auto within_half = [&] {
    const Operand given = out.integer(goes_left ? "shr.u" : "shl.b", {giver, out.integer("sub.s", {word(64), count})});
    return out.integer("or.b", {out.integer(goes_left ? "shl.b" : "shr.u", {taker, count}), given});
  };
  const auto past_half = [&] { return out.integer(onward, {giver, out.integer("sub.s", {count, word(64)})}); };
  const Operand taken = !count.constant ? out.select(out.compare("lt.u", count, word(64)), within_half(), past_half())
                        : *count.constant < 64 ? within_half()
                                               : past_half();
  const Operand left = out.integer(onward, {giver, count});
  define_halves(ir, value, goes_left ? Halves{left, taken} : Halves{taken, left});
}

Operand compare_halves(Selector& ir, const Value& value, const std::string& stem) {
  Writer& out = ir.out;
  const Halves a = halves_of(ir, value[0], stem.back() == 's');
  const Halves b = halves_of(ir, value[1], stem.back() == 's');
  const Operand by_low = out.compare(stem.substr(0, 2) + ".u", a.low, b.low);
  const Operand by_high = out.compare(stem, a.high, b.high);
  return out.select(out.compare("eq.u", a.high, b.high), by_low, by_high);
}

void wide_comparison(Selector& ir, const Value& value) {
  ir.define(value, {compare_halves(ir, value, comparison_of(value))});
}

/// llvm.smin, llvm.umax and their kin.
void wide_extreme(Selector& ir, const Value& call) {
  const std::string_view name = call.callee().substr(std::string_view("llvm.").size(), 4);
  const Operand takes_first =
      compare_halves(ir, call, std::string(name.ends_with("min") ? "lt." : "gt.") + name.front());
  const Halves a = halves_of(ir, call[0]);
  const Halves b = halves_of(ir, call[1]);
  define_halves(ir, call, {ir.out.select(takes_first, a.low, b.low), ir.out.select(takes_first, a.high, b.high)});
}

void wide_resize(Selector& ir, const Value& value) {
  if (value.is("sext")) return define_halves(ir, value, halves_of(ir, value[0], true));
  ir.define(value, ir.out.regrouped(ir.parts(value[0]), value.type->scalars()));
}

constexpr Rule kWideIntegerRules[] = {
    {"add", wide_sum},          {"sub", wide_sum},           {"mul", wide_product},       {"and", wide_logic},
    {"or", wide_logic},         {"xor", wide_logic},         {"shl", wide_shift},         {"lshr", wide_shift},
    {"ashr", wide_shift},       {"icmp", wide_comparison},   {"trunc", wide_resize},      {"zext", wide_resize},
    {"sext", wide_resize},      {"llvm.smin", wide_extreme}, {"llvm.smax", wide_extreme}, {"llvm.umin", wide_extreme},
    {"llvm.umax", wide_extreme}};

}  // namespace

std::span<const Rule> wide_integer_rules() { return kWideIntegerRules; }

}  // namespace halfwarp::llvm
