// Turns PTX operands into halfwarp's.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "emulator/support/text.hpp"
#include "isa/ptx/lowering.hpp"

namespace halfwarp::ptx {
namespace {

[[noreturn]] void fail_undeclared(const Term& term) {
  throw InputError(term.kind == Term::Kind::name
                       ? fmt::format("'{}' is not declared, or is a special register that halfwarp lacks", term.name)
                       : "expected a single register or number");
}

std::optional<Operand> special_register(Emitter& out, const std::string& name) {
  if (name == "WARP_SZ") return Operand::special(Special::warpsize);
  if (name == "%globaltimer_lo") return out.convert(Type::u32, Type::u64, Operand::special(Special::globaltimer));
  if (name == "%globaltimer_hi" || name == "%clock_hi") {
    const Operand whole = Operand::special(name == "%clock_hi" ? Special::clock64 : Special::globaltimer);
    return out.convert(Type::u32, Type::u64, out.compute(Opcode::shr, Type::u64, {whole, imm(32)}));
  }
  if (name.starts_with("%lanemask_")) {
    const auto from_lane = [&](std::uint64_t bits) {
      return out.compute(Opcode::shl, Type::b32, {imm(bits), Operand::special(Special::laneid)});
    };
    if (name.ends_with("_eq")) return from_lane(1);
    if (name.ends_with("_ge")) return from_lane(UINT32_MAX);
    if (name.ends_with("_gt")) return from_lane(UINT32_MAX - 1);
    if (name.ends_with("_lt")) return out.compute(Opcode::bit_not, Type::b32, {from_lane(UINT32_MAX)});
    if (name.ends_with("_le")) return out.compute(Opcode::bit_not, Type::b32, {from_lane(UINT32_MAX - 1)});
  }
  const auto found = std::ranges::find(kSpecialNames, std::string_view(name).substr(1));
  if (!name.starts_with('%') || found == kSpecialNames.end()) return std::nullopt;
  return Operand::special(static_cast<Special>(found - kSpecialNames.begin()));
}

Operand load_handle(Emitter& out, const Place& reference) {
  return out.compute({.opcode = Opcode::ld, .type = Type::u64, .space = reference.space, .address = reference.address});
}

constexpr std::string_view kElementNames = "xyzw";
constexpr std::string_view kColourNames = "rgba";

/// `v.r` is another name for `v.x`.
std::string with_usual_element(std::string name) {
  const bool is_element = name.size() > 2 && name[name.size() - 2] == '.';
  if (const std::size_t at = is_element ? kColourNames.find(name.back()) : std::string::npos; at != std::string::npos)
    name.back() = kElementNames[at];
  return name;
}

bool has_element(const Declaration& vector, std::string_view element) {
  return vector.vector_length > 1 && element.size() == 1 && kElementNames.find(element) < vector.vector_length;
}

bool is_whole_vector(const Binding* binding, const Term& term) {
  return binding != nullptr && binding->reg && binding->declaration->vector_length > 1 &&
         term.name.find('.') == std::string::npos;
}

/// The declaration of `%r<20>` for `%r7`, or of a vector `v` for `v.x`.
const Declaration* family_of(const std::map<std::string, Binding>& scope, const std::string& name) {
  const std::size_t dot = name.rfind('.');
  const std::string whole = name.substr(0, dot);
  for (std::size_t end = whole.size(); end > 0; --end) {
    const auto found = scope.find(whole.substr(0, end));
    const Declaration* declaration = found == scope.end() ? nullptr : found->second.declaration;
    if (declaration != nullptr && (dot == std::string::npos || has_element(*declaration, name.substr(dot + 1)))) {
      const bool is_member = end == whole.size()
                                 ? dot != std::string::npos
                                 : parse_size(whole.substr(end)).value_or(UINT64_MAX) < declaration->range;
      if (is_member) return declaration;
    }
    if (whole[end - 1] < '0' || whole[end - 1] > '9') break;
  }
  return nullptr;
}

}  // namespace

std::uint64_t literal_bits(const Term& term, Type type) {
  const Number number = term.number;
  if (type == Type::pred) return number.real != 0 ? 1 : 0;
  if (!number.is_real && !kFloatTypes.contains(type)) {
    const auto bits = static_cast<std::uint64_t>(decode(static_cast<std::uint64_t>(number.integer), type).integer);
    return size_of(type) == 8 ? bits : bits & UINT32_MAX;
  }
  if (size_of(type) == 8) return std::bit_cast<std::uint64_t>(number.real);
  return term.float_bits.value_or(std::bit_cast<std::uint32_t>(static_cast<float>(number.real)));
}

Binding* Lowering::find(const std::string& written) {
  const std::string name = with_usual_element(written);
  std::deque<Scope>& scopes = frames_.back().scopes;
  for (auto scope = scopes.rbegin(); scope != scopes.rend(); ++scope) {
    auto found = scope->find(name);
    if (found == scope->end()) {
      const Declaration* family = family_of(*scope, name);
      if (family == nullptr) continue;
      found = scope->emplace(name, Binding{family}).first;
    }
    // Registers and parameters are made when they are first named.
    Binding& binding = found->second;
    const std::string space = binding.declaration != nullptr ? binding.declaration->space : "";
    if (space == "reg" && !binding.reg) binding.reg = out.add_register(name, element_type(*binding.declaration));
    if (space == "param" && !binding.parameter) binding.parameter = std::make_shared<Parameter>();
    return &binding;
  }
  return nullptr;
}

/// The value of a name, in the size that is wanted, and with the negation or the offset that the term gives it.
static Operand as_written(Emitter& out, const Term& term, Operand value, Type type) {
  const Type held = out.kernel.type_of(value);
  if ((held == Type::pred) != (type == Type::pred) || size_of(held) < size_of(type)) {
    throw InputError(fmt::format("'{}' cannot hold a .{}", term.name, name_of(type)));
  }
  if (size_of(held) == 8 && size_of(type) < 8) value = out.convert(Type::u32, Type::u64, value);
  if (term.is_negated) value = out.compute(Opcode::bit_not, type, {value});
  if (term.offset == 0) return value;
  const Type sum_type = size_of(type) == 8 ? Type::u64 : Type::u32;
  return out.compute(Opcode::add, sum_type,
                     {value, out.convert(sum_type, Type::i64, imm(static_cast<std::uint64_t>(term.offset)))});
}

Operand Lowering::read(const Term& term, Type type) {
  // Triton writes braces round a single register.
  if (term.kind == Term::Kind::vector && term.items.size() == 1) return read(term.items.front(), type);
  if (term.kind == Term::Kind::number) return imm(literal_bits(term, type));
  if (term.kind != Term::Kind::name) fail_undeclared(term);
  Binding* binding = find(term.name);
  if (is_whole_vector(binding, term)) throw InputError(fmt::format("'{}' is a vector; name one element", term.name));
  const Declaration* variable = binding != nullptr ? binding->declaration : index.variable(term.name);
  Parameter* parameter = binding != nullptr ? binding->parameter.get() : nullptr;
  Operand value;
  if (binding != nullptr && binding->reg) {
    value = binding->reg;
  } else if (variable != nullptr && is_texture_reference(*variable)) {
    value = parameter != nullptr ? parameter->load(out, 0, Type::u64) : load_handle(out, place_of(*variable));
  } else if (variable != nullptr) {
    value = address_value(parameter != nullptr ? spill(*parameter, *variable) : place_of(*variable));
    if (size_of(type) == 8)
      value = out.convert(Type::u64, value.is_immediate() ? type : out.kernel.type_of(value), value);
  } else if (const Function* function = index.function(term.name)) {
    return imm(index.address_of(*function));
  } else if (const auto special = special_register(out, term.name)) {
    value = size_of(type) == 8 ? out.convert(Type::u64, out.kernel.type_of(*special), *special) : *special;
  } else {
    fail_undeclared(term);
  }
  return as_written(out, term, value, type);
}

void Lowering::write(const Term& term, Operand value, Type type) {
  if (term.kind == Term::Kind::vector && term.items.size() == 1) return write(term.items.front(), value, type);
  if (term.name == "_") return;
  const Binding* binding = find(term.name);
  if (binding == nullptr) fail_undeclared(term);
  if (term.offset != 0 || term.is_negated) throw InputError("a result must be a plain register");
  const Type held = out.kernel.type_of(binding->reg);
  if (!binding->reg || is_whole_vector(binding, term) || (held == Type::pred) != (type == Type::pred) ||
      size_of(held) < size_of(type)) {
    throw InputError(fmt::format("'{}' is not a register that can hold a .{}", term.name, name_of(type)));
  }
  if (size_of(held) == 8 && size_of(type) < 8) {
    const bool is_signed = kSignedTypes.contains(type);
    value = out.convert(is_signed ? Type::i64 : Type::u64, is_signed ? Type::i32 : Type::u32, value);
  }
  out.assign(binding->reg, value);
}

unsigned Lowering::declared_size(const Term& term) {
  const Binding* binding = find(term.name);
  return binding != nullptr && binding->reg ? size_of(element_type(*binding->declaration)) : 0;
}

std::vector<Term> Lowering::elements_of(const Term& term, unsigned count) {
  if (term.kind == Term::Kind::vector) {
    if (term.items.size() != count) throw InputError(fmt::format("expected {} in braces", plural(count, "operand")));
    return term.items;
  }
  if (count > kElementNames.size()) throw InputError(fmt::format("expected {} operands in braces", count));
  std::vector<Term> elements(count, term);
  for (unsigned i = 0; count > 1 && i < count; ++i) elements[i].name += {'.', kElementNames.at(i)};
  return elements;
}

std::vector<Operand> Lowering::read_tuple(const Term& term, unsigned count, Type type) {
  std::vector<Operand> values;
  for (const Term& element : elements_of(term, count)) values.push_back(read(element, type));
  return values;
}

void Lowering::write_tuple(const Term& term, std::span<const Operand> values, Type type) {
  const std::vector<Term> elements = elements_of(term, static_cast<unsigned>(values.size()));
  for (std::size_t i = 0; i < values.size(); ++i) write(elements[i], values[i], type);
}

std::vector<Operand> Lowering::compute_tuple(Instruction instruction) {
  const unsigned length = instruction.length_of(Role::result);
  if (length == 1) return {out.compute(std::move(instruction))};
  for (unsigned i = 0; i < length; ++i) instruction.results.push_back(out.temporary(instruction.type));
  out.emit(instruction);
  return instruction.results;
}

Term Lowering::in_braces(const Term& term) {
  const Binding* binding = find(term.name);
  if (!is_whole_vector(binding, term) || binding->declaration->vector_length > kElementNames.size()) return term;
  return {.kind = Term::Kind::vector, .at = term.at, .items = elements_of(term, binding->declaration->vector_length)};
}

Place Lowering::place_of(const Term& term, Space space) {
  if (term.kind != Term::Kind::address || term.items.size() != 1) throw InputError("expected an address in brackets");
  Term inner = term.items.front();
  const bool is_near = inner.offset >= -Address::kLargestOffset / 2 && inner.offset <= Address::kLargestOffset / 2;
  const std::int64_t offset = is_near ? std::exchange(inner.offset, 0) : 0;
  const Binding* binding = find(inner.name);
  const Declaration* variable = binding != nullptr ? binding->declaration : index.variable(inner.name);
  if (variable != nullptr && variable->space != "reg" && variable->space != "param" && is_near) {
    Place place = place_of(*variable);
    if (space != Space::generic && space != place.space)
      throw InputError(fmt::format("'{}' is not in {} memory", inner.name, name_of(space)));
    place.address.offset += offset;
    return place;
  }
  const Type type = declared_size(inner) == 4 ? Type::b32 : Type::b64;
  if (type == Type::b32 && uses_pointers(space) && !index.module().has_address_size)
    throw InputError("this address has 32 bits, and only 64-bit PTX is supported: compile with -m64");
  Operand pointer = read(inner, type);
  if (uses_pointers(space)) pointer = out.convert(Type::u64, type, pointer);
  if (!pointer.is_register()) pointer = out.compute(Opcode::mov, Type::b64, {pointer});
  return {space, uses_pointers(space) ? Address{pointer, {}, offset} : Address{{}, pointer, offset}};
}

unsigned Lowering::label_of(const Term& term) {
  const Binding* binding = find(term.name);
  if (binding == nullptr || !binding->label || binding->targets->kind != Statement::Kind::label) {
    throw InputError(fmt::format("unknown label '{}'", term.name));
  }
  return *binding->label;
}

Operand Lowering::carry() {
  if (!carry_) carry_ = out.add_register("carry", Type::pred);
  return carry_;
}

}  // namespace halfwarp::ptx
