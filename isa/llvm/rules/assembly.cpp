// Inline assembly is PTX already, and needs only its operands put in.
//
//   call i32 asm "add.s32 $0, $1, 1;", "=r,r"(i32 %x)      ->      add.s32 %r2, %r1, 1;
#include <fmt/core.h>

#include <algorithm>

#include "emulator/support/text.hpp"
#include "isa/llvm/rules/rules.hpp"

namespace halfwarp::llvm {
namespace {

/// `$1` and `${1:x}` are operands, `${:uid}` is a number for labels, and `$$` is a dollar sign.
std::string with_operands(std::string_view text, const Operands& operands, const std::string& unique) {
  std::string filled;
  for (std::size_t mark = 0; (mark = text.find('$')) != std::string::npos;) {
    filled += text.substr(0, mark);
    text.remove_prefix(mark + 1);
    if (const std::size_t escape = text.empty() ? std::string::npos : std::string_view("$(|)").find(text.front());
        escape != std::string::npos) {
      filled += "${|}"[escape];
      text.remove_prefix(1);
      continue;
    }
    const bool is_braced = text.starts_with('{') && text.find('}') != std::string::npos;
    const std::string_view name = text.substr(0, is_braced ? text.find('}') + 1 : text.find_first_not_of("0123456789"));
    const std::uint64_t index =
        parse_size(is_braced ? name.substr(1, name.find_first_of(":}") - 1) : name).value_or(UINT64_MAX);
    if (name != "{:uid}" && index >= operands.size()) throw InputError("this assembly names an operand that it lacks");
    filled += name == "{:uid}" ? unique : operands[static_cast<std::size_t>(index)].text;
    text.remove_prefix(name.size());
  }
  return filled += text;
}

/// A vector that fills one register is passed as its bits.
Scalar register_for(const Type& type) {
  if (type.scalar.bits != 0 && type.scalar.bits <= 64) return type.scalar;
  if (type.kind != Type::Kind::vector || type.layout().size > 8)
    throw InputError("an operand of assembly must fit one register");
  return {8 * static_cast<unsigned>(type.layout().size)};
}

std::vector<const Type*> result_types(const Value& call) {
  if (call.type->kind == Type::Kind::nothing) return {};
  return call.type->kind == Type::Kind::structure ? call.type->members : std::vector{call.type};
}

Operand input_for(Selector& ir, const Value& argument, const std::string& constraint) {
  Writer& out = ir.out;
  Operand value = out.regrouped(ir.parts(argument), {register_for(*argument.type)}).front();
  const bool is_integer = !value.type.is_float();
  if (value.constant && (constraint == "n" || constraint == "i"))
    return is_integer ? out.resized(value, 64, value.type != kPredicate) : value;
  if (constraint.size() != 1 || std::string_view("bchrlfdN").find(constraint) == std::string::npos)
    throw InputError(fmt::format("the constraint '{}' of this assembly is not supported", constraint));
  if (is_integer && constraint != "b") {
    const bool is_long = constraint == "l" || constraint == "N" || constraint == "d";
    value = out.resized(value, is_long ? 64 : constraint == "r" ? 32 : std::max(value.type.bits, 16U));
  }
  return out.in_register(value);
}

}  // namespace

void select_assembly(Selector& ir, const Value& call) {
  Writer& out = ir.out;
  const Value& assembly = *call.operands.back();
  const std::vector<const Type*> results = result_types(call);
  Operands operands;
  for (const Type* type : results) operands.push_back(out.new_register(register_for(*type)));
  bool has_effects = assembly.attributes.has("sideeffect");
  std::size_t taken = 0;
  for (const std::string& constraint : split(assembly.attributes["constraints"], ',')) {
    has_effects |= constraint == "~{memory}";
    if (constraint.find('*') != std::string::npos)
      throw InputError("assembly with operands in memory is not supported");
    if (constraint.empty() || constraint.front() == '=' || constraint.front() == '~') continue;
    if (taken + 1 == call.operands.size()) throw InputError("this assembly has too few operands");
    const Value& argument = call[taken++];
    if (const std::uint64_t tied = parse_size(constraint).value_or(UINT64_MAX); tied < results.size()) {
      const Operand result = operands[static_cast<std::size_t>(tied)];
      const Operand first = out.regrouped(ir.parts(argument), {result.type}).front();
      out.emit_text(fmt::format("mov{} {}, {};", bits_suffix(result.type), result.text, first.text), false);
      operands.push_back(result);
    } else {
      operands.push_back(input_for(ir, argument, constraint));
    }
  }
  out.emit_text(with_operands(assembly.name, operands, std::to_string(call.line)), has_effects);
  Operands parts;
  for (std::size_t i = 0; i < results.size(); ++i) {
    for (const Operand& part : out.regrouped({operands[i]}, results[i]->scalars())) parts.push_back(part);
  }
  ir.define(call, parts);
}

}  // namespace halfwarp::llvm
