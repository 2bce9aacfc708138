// Atomic operations and fences.
#include <fmt/core.h>

#include <utility>

#include "isa/llvm/rules/rules.hpp"

namespace halfwarp::llvm {
namespace {

/// `operation` is such as "add.u", or "add.f32" for a float.
Operand atomic(Selector& ir, const Value& value, const std::string& operation, const Operands& sources) {
  const Scalar type = sources.front().type;
  const bool is_offered = type.bits == 32 || type.bits == 64 ||
                          (type.bits == 16 && (sources.size() == 2 || operation.starts_with("add.noftz")));
  if (!is_offered) throw InputError(fmt::format("this atomic operation is not supported on {} bits", type.bits));
  Pointer address = ir.pointer(value[0]);
  if (address.facts.space != Space::global && address.facts.space != Space::shared)
    address = {{}, ir.address_in(Space::generic, address)};
  // Clang marks atomicInc and atomicDec as ordered, which in CUDA they are not.
  const bool wraps = operation.starts_with("inc") || operation.starts_with("dec");
  const std::string width = operation.back() >= 'a' ? std::to_string(type.bits) : "";
  Operands operands = {ir.out.new_register(type), {kLong, in_brackets(address)}};
  operands.insert(operands.end(), sources.begin(), sources.end());
  ir.out.emit(
      fmt::format("atom{}{}.{}{}", wraps ? "" : ordering_of(value), suffix_of(address.facts.space), operation, width),
      operands);
  return operands.front();
}

void read_modify_write(Selector& ir, const Value& value) {
  constexpr std::pair<std::string_view, const char*> kOperations[] = {
      {"add", "add.u"},   {"and", "and.b"},       {"or", "or.b"},        {"xor", "xor.b"},
      {"xchg", "exch.b"}, {"min", "min.s"},       {"max", "max.s"},      {"umin", "min.u"},
      {"umax", "max.u"},  {"uinc_wrap", "inc.u"}, {"udec_wrap", "dec.u"}};
  const Operand operand = ir.scalar(value[1]);
  const Scalar type = operand.type;
  for (const auto& [name, operation] : kOperations) {
    if (value.attributes.has(name)) return select_atomic(ir, value, operation, operand);
  }
  if (value.attributes.has("sub")) return select_atomic(ir, value, "add.u", ir.out.integer("neg.s", {operand}));
  if (!value.attributes.has("fadd") && !value.attributes.has("fsub"))
    throw InputError("this atomic operation is not supported, since no GPU has it");
  const Operand added =
      value.attributes.has("fadd") ? operand : ir.out.compute(type, "neg" + float_suffix(type), {operand});
  select_atomic(ir, value, (type.bits == 16 ? "add.noftz" : "add") + float_suffix(type), added);
}

void compare_and_swap(Selector& ir, const Value& value) {
  const Operand expected = ir.scalar(value[1]);
  const Operand old = atomic(ir, value, "cas.b", {expected, ir.scalar(value[2])});
  ir.define(value, {old, ir.out.compare("eq.u", old, expected)});
}

void fence(Selector& ir, const Value& value) {
  const std::string_view scope = value.attributes["syncscope"];
  ir.out.emit(scope == "block" || scope == "singlethread" ? "membar.cta"
              : scope == "device"                         ? "membar.gl"
                                                          : "membar.sys",
              {});
}

constexpr Rule kAtomicRules[] = {{"atomicrmw", read_modify_write}, {"cmpxchg", compare_and_swap}, {"fence", fence}};

}  // namespace

std::string ordering_of(const Value& instruction) {
  const Attributes& attributes = instruction.attributes;
  const bool is_both = attributes.has("seq_cst") || attributes.has("acq_rel");
  const bool acquires = !instruction.is("store") && (is_both || attributes.has("acquire"));
  const bool releases = !instruction.is("load") && (is_both || attributes.has("release"));
  return acquires && releases ? ".acq_rel.sys" : acquires ? ".acquire.sys" : releases ? ".release.sys" : "";
}

void select_atomic(Selector& ir, const Value& value, const std::string& operation, const Operand& operand) {
  ir.define(value, {atomic(ir, value, operation, {operand})});
}

std::span<const Rule> atomic_rules() { return kAtomicRules; }

}  // namespace halfwarp::llvm
