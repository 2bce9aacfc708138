// Making, moving and comparing pointers.
#include <bit>

#include "isa/llvm/analysis/address_steps.hpp"
#include "isa/llvm/rules/rules.hpp"

namespace halfwarp::llvm {
namespace {

Operand scaled_index(Writer& out, const Operand& own, const AddressSteps::Term& term) {
  const Operand index = out.extended(own, term.is_signed);
  const bool fits_word = term.scale <= INT32_MAX || (term.is_signed && 0 - term.scale <= INT32_MAX);
  if (index.type == kWord && term.scale != 1 && fits_word)
    return out.compute(kLong, term.is_signed ? "mul.wide.s32" : "mul.wide.u32", {index, word(term.scale)});
  Operand wide = out.resized(index, 64, term.is_signed);
  if (term.scale == 1) return wide;
  if (!std::has_single_bit(term.scale)) return out.integer("mul.lo.s", {wide, literal(kLong, term.scale)});
  return out.integer("shl.b", {wide, word(static_cast<unsigned>(std::countr_zero(term.scale)))});
}

void element_address(Selector& ir, const Value& value) {
  Writer& out = ir.out;
  const AddressSteps steps =
      steps_of(value, [&](const Value& index) { return ir.loops.before_loop(out.block, index.block).has_value(); });
  Pointer address = ir.pointer(value[0]);
  address.offset += steps.offset;
  for (const AddressSteps::Term& term : steps.terms) {
    const Operand index = ir.scalar(*term.index);
    out.hoists = true;
    address.base = out.integer("add.s", {out.in_register(address.base), scaled_index(out, index, term)});
    out.hoists = false;
  }
  ir.define_pointer(value, address);
}

void change_space(Selector& ir, const Value& value) { ir.define_pointer(value, ir.pointer(value[0])); }

void allocate(Selector& ir, const Value& value) {
  constexpr std::int64_t kMostCopies = 1 << 15;
  const std::int64_t count = value.operands.empty() ? 1 : value[0].as_integer().value_or(-1);
  if (count < 0 || count > kMostCopies || value.block != 0)
    throw InputError("an array whose size is known only at run time is not supported");
  const Type::Layout& layout = value.named_type->layout();
  const Operand array = ir.out.add_local(layout.size * static_cast<std::uint64_t>(count),
                                         alignment_in(value.attributes, layout.alignment));
  ir.define_pointer(value, {{Space::local}, array});
}

void mask_address(Selector& ir, const Value& call) {
  ir.define_lanes(call, 2, [&](const Operands& lane) { return ir.out.integer("and.b", lane); });
}

constexpr Rule kAddressRules[] = {{"getelementptr", element_address},
                                  {"addrspacecast", change_space},
                                  {"alloca", allocate},
                                  {"llvm.ptrmask", mask_address}};

}  // namespace

void compare_pointers(Selector& ir, const Value& comparison) {
  const Pointer left = ir.pointer(comparison[0]);
  const Pointer right = ir.pointer(comparison[1]);
  const Space space = left.facts.space == right.facts.space ? left.facts.space : comparison[0].type->space;
  std::string stem = comparison_of(comparison);
  // These spaces start at zero, and a loop that counts down may step below that.
  if (space == Space::shared || space == Space::local) stem.back() = 's';
  const Operand first = ir.address_in(space, left);
  ir.define(comparison, {ir.out.compare(stem, first, ir.address_in(space, right))});
}

std::span<const Rule> address_rules() { return kAddressRules; }

}  // namespace halfwarp::llvm
