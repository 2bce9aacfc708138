#include "isa/llvm/types.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "isa/program.hpp"

namespace halfwarp::llvm {
namespace {

constexpr std::uint64_t kLargestType = std::uint64_t{1} << 48U;
constexpr std::uint64_t kMostParts = 4096;

[[noreturn]] void fail_too_large() { throw InputError("this type is far too large"); }

Type::Layout scalar_layout(Scalar scalar) {
  const std::uint64_t alignment = std::min(std::bit_ceil(scalar.bytes()), 16U);
  return {1, round_up(scalar.bytes(), alignment), alignment, divide_up(scalar.bits, 64)};
}

Type::Layout sequence_layout(const Type& type, const Type::Layout& element) {
  if (element.size != 0 && type.count > kLargestType / element.size) fail_too_large();
  Type::Layout layout = {element.depth + 1, element.size * type.count, element.alignment, element.parts * type.count};
  layout.has_odd_lanes = element.has_odd_lanes;
  if (type.kind == Type::Kind::vector) {
    layout.size = layout.alignment = std::bit_ceil(divide_up(type.count * type.lane().scalar.bits, 8));
    layout.has_odd_lanes = type.lane().scalar.bits != 8 * element.size;
  }
  return layout;
}

Type::Layout structure_layout(const Type& type, unsigned depth) {
  Type::Layout layout = {.depth = 1};
  for (const Type* member : type.members) {
    const Type::Layout& inner = member->layout(depth + 1);
    const std::uint64_t alignment = type.is_packed ? 1 : inner.alignment;
    layout.offsets.push_back(round_up(layout.size, alignment));
    layout.first_parts.push_back(layout.parts);
    layout.size = layout.offsets.back() + inner.size;
    layout.parts += inner.parts;
    layout.has_odd_lanes |= inner.has_odd_lanes;
    layout.alignment = std::max(layout.alignment, alignment);
    layout.depth = std::max(layout.depth, inner.depth + 1);
    if (layout.size > kLargestType) fail_too_large();
  }
  layout.size = round_up(layout.size, layout.alignment);
  return layout;
}

}  // namespace

std::string suffix_of(Space space) {
  switch (space) {
    case Space::generic: return "";
    case Space::global: return ".global";
    case Space::shared: return ".shared";
    case Space::constant: return ".const";
    case Space::local: return ".local";
    case Space::parameter: return ".param";
  }
  throw InputError(fmt::format("address space {} is not supported", static_cast<std::uint32_t>(space)));
}

const Type::Layout& Type::layout(unsigned depth) const {
  if (std::max(depth, known_layout.depth) > kDeepestNesting)
    throw InputError("this type holds itself, or is nested too deeply");
  if (known_layout.depth != 0) return known_layout;
  switch (kind) {
    case Kind::number:
    case Kind::pointer: return known_layout = scalar_layout(scalar);
    case Kind::array:
    case Kind::vector: return known_layout = sequence_layout(*this, members.front()->layout(depth + 1));
    case Kind::structure: return known_layout = structure_layout(*this, depth);
    default: throw InputError("this type has no size");
  }
}

Type::Member Type::member(std::uint64_t index) const {
  if (!has_members() || index >= (kind == Kind::structure ? members.size() : count))
    throw InputError(fmt::format("this type has no member {}", index));
  if (kind == Kind::structure) {
    const auto at = static_cast<std::size_t>(index);
    return {members[at], layout().offsets[at], layout().first_parts[at]};
  }
  const Layout& element = members.front()->layout();
  return {members.front(), index * element.size, index * element.parts};
}

const std::vector<Part>& Type::parts() const {
  if (kind == Kind::nothing || layout().parts == known_parts.size()) return known_parts;
  if (layout().parts > kMostParts)
    throw InputError(fmt::format("a value of more than {} numbers is not supported", kMostParts));
  if (scalar.format == Format::other_float) throw InputError("floats of more than 64 bits are not supported");
  std::vector<Part> found;
  for (unsigned bit = 0; bit < scalar.bits; bit += 64)
    found.push_back({{std::min(scalar.bits - bit, 64U), scalar.format}, bit / 8});
  for (std::uint64_t index = 0; found.size() < layout().parts; ++index) {
    const Member inner = member(index);
    for (const Part& part : inner.type->parts()) found.push_back({part.scalar, inner.offset + part.offset});
  }
  return known_parts = std::move(found);
}

std::vector<Scalar> Type::scalars() const {
  std::vector<Scalar> found;
  for (const Part& part : parts()) found.push_back(part.scalar);
  return found;
}

const Type* TypeTable::get(Type type) {
  Key key = {type.kind, type.scalar.bits, type.scalar.format, type.space, type.count, type.members, type.is_packed};
  return &unnamed_.emplace(std::move(key), std::move(type)).first->second;
}

}  // namespace halfwarp::llvm
