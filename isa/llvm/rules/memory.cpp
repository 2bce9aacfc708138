// Loads and stores, a scalar at a time; merge_accesses makes the vectors. A scalar that is not aligned, or has an odd
// size, goes in smaller units.
#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "isa/llvm/rules/rules.hpp"

namespace halfwarp::llvm {
namespace {

std::vector<Scalar> units_of(Scalar type, std::uint64_t alignment) {
  if (type.bits >= 8 && std::has_single_bit(type.bits) && type.bytes() <= alignment) return {type};
  std::vector<Scalar> units;
  for (unsigned left = type.bytes(); left != 0; left -= units.back().bytes())
    units.push_back({8 * static_cast<unsigned>(std::min<std::uint64_t>(std::bit_floor(left), alignment))});
  return units;
}

void add_access(Writer& out, bool is_store, Pointer address, const Operand& value, const Manner& manner) {
  if (is_store && address.facts.space == Space::constant) address.facts.space = Space::generic;  // PTX has no st.const
  const Space space = address.facts.space;
  const bool is_seen_by_others = space == Space::generic || space == Space::global || space == Space::shared;
  const bool is_read_only = !is_store && space == Space::global && address.facts.is_read_only;
  const std::string qualifier = !manner.ordering.empty() ? (is_seen_by_others ? manner.ordering : "")
                                : is_read_only           ? ".nc"
                                                         : "";
  const Scalar type = value.type;
  const std::string suffix =
      type == kSingle || type == kDouble
          ? float_suffix(type)
          : fmt::format(".{}{}", !is_store && value.fill == Operand::Fill::sign ? 's' : 'u', type.bits);
  out.add_access({is_store, std::move(address), manner.alignment, suffix_of(space) + qualifier, suffix, {value}},
                 !manner.ordering.empty());
}

Manner manner_of(const Value& access, const Type& type) {
  if (type.layout().has_odd_lanes) throw InputError("a vector of odd-sized elements in memory is not supported");
  const bool is_atomic = access.attributes.has("atomic");
  const std::string ordering = is_atomic ? ordering_of(access) : "";
  return {alignment_in(access.attributes, type.layout().alignment),
          !ordering.empty()                                ? ordering
          : is_atomic || access.attributes.has("volatile") ? ".volatile"
                                                           : "",
          std::ranges::any_of(access.users, [](const Value* user) { return user->is("sext") || user->is("sitofp"); })};
}

void load_value(Selector& ir, const Value& value) {
  Pointer address = ir.pointer(value[0]);
  address.facts.is_read_only |= value.attributes.has("!invariant.load");
  ir.define(value, load(ir.out, address, *value.type, manner_of(value, *value.type)));
}

void store_value(Selector& ir, const Value& value) {
  const Type& type = *value[0].type;
  const Operands parts = ir.parts(value[0]);
  const Pointer address = ir.pointer(value[1]);
  const Manner manner = manner_of(value, type);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::uint64_t offset = type.parts()[i].offset;
    store_scalar(ir.out, address.moved(offset), parts[i], manner.at(offset));
  }
}

constexpr Rule kMemoryRules[] = {{"load", load_value}, {"store", store_value}};

}  // namespace

Manner Manner::at(std::uint64_t offset) const {
  const std::uint64_t both = alignment | offset;
  return {both & (0 - both), ordering, extends_sign};
}

Operand load_scalar(Writer& out, const Pointer& address, Scalar type, const Manner& manner) {
  Operands units;
  std::uint64_t offset = 0;
  for (const Scalar unit : units_of(type, manner.alignment)) {
    Operand& loaded = units.emplace_back(out.new_register(unit));
    loaded.fill = manner.extends_sign && unit == type && unit.bits < 32 ? Operand::Fill::sign : Operand::Fill::zeros;
    add_access(out, false, address.moved(offset), loaded, manner.at(offset));
    offset += unit.bytes();
  }
  return out.regrouped(units, {type}).front();
}

void store_scalar(Writer& out, const Pointer& address, const Operand& value, const Manner& manner) {
  std::uint64_t offset = 0;
  for (const Operand& unit : out.regrouped({value}, units_of(value.type, manner.alignment))) {
    add_access(out, true, address.moved(offset), unit, manner.at(offset));
    offset += unit.type.bytes();
  }
}

Operands load(Writer& out, const Pointer& address, const Type& type, const Manner& manner) {
  Operands parts;
  for (const Part& part : type.parts())
    parts.push_back(load_scalar(out, address.moved(part.offset), part.scalar, manner.at(part.offset)));
  return parts;
}

std::span<const Rule> memory_rules() { return kMemoryRules; }

}  // namespace halfwarp::llvm
