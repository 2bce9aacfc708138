// Floating-point arithmetic and comparisons.
#include <algorithm>
#include <utility>

#include "isa/llvm/rules/rules.hpp"

namespace halfwarp::llvm {
namespace {

bool may_fuse(const Value& value) { return value.attributes.has("contract") || value.attributes.has("fast"); }

/// As nvcc does, this fuses a product only if nothing else needs it rounded.
bool is_fusable(const Value& product, const Value& sum) {
  constexpr std::size_t kMostUses = 256;
  return product.is("fmul") && may_fuse(product) && product.block == sum.block && product.users.size() <= kMostUses &&
         std::ranges::all_of(
             product.users, [](const Value* user) { return user->is("fadd") || user->is("fsub") || user->is("fneg"); });
}

Operand negated(Selector& ir, const Operand& value) {
  const std::string type = ir.float_type(value.type);
  if (const auto bits = value.constant) return literal(value.type, *bits ^ std::uint64_t{1} << (value.type.bits - 1));
  return ir.out.compute(value.type, "neg" + type, {value});
}

void define_rounded(Selector& ir, const Value& value, const std::string& opcode) {
  ir.define_lanes(value, 2, [&](const Operands& lane) {
    return ir.out.compute(lane[0].type, opcode + ".rn" + ir.float_type(lane[0].type), lane);
  });
}

/// Which operand of the sum to fuse. Of two products, the one with fewer uses is likelier to be saved.
std::optional<std::size_t> fused_side(const Value& sum) {
  if (!may_fuse(sum)) return std::nullopt;
  const bool left = is_fusable(sum[0], sum);
  const bool right = is_fusable(sum[1], sum);
  if (right && (!left || sum[1].users.size() < sum[0].users.size())) return 1;
  return left ? std::optional<std::size_t>(0) : std::nullopt;
}

void float_sum(Selector& ir, const Value& sum) {
  const auto side = fused_side(sum);
  if (!side) return define_rounded(ir, sum, sum.opcode.substr(1));
  const Operands left = ir.parts(sum[*side][0]);
  const Operands right = ir.parts(sum[*side][1]);
  Operands results = ir.parts(sum[1 - *side]);
  for (std::size_t i = 0; i < results.size(); ++i) {
    Operands sources = {left.at(i), right.at(i), results[i]};
    Operand& subtracted = sources[*side == 0 ? 2 : sources[1].constant ? 1 : 0];
    if (sum.is("fsub")) subtracted = negated(ir, subtracted);
    results[i] = ir.out.compute(results[i].type, "fma.rn" + ir.float_type(results[i].type), sources);
  }
  ir.define(sum, results);
}

void float_product(Selector& ir, const Value& value) { define_rounded(ir, value, "mul"); }

void float_quotient(Selector& ir, const Value& value) {
  constexpr std::uint64_t kOne = 0x3F80'0000;
  const Options::Division division = ir.file.options.division;
  define_through_singles(ir, value, 2, [&](const Operands& lane) {
    const Scalar type = lane[0].type;
    if (type != kSingle || division == Options::Division::exact)
      return ir.out.compute(type, "div.rn" + ir.float_type(type), lane);
    if (lane[0].constant == kOne) return ir.out.compute(type, "rcp.approx" + ir.float_type(type), {lane[1]});
    const char* opcode = division == Options::Division::approximate ? "div.approx" : "div.full";
    return ir.out.compute(type, opcode + ir.float_type(type), lane);
  });
}

void float_negation(Selector& ir, const Value& value) {
  ir.define_lanes(value, 1, [&](const Operands& lane) { return negated(ir, lane[0]); });
}

void multiply_add(Selector& ir, const Value& call) {
  ir.define_lanes(call, 3, [&](const Operands& lane) {
    return ir.out.compute(lane[0].type, "fma.rn" + ir.float_type(lane[0].type), lane);
  });
}

void compare_floats(Selector& ir, const Value& value) {
  constexpr std::pair<std::string_view, const char*> kConditions[] = {
      {"oeq", "eq"},  {"one", "ne"},  {"olt", "lt"},  {"ole", "le"},  {"ogt", "gt"},  {"oge", "ge"},  {"ord", "num"},
      {"ueq", "equ"}, {"une", "neu"}, {"ult", "ltu"}, {"ule", "leu"}, {"ugt", "gtu"}, {"uge", "geu"}, {"uno", "nan"}};
  ir.define_lanes(value, 2, [&](const Operands& lane) {
    for (const auto& [name, condition] : kConditions) {
      if (value.attributes.has(name))
        return ir.out.compute(kPredicate, std::string("setp.") + condition + ir.float_type(lane[0].type), lane);
    }
    if (!value.attributes.has("true") && !value.attributes.has("false")) throw InputError("this fcmp has no condition");
    return literal(kPredicate, value.attributes.has("true") ? 1 : 0);
  });
}

constexpr Rule kFloatRules[] = {{"fadd", float_sum},        {"fsub", float_sum},           {"fmul", float_product},
                                {"fdiv", float_quotient},   {"fneg", float_negation},      {"fcmp", compare_floats},
                                {"llvm.fma", multiply_add}, {"llvm.fmuladd", multiply_add}};

}  // namespace

void define_through_singles(Selector& ir, const Value& value, std::size_t count,
                            const std::function<Operand(const Operands&)>& lane) {
  ir.define_lanes(value, count, [&](Operands operands) {
    const Scalar type = operands.front().type;
    for (Operand& operand : operands) {
      if (operand.type.is_float() && operand.type.bits == 16) operand = converted_float(ir, kSingle, operand);
    }
    return converted_float(ir, type, lane(operands));
  });
}

std::span<const Rule> float_rules() { return kFloatRules; }

}  // namespace halfwarp::llvm
