// Keeps the operands that stand for each value, and makes those of constants.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "emulator/support/text.hpp"
#include "isa/llvm/selector.hpp"

namespace halfwarp::llvm {

const Selector::Definition& Selector::definition_of(const Value& value) {
  const auto known = definitions_.find(&value);
  if (known != definitions_.end() && dominators.dominates(known->second.block, out.block)) return known->second;
  if (value.kind == Value::Kind::instruction) {
    throw InputError(file.module.source.at(current_->line),
                     fmt::format("'%{}' can be used here before it has a value", printable(value.name)));
  }
  if (value.kind == Value::Kind::expression) {
    select(value);
  } else if (value.kind == Value::Kind::symbol) {
    file.variables.require_declared(value.name);
    const Operand name = {kLong, ptx_name(value.name)};
    define_pointer(
        value, {pointers.of(value), file.module.function_named.contains(value.name) ? out.in_register(name) : name});
  } else {
    define(value, constant_parts(value));
  }
  return definitions_.at(&value);
}

Operands Selector::constant_parts(const Value& value) {
  const std::vector<Part>& wanted = value.type->parts();
  Operands found;
  for (std::size_t i = 0; found.size() < wanted.size(); ++i) {
    if (value.kind == Value::Kind::aggregate) {
      for (Operand& part : parts(value[i % value.operands.size()])) found.push_back(std::move(part));
    } else {
      const std::uint64_t bits = value.kind == Value::Kind::number ? value.words[i]
                                 : value.kind == Value::Kind::text ? static_cast<unsigned char>(value.name[i])
                                                                   : 0;
      found.push_back(literal(wanted[i].scalar, bits));
    }
  }
  return found;
}

Operands Selector::parts(const Value& value) {
  const Definition& definition = definition_of(value);
  file.budget.spend(definition.parts.size() / 8);
  return definition.pointer ? Operands{address_in(value.type->space, *definition.pointer)} : definition.parts;
}

Operand Selector::scalar(const Value& value) {
  if (value.type->scalar.bits == 0 || value.type->scalar.bits > 64)
    throw InputError("this is supported only for a number of up to 64 bits, or a pointer");
  return parts(value).front();
}

Pointer Selector::pointer(const Value& value) {
  const std::optional<Pointer>& known = definition_of(value).pointer;
  if (!known) throw InputError("this needs a pointer");
  return *known;
}

Operand Selector::address_in(Space space, const Pointer& pointer) {
  const Space own = pointer.facts.space;
  Operand address = pointer.base.constant ? pointer.base : out.in_register(pointer.base);
  if (pointer.offset != 0) address = out.integer("add.s", {address, literal(kLong, pointer.offset)});
  const auto is_plain = [](Space each) { return each == Space::generic || each == Space::global; };
  if (own == space || (address.constant && is_plain(own) && is_plain(space))) return address;
  if (own != Space::generic) address = out.compute(kLong, "cvta" + suffix_of(own) + ".u64", {address});
  return space == Space::generic ? address : out.compute(kLong, "cvta.to" + suffix_of(space) + ".u64", {address});
}

void Selector::define(const Value& value, Operands parts) {
  if (!std::ranges::equal(parts, value.type->parts(), {}, &Operand::type, &Part::scalar))
    throw InputError("the types of this instruction do not fit each other");
  file.budget.spend(parts.size() / 4);
  if (value.type->is_pointer()) return define_pointer(value, {{value.type->space}, parts.front()});
  definitions_[&value] = {out.block, std::move(parts)};
}

void Selector::define_pointer(const Value& value, const Pointer& pointer) {
  if (!value.type->is_pointer()) throw InputError("this must give a pointer");
  Pointer own = {pointers.of(value), pointer.base, pointer.offset};
  if (own.facts.space != pointer.facts.space) own = {own.facts, address_in(own.facts.space, pointer)};
  definitions_[&value] = {out.block, {}, std::move(own)};
}

void Selector::define_lanes(const Value& value, std::size_t count,
                            const std::function<Operand(const Operands&)>& lane) {
  const auto require_lanes = [&](const Type& type) {
    if (type.lane().scalar.bits == 0 || type.lane().scalar.bits > 64 || type.count != value.type->count)
      throw InputError("this is supported only for numbers of up to 64 bits, and vectors of them");
  };
  require_lanes(*value.type);
  std::vector<Operands> lanes(value.type->parts().size());
  for (std::size_t i = 0; i < count; ++i) {
    require_lanes(*value[i].type);
    const Operands own = parts(value[i]);
    for (std::size_t at = 0; at < lanes.size(); ++at) lanes[at].push_back(own[at]);
  }
  Operands results;
  for (const Operands& operands : lanes) results.push_back(lane(operands));
  define(value, std::move(results));
}

}  // namespace halfwarp::llvm
