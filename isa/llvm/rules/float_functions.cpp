// The intrinsics for the functions of floats.
#include <bit>

#include "isa/llvm/rules/rules.hpp"

namespace halfwarp::llvm {
namespace {

/// "sin" for llvm.sin.f32.
std::string function_of(const Value& call) {
  const std::string_view name = call.callee().substr(std::string_view("llvm.").size());
  return std::string(name.substr(0, name.find('.')));
}

void define_directly(Selector& ir, const Value& call, std::size_t count, const std::string& opcode) {
  define_through_singles(ir, call, count, [&](const Operands& lane) {
    return ir.out.compute(lane[0].type, opcode + ir.float_type(lane[0].type), lane);
  });
}

void float_magnitude(Selector& ir, const Value& call) { define_directly(ir, call, 1, "abs"); }

void square_root(Selector& ir, const Value& call) {
  const bool is_rough = ir.file.options.has_rough_roots && call.type->lane().scalar == kSingle;
  define_directly(ir, call, 1, is_rough ? "sqrt.approx" : "sqrt.rn");
}

/// Those that take a number over a NaN.
void float_extreme(Selector& ir, const Value& call) { define_directly(ir, call, 2, function_of(call).substr(0, 3)); }

void extreme_or_nan(Selector& ir, const Value& call) {
  Writer& out = ir.out;
  define_through_singles(ir, call, 2, [&](const Operands& lane) {
    const Scalar type = lane[0].type;
    const Operand number = out.compute(type, function_of(call).substr(0, 3) + ir.float_type(type), lane);
    return out.select(out.compute(kPredicate, "setp.nan" + float_suffix(type), lane),
                      literal(type, low_bits(type.bits - 1)), number);
  });
}

void copy_sign(Selector& ir, const Value& call) {
  define_through_singles(ir, call, 2, [&](const Operands& lane) {
    return ir.out.compute(lane[0].type, "copysign" + float_suffix(lane[0].type), {lane[1], lane[0]});
  });
}

template <char Direction>
void round_to_whole(Selector& ir, const Value& call) {
  define_through_singles(ir, call, 1, [&](const Operands& lane) {
    const Scalar type = lane[0].type;
    return ir.out.compute(type, std::string("cvt.r") + Direction + 'i' + ir.float_type(type) + float_suffix(type),
                          lane);
  });
}

template <std::size_t Count>
void from_library(Selector& ir, const Value& value) {
  const std::string name = value.is("frem") ? "fmod" : function_of(value);
  define_through_singles(ir, value, Count, [&](const Operands& lane) { return call_library(ir, name, lane); });
}

void scale_by_power(Selector& ir, const Value& call) {
  define_through_singles(ir, call, 2, [&](const Operands& lane) {
    const Scalar type = lane[0].type;
    const Operand power = ir.out.extended(lane[1], true);
    const std::string opcode = "cvt.rn" + float_suffix(type) + ".s" + std::to_string(power.type.bits);
    return call_library(ir, "scalb", {lane[0], ir.out.compute(type, opcode, {power})});
  });
}

/// Each class of float is a range of bit patterns. The mask has a bit for each of two kinds of NaN, and then for
/// each other class from minus infinity up.
Operand is_in_classes(Writer& out, const Operand& value, std::uint64_t mask) {
  const Scalar type = {value.type.bits};
  const unsigned fraction = value.type == kDouble              ? 52
                            : value.type == kSingle            ? 23
                            : value.type.format == Format::f16 ? 10
                                                               : 7;
  const std::uint64_t sign = std::uint64_t{1} << (type.bits - 1);
  const std::uint64_t normal = low_bits(fraction) + 1;
  const std::uint64_t infinity = sign - normal;
  const std::array<std::uint64_t, 7> starts = {0, 1, normal, infinity, infinity + 1, infinity + normal / 2, sign};
  const Operand bits = viewed_as(type, value);
  Operand found = literal(kPredicate, 0);
  const auto add_ranges = [&](std::uint64_t classes, const Operand& tested, std::uint64_t base) {
    while (classes != 0) {
      const auto first = static_cast<unsigned>(std::countr_zero(classes));
      const unsigned end = first + static_cast<unsigned>(std::countr_one(classes >> first));
      const Operand past_start = out.integer("sub.s", {tested, literal(type, base + starts.at(first))});
      const Operand is_inside = out.compare("lt.u", past_start, literal(type, starts.at(end) - starts.at(first)));
      found = found.constant ? is_inside : out.compute(kPredicate, "or.pred", {found, is_inside});
      classes &= ~low_bits(end);
    }
  };
  const std::uint64_t nans = (mask & 3U) << 4U;
  const std::uint64_t positive = nans | (mask >> 6U & 15U);
  std::uint64_t negative = nans;
  for (unsigned i = 0; i < 4; ++i) negative |= (mask >> (5 - i) & 1U) << i;
  if (positive == negative) {
    add_ranges(positive, out.integer("and.b", {bits, literal(type, sign - 1)}), 0);
  } else {
    add_ranges(positive, bits, 0);
    add_ranges(negative, bits, sign);
  }
  return found;
}

void classify(Selector& ir, const Value& call) {
  const auto mask = call[1].as_integer();
  if (!mask || !call[0].type->lane().scalar.is_float()) throw InputError("this needs a float and a constant mask");
  ir.define_lanes(call, 1, [&](const Operands& lane) {
    return is_in_classes(ir.out, lane[0], static_cast<std::uint64_t>(mask.value_or(0)));
  });
}

constexpr Rule kFloatFunctionRules[] = {{"llvm.fabs", float_magnitude},
                                        {"llvm.sqrt", square_root},
                                        {"llvm.minnum", float_extreme},
                                        {"llvm.maxnum", float_extreme},
                                        {"llvm.minimumnum", float_extreme},
                                        {"llvm.maximumnum", float_extreme},
                                        {"llvm.minimum", extreme_or_nan},
                                        {"llvm.maximum", extreme_or_nan},
                                        {"llvm.copysign", copy_sign},
                                        {"llvm.floor", round_to_whole<'m'>},
                                        {"llvm.ceil", round_to_whole<'p'>},
                                        {"llvm.trunc", round_to_whole<'z'>},
                                        {"llvm.rint", round_to_whole<'n'>},
                                        {"llvm.nearbyint", round_to_whole<'n'>},
                                        {"llvm.roundeven", round_to_whole<'n'>},
                                        {"llvm.round", from_library<1>},
                                        {"llvm.sin", from_library<1>},
                                        {"llvm.cos", from_library<1>},
                                        {"llvm.tan", from_library<1>},
                                        {"llvm.tanh", from_library<1>},
                                        {"llvm.exp", from_library<1>},
                                        {"llvm.exp2", from_library<1>},
                                        {"llvm.exp10", from_library<1>},
                                        {"llvm.log", from_library<1>},
                                        {"llvm.log2", from_library<1>},
                                        {"llvm.log10", from_library<1>},
                                        {"llvm.pow", from_library<2>},
                                        {"frem", from_library<2>},
                                        {"llvm.ldexp", scale_by_power},
                                        {"llvm.is.fpclass", classify}};

}  // namespace

std::span<const Rule> float_function_rules() { return kFloatFunctionRules; }

}  // namespace halfwarp::llvm
