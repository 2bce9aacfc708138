#include "isa/llvm/analysis/pointer_facts.hpp"

#include <algorithm>

namespace halfwarp::llvm {
namespace {

using Claim = PointerFacts::Claim;

/// Whether the value points into the same object as its first operand.
bool moves_pointer(const Value& value) {
  const bool may = value.is("getelementptr") || value.is("bitcast") || value.is("addrspacecast") || value.is("freeze");
  return may && value.type->is_pointer() && value[0].type->is_pointer();
}

bool passes_pointers_on(const Value& value) {
  return moves_pointer(value) || (value.type->is_pointer() && (value.is("phi") || value.is("select")));
}

PointerFacts within_type(PointerFacts facts, const Value& pointer) {
  if (pointer.type->space != Space::generic) facts.space = pointer.type->space;
  return facts;
}

}  // namespace

bool PointerFacts::may_overlap(const PointerFacts& other) const {
  if (space != other.space && space != Space::generic && other.space != Space::generic) return false;
  if (object == nullptr || other.object == nullptr || object == other.object) return true;
  return std::max(claim, other.claim) != Claim::exclusive && std::min(claim, other.claim) == Claim::none;
}

PointerAnalysis::PointerAnalysis(const Module& module, const Function& function, bool is_kernel) : module_(module) {
  for (const Value* argument : function.arguments) {
    if (argument->type->is_pointer()) merge(*argument, of_argument(*argument, is_kernel));
  }
  for (const Block& block : function.blocks) {
    for (const Value* instruction : block.instructions) start(*instruction);
  }
  // Facts are only ever lost, so each pointer changes a few times at most.
  while (!changed_.empty()) {
    const Value* pointer = changed_.back();
    changed_.pop_back();
    for (const Value* user : pointer->users) {
      if (passes_pointers_on(*user)) merge(*user, facts_.at(pointer));
    }
  }
}

PointerFacts PointerAnalysis::of(const Value& pointer) const {
  if (const auto known = facts_.find(&pointer); known != facts_.end()) return known->second;
  PointerFacts facts;
  if (pointer.kind == Value::Kind::symbol) facts = of_symbol(pointer);
  if (pointer.kind == Value::Kind::zero) facts.space = Space::global;  // where null is null too
  if (pointer.kind == Value::Kind::expression && moves_pointer(pointer)) facts = of(pointer[0]);
  return within_type(facts, pointer);
}

PointerFacts PointerAnalysis::of_argument(const Value& argument, bool is_kernel) {
  if (argument.named_type != nullptr)
    return {is_kernel && is_only_read(argument) ? Space::parameter : Space::local, false, &argument, Claim::exclusive};
  const bool is_restricted = argument.attributes.has("noalias");
  return {is_kernel ? Space::global : Space::generic, is_kernel && is_restricted && argument.attributes.has("readonly"),
          &argument, is_restricted ? Claim::exclusive : Claim::none};
}

bool PointerAnalysis::is_only_read(const Value& argument) {
  std::vector<const Value*> loads;
  std::set<const Value*> seen;
  for (std::vector<const Value*> pointers = {&argument}; !pointers.empty();) {
    const Value* pointer = pointers.back();
    pointers.pop_back();
    for (const Value* user : pointer->users) {
      const bool copies_from = user->callee().starts_with("llvm.memcpy.") && user->operands.front() != pointer;
      if (user->is("load")) {
        loads.push_back(user);
      } else if (moves_pointer(*user) && user->type->space == Space::generic) {
        if (seen.insert(user).second) pointers.push_back(user);
      } else if (!copies_from) {
        return false;
      }
    }
  }
  loaded_from_parameters_.insert(loads.begin(), loads.end());
  return true;
}

PointerFacts PointerAnalysis::of_symbol(const Value& symbol) const {
  const auto found = module_.variable_named.find(symbol.name);
  if (found == module_.variable_named.end()) return {};
  const Variable& variable = *found->second;
  // All `extern` shared arrays start at the same address.
  return {Space::global, false, &variable, variable.initialiser != nullptr ? Claim::variable : Claim::none};
}

void PointerAnalysis::start(const Value& instruction) {
  if (!instruction.type->is_pointer()) return;
  if (instruction.is("alloca")) return merge(instruction, {Space::local, false, &instruction, Claim::exclusive});
  // The host has only global addresses to put in a structure.
  if (!passes_pointers_on(instruction))
    return merge(instruction, {loaded_from_parameters_.contains(&instruction) ? Space::global : Space::generic});
  for (const Value* source : instruction.operands) {
    const bool is_constant = source->kind != Value::Kind::instruction && source->kind != Value::Kind::argument;
    if (is_constant && source->type->is_pointer() && !source->attributes.has("undef")) merge(instruction, of(*source));
  }
}

void PointerAnalysis::merge(const Value& pointer, PointerFacts facts) {
  facts = within_type(facts, pointer);
  const auto [entry, is_new] = facts_.try_emplace(&pointer, facts);
  PointerFacts& known = entry->second;
  const PointerFacts before = known;
  if (known.space != facts.space) known.space = Space::generic;
  known.is_read_only &= facts.is_read_only;
  if (known.object != facts.object) known = {known.space, known.is_read_only};
  if (is_new || known != before) changed_.push_back(&pointer);
}

}  // namespace halfwarp::llvm
