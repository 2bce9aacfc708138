// Calls. Each part of an argument or a result travels in a `.param` variable of its own.
#include <fmt/core.h>

#include "emulator/support/text.hpp"
#include "isa/llvm/rules/rules.hpp"

namespace halfwarp::llvm {
namespace {

std::string declare_parts(Writer& out, const std::string& name, const std::vector<Scalar>& types) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < types.size(); ++i) {
    out.emit_text(part_declaration(name, i, types[i]) + ';', false);
    names.push_back(fmt::format("{}_{}", name, i));
  }
  return join(names);
}

Operands emit_call(Writer& out, const std::string& target, const Operands& arguments,
                   const std::vector<Scalar>& results) {
  std::vector<Scalar> types;
  for (const Operand& argument : arguments) types.push_back(argument.type);
  out.emit_text("{", false);
  const std::string given = declare_parts(out, "$given", types);
  write_parameter(out, "$given", arguments);
  const std::string returned = declare_parts(out, "$returned", results);
  out.emit_text(fmt::format("call.uni ({}), {}, ({});", returned, target, given), !target.starts_with("__nv_"));
  Operands parts = read_parameter(out, "$returned", results);
  out.emit_text("}", false);
  return parts;
}

void call_function(Selector& ir, const Value& call) {
  const Value* callee = call.operands.back();
  if (callee->kind == Value::Kind::assembly) return select_assembly(ir, call);
  while (callee->kind == Value::Kind::expression && callee->is("bitcast")) callee = &(*callee)[0];
  const auto named = ir.file.module.function_named.find(callee->name);
  const bool is_direct = callee->kind == Value::Kind::symbol && named != ir.file.module.function_named.end();
  if (is_direct && named->second->is_variadic)
    throw InputError(fmt::format("'{}' takes a varying number of arguments, which is not supported", callee->name));
  Operands arguments;
  for (std::size_t i = 0; i + 1 < call.operands.size(); ++i) {
    for (const Operand& part : ir.parts(call[i])) arguments.push_back(part);
  }
  const std::string target = is_direct ? ptx_name(callee->name) : ir.out.in_register(ir.scalar(*callee)).text;
  ir.define(call, emit_call(ir.out, target, arguments, call.type->scalars()));
}

constexpr Rule kCallRules[] = {{"call", call_function}};

}  // namespace

Operands read_parameter(Writer& out, const std::string& name, const std::vector<Scalar>& types) {
  Operands parts;
  for (const Scalar type : types) {
    const Operand whole = out.new_register({register_bits(type)});
    out.emit_text(fmt::format("ld.param{} {}, [{}_{}];", bits_suffix(whole.type), whole.text, name, parts.size()),
                  false);
    parts.push_back(viewed_as(type, out.resized(whole, type.bits)));
  }
  return parts;
}

void write_parameter(Writer& out, const std::string& name, const Operands& parts) {
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Operand held = parts[i].type == kPredicate ? out.extended(parts[i], false) : parts[i];
    out.emit_text(fmt::format("st.param{} [{}_{}], {};", bits_suffix(held.type), name, i, held.text), false);
  }
}

Operand call_library(Selector& ir, const std::string& name, const Operands& arguments) {
  const Scalar type = arguments.front().type;
  const std::string symbol = "__nv_" + name + (float_suffix(type) == ".f32" ? "f" : "");
  std::vector<std::string> formals;
  for (const Operand& argument : arguments)
    formals.push_back(part_declaration("$argument", formals.size(), argument.type));
  ir.file.library.insert(
      fmt::format(".extern .func ({}) {}({});\n", part_declaration("$result", 0, type), symbol, join(formals)));
  return emit_call(ir.out, symbol, arguments, {type}).front();
}

std::span<const Rule> call_rules() { return kCallRules; }

}  // namespace halfwarp::llvm
