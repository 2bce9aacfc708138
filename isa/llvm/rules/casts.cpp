// Conversions between numbers, and between numbers and pointers.
#include <fmt/core.h>

#include "isa/llvm/rules/rules.hpp"

namespace halfwarp::llvm {
namespace {

/// Also ptrtoint and inttoptr, since a pointer's part is an integer.
void resize(Selector& ir, const Value& value) {
  ir.define_lanes(value, 1, [&](const Operands& lane) {
    return ir.out.resized(lane[0], value.type->lane().scalar.bits, value.is("sext"));
  });
}

void convert_float(Selector& ir, const Value& value) {
  ir.define_lanes(value, 1,
                  [&](const Operands& lane) { return converted_float(ir, value.type->lane().scalar, lane[0]); });
}

template <char Sign>
void integer_to_float(Selector& ir, const Value& value) {
  const Scalar type = value.type->lane().scalar;
  ir.define_lanes(value, 1, [&](const Operands& lane) {
    const Operand whole = ir.out.extended(lane[0], Sign == 's');
    return ir.out.compute(type, fmt::format("cvt.rn{}.{}{}", float_suffix(type), Sign, whole.type.bits), {whole});
  });
}

Operand truncated(Writer& out, char sign, unsigned bits, const Operand& real) {
  const unsigned width = register_bits({bits});
  return out.compute({width}, fmt::format("cvt.rzi.{}{}{}", sign, width, float_suffix(real.type)), {real});
}

template <char Sign>
void float_to_integer(Selector& ir, const Value& value) {
  const unsigned bits = value.type->lane().scalar.bits;
  ir.define_lanes(value, 1,
                  [&](const Operands& lane) { return ir.out.resized(truncated(ir.out, Sign, bits, lane[0]), bits); });
}

/// PTX clamps to the register's width, but gives zero for a NaN only from a float to 32 bits.
template <char Sign>
void clamp_to_integer(Selector& ir, const Value& call) {
  Writer& out = ir.out;
  const unsigned bits = call.type->lane().scalar.bits;
  ir.define_lanes(call, 1, [&](const Operands& lane) {
    const Operand& real = lane[0];
    Operand whole = truncated(out, Sign, bits, real);
    const std::uint64_t greatest = low_bits(Sign == 's' ? bits - 1 : bits);
    if (bits != whole.type.bits) {
      whole = out.integer(std::string("min.") + Sign, {whole, literal(whole.type, greatest)});
      if (Sign == 's') whole = out.integer("max.s", {whole, literal(whole.type, ~greatest)});
    }
    if (real.type == kDouble || whole.type == kLong)
      whole = out.select(out.compute(kPredicate, "setp.num" + float_suffix(real.type), {real, real}), whole,
                         literal(whole.type, 0));
    return out.resized(whole, bits);
  });
}

void reinterpret(Selector& ir, const Value& value) {
  if (value.type->is_pointer()) return ir.define_pointer(value, ir.pointer(value[0]));
  const Operands sources = ir.parts(value[0]);
  const std::vector<Scalar> types = value.type->scalars();
  std::uint64_t difference = 0;
  for (const Scalar type : types) difference += type.bits;
  for (const Operand& source : sources) difference -= source.type.bits;
  if (difference != 0) throw InputError("a bitcast must keep the number of bits");
  ir.define(value, ir.out.regrouped(sources, types));
}

constexpr Rule kCastRules[] = {{"trunc", resize},
                               {"zext", resize},
                               {"sext", resize},
                               {"ptrtoint", resize},
                               {"ptrtoaddr", resize},
                               {"inttoptr", resize},
                               {"fpext", convert_float},
                               {"fptrunc", convert_float},
                               {"sitofp", integer_to_float<'s'>},
                               {"uitofp", integer_to_float<'u'>},
                               {"fptosi", float_to_integer<'s'>},
                               {"fptoui", float_to_integer<'u'>},
                               {"llvm.fptosi.sat", clamp_to_integer<'s'>},
                               {"llvm.fptoui.sat", clamp_to_integer<'u'>},
                               {"bitcast", reinterpret},
                               {"freeze", reinterpret},
                               {"llvm.expect", reinterpret},
                               {"llvm.expect.with.probability", reinterpret}};

}  // namespace

Operand converted_float(Selector& ir, Scalar type, const Operand& value) {
  if (type == value.type) return value;
  const bool flushes = ir.float_type(type == kDouble ? value.type : type).starts_with(".ftz") && value.type.bits != 16;
  const std::string modes = std::string(type.bits > value.type.bits ? "" : ".rn") + (flushes ? ".ftz" : "");
  return ir.out.compute(type, "cvt" + modes + float_suffix(type) + float_suffix(value.type), {value});
}

std::span<const Rule> cast_rules() { return kCastRules; }

}  // namespace halfwarp::llvm
