#include "isa/llvm/syntax.hpp"

#include <algorithm>

#include "emulator/support/text.hpp"

namespace halfwarp::llvm {

std::uint64_t alignment_in(const Attributes& attributes, std::uint64_t usual) {
  return std::max<std::uint64_t>(parse_size(attributes["align"]).value_or(usual), 1);
}

const Value& Value::operator[](std::size_t index) const {
  if (index >= operands.size()) throw InputError("this has too few operands");
  return *operands[index];
}

std::string_view Value::callee() const {
  return is("call") && operands.back()->kind == Kind::symbol ? operands.back()->name : std::string_view();
}

std::optional<std::int64_t> Value::as_integer() const {
  if (!type->is_integer() || type->scalar.bits > 64) return std::nullopt;
  if (kind == Kind::zero) return 0;
  if (kind != Kind::number) return std::nullopt;
  const unsigned unused = 64 - type->scalar.bits;
  return static_cast<std::int64_t>(words.front() << unused) >> unused;
}

const Metadata& Module::node(std::string_view name) const {
  static const Metadata kNone;
  const auto found = metadata.find(name);
  return found == metadata.end() ? kNone : found->second;
}

std::string_view Module::annotation(const std::string& symbol, std::string_view name) const {
  const auto found = annotations.find(symbol);
  return found == annotations.end() ? std::string_view() : found->second[name];
}

bool Module::has_attribute(const Function& function, std::string_view name) const {
  const auto group = groups.find(function.group);
  return function.attributes.has(name) || (group != groups.end() && group->second.has(name));
}

std::string_view Module::attribute(const Function& function, std::string_view name) const {
  const auto group = groups.find(function.group);
  return function.attributes.has(name) || group == groups.end() ? function.attributes[name] : group->second[name];
}

}  // namespace halfwarp::llvm
