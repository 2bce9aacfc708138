#include "isa/llvm/analysis/address_steps.hpp"

#include <algorithm>
#include <bit>

namespace halfwarp::llvm {
namespace {

using Term = AddressSteps::Term;

constexpr unsigned kDeepestIndex = 6;

bool has_two_operands(const Value& value) { return value.operands.size() == 2 && value[0].type == value.type; }

/// How many of the lowest bits are known to be clear.
std::uint64_t low_zeros(const Value& value, unsigned depth) {
  if (const auto constant = value.as_integer())
    return static_cast<unsigned>(std::countr_zero(static_cast<std::uint64_t>(*constant)));
  if (depth == kDeepestIndex) return 0;
  if (value.is("sext") || value.is("zext")) return low_zeros(value[0], depth + 1);
  if (!has_two_operands(value)) return 0;
  const std::uint64_t left = low_zeros(value[0], depth + 1);
  if (value.is("shl")) return left + static_cast<std::uint64_t>(value[1].as_integer().value_or(0)) % 64;
  const std::uint64_t right = low_zeros(value[1], depth + 1);
  if (value.is("mul")) return left + right;
  if (value.is("and")) return std::max(left, right);
  return value.is("add") || value.is("sub") || value.is("or") ? std::min(left, right) : 0;
}

/// An `or` of bits that cannot meet. Before clang 18, the IR does not mark these.
bool adds_without_carries(const Value& value) {
  if (!value.is("or")) return false;
  const std::int64_t added = value[1].as_integer().value_or(-1);
  return value.attributes.has("disjoint") ||
         (added >= 0 &&
          64U - static_cast<unsigned>(std::countl_zero(static_cast<std::uint64_t>(added))) <= low_zeros(value[0], 0));
}

std::uint64_t widened(std::int64_t constant, const Term& term) {
  const unsigned unused = term.is_signed ? 0 : 64 - term.index->type->scalar.bits;
  return static_cast<std::uint64_t>(constant) << unused >> unused;
}

void add_term(AddressSteps& steps, const Term& term, const IsInvariant& is_invariant, unsigned depth);

/// Splitting a sum costs an instruction, so it must yield a constant, or a term that can leave the loop.
bool add_both(AddressSteps& steps, const Term& term, const IsInvariant& is_invariant, unsigned depth) {
  const Value& sum = *term.index;
  AddressSteps own;
  add_term(own, {&sum[0], term.is_signed, term.scale}, is_invariant, depth + 1);
  add_term(own, {&sum[1], term.is_signed, sum.is("sub") ? 0 - term.scale : term.scale}, is_invariant, depth + 1);
  const auto stays = [&](const Term& each) { return is_invariant(*each.index); };
  if (own.offset == 0 && (is_invariant(sum) || std::ranges::none_of(own.terms, stays))) return false;
  steps.offset += own.offset;
  steps.terms.insert(steps.terms.end(), own.terms.begin(), own.terms.end());
  return true;
}

/// Arithmetic can be done after the widening only if it does not wrap.
bool add_operands(AddressSteps& steps, const Term& term, const IsInvariant& is_invariant, unsigned depth) {
  const Value& index = *term.index;
  const unsigned bits = index.type->scalar.bits;
  if (index.is("zext") || (index.is("sext") && (term.is_signed || bits == 64))) {
    const Attributes& inner = index[0].attributes;
    const bool is_signed =
        index.is("sext") || (index.attributes.has("nneg") && (inner.has("nsw") || !inner.has("nuw")));
    add_term(steps, {&index[0], is_signed, term.scale}, is_invariant, depth + 1);
    return true;
  }
  if (!has_two_operands(index)) return false;
  if (adds_without_carries(index)) return add_both(steps, term, is_invariant, depth);
  if (bits != 64 && !index.attributes.has(term.is_signed ? "nsw" : "nuw")) return false;
  if (index.is("add") || index.is("sub")) return add_both(steps, term, is_invariant, depth);
  const auto constant = index[1].as_integer();
  if (!constant || !(index.is("mul") || (index.is("shl") && *constant >= 0 && *constant < bits))) return false;
  const std::uint64_t factor = index.is("mul") ? widened(*constant, term) : std::uint64_t{1} << *constant;
  add_term(steps, {&index[0], term.is_signed, term.scale * factor}, is_invariant, depth + 1);
  return true;
}

void add_term(AddressSteps& steps, const Term& term, const IsInvariant& is_invariant, unsigned depth) {
  const Type& type = *term.index->type;
  if (!type.is_integer() || type.scalar.bits > 64) throw InputError("an index must be an integer of up to 64 bits");
  if (const auto constant = term.index->as_integer()) {
    steps.offset += widened(*constant, term) * term.scale;
  } else if (depth == kDeepestIndex || !add_operands(steps, term, is_invariant, depth)) {
    steps.terms.push_back(term);
  }
}

}  // namespace

AddressSteps steps_of(const Value& getelementptr, const IsInvariant& is_invariant) {
  if (!getelementptr.type->is_pointer()) throw InputError("a getelementptr on vectors is not supported");
  AddressSteps steps;
  const Type* type = getelementptr.named_type;
  for (std::size_t at = 1; at < getelementptr.operands.size(); ++at) {
    const Value& index = getelementptr[at];
    if (at > 1 && (type->kind == Type::Kind::structure || !type->has_members())) {
      const Type::Member member = type->member(static_cast<std::uint64_t>(index.as_integer().value_or(-1)));
      steps.offset += member.offset;
      type = member.type;
    } else {
      if (at > 1) type = type->members.front();
      add_term(steps, {&index, true, type->layout().size}, is_invariant, 0);
    }
  }
  std::stable_partition(steps.terms.begin(), steps.terms.end(),
                        [&](const Term& term) { return is_invariant(*term.index); });
  return steps;
}

}  // namespace halfwarp::llvm
