// Choosing values, and the members of vectors and structures. Only a choice at run time needs an instruction.
#include <algorithm>

#include "isa/llvm/rules/rules.hpp"

namespace halfwarp::llvm {
namespace {

void choose(Selector& ir, const Value& value) {
  Writer& out = ir.out;
  if (value[0].type->kind == Type::Kind::vector)
    return ir.define_lanes(value, 3, [&](const Operands& lane) { return out.select(lane[0], lane[1], lane[2]); });
  const Operand condition = ir.scalar(value[0]);
  if (value.type->is_pointer()) {
    const PointerFacts facts = ir.pointers.of(value);
    const Operand yes = ir.address_in(facts.space, ir.pointer(value[1]));
    const Operand no = ir.address_in(facts.space, ir.pointer(value[2]));
    return ir.define_pointer(value, {facts, out.select(condition, yes, no)});
  }
  Operands results = ir.parts(value[1]);
  const Operands others = ir.parts(value[2]);
  if (results.size() != others.size()) throw InputError("these types do not suit a select");
  for (std::size_t i = 0; i < results.size(); ++i) results[i] = out.select(condition, results[i], others[i]);
  ir.define(value, results);
}

/// The parts of the member that an extractvalue or an insertvalue names.
std::span<Operand> member_among(Operands& parts, const Value& value) {
  Type::Member member = {value[0].type, 0, 0};
  std::uint64_t first = 0;
  for (const std::uint64_t index : value.words) first += (member = member.type->member(index)).first_part;
  return std::span(parts).subspan(static_cast<std::size_t>(first), member.type->parts().size());
}

void extract_member(Selector& ir, const Value& value) {
  Operands parts = ir.parts(value[0]);
  const std::span<Operand> member = member_among(parts, value);
  ir.define(value, {member.begin(), member.end()});
}

void insert_member(Selector& ir, const Value& value) {
  Operands parts = ir.parts(value[0]);
  const Operands inserted = ir.parts(value[1]);
  const std::span<Operand> member = member_among(parts, value);
  if (member.size() != inserted.size()) throw InputError("this value does not have the member's type");
  std::ranges::copy(inserted, member.begin());
  ir.define(value, parts);
}

Operands elements_of(Selector& ir, const Value& vector) {
  if (vector.type->kind != Type::Kind::vector || vector.type->lane().scalar.bits > 64)
    throw InputError("this needs a vector of numbers of up to 64 bits");
  return ir.parts(vector);
}

Operand if_index_is(Writer& out, const Operand& index, std::size_t wanted, const Operand& yes, const Operand& no) {
  if (index.constant) return index.constant == wanted ? yes : no;
  const Operand whole = out.extended(index, false);
  return out.select(out.compare("eq.u", whole, literal(whole.type, wanted)), yes, no);
}

void extract_element(Selector& ir, const Value& value) {
  const Operands elements = elements_of(ir, value[0]);
  const Operand index = ir.scalar(value[1]);
  Operand result = elements.front();
  for (std::size_t i = 1; i < elements.size(); ++i) result = if_index_is(ir.out, index, i, elements[i], result);
  ir.define(value, {result});
}

void insert_element(Selector& ir, const Value& value) {
  Operands elements = elements_of(ir, value[0]);
  const Operand inserted = ir.scalar(value[1]);
  const Operand index = ir.scalar(value[2]);
  for (std::size_t i = 0; i < elements.size(); ++i) elements[i] = if_index_is(ir.out, index, i, inserted, elements[i]);
  ir.define(value, elements);
}

void shuffle_elements(Selector& ir, const Value& value) {
  Operands both = elements_of(ir, value[0]);
  for (const Operand& element : elements_of(ir, value[1])) both.push_back(element);
  Operands results;
  for (const Operand& choice : elements_of(ir, value[2])) {
    const std::uint64_t index = choice.constant.value_or(UINT64_MAX);
    if (index >= both.size()) throw InputError("a shuffle's mask must be constants that name elements");
    results.push_back(both[static_cast<std::size_t>(index)]);
  }
  ir.define(value, results);
}

constexpr Rule kAggregateRules[] = {{"select", choose},
                                    {"extractvalue", extract_member},
                                    {"insertvalue", insert_member},
                                    {"extractelement", extract_element},
                                    {"insertelement", insert_element},
                                    {"shufflevector", shuffle_elements}};

}  // namespace

std::span<const Rule> aggregate_rules() { return kAggregateRules; }

}  // namespace halfwarp::llvm
