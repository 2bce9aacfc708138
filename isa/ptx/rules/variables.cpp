// The instructions of isa/ptx/source_variables.hpp. Each becomes a move to a register that is named after the
// variable, or is called `line`, and that nothing else writes.
#include "isa/ptx/lowering.hpp"

namespace halfwarp::ptx {
namespace {

void mark_line(Lowering& ptx) {
  std::optional<unsigned>& own = ptx.variables->line_register;
  if (!own) own = ptx.out.add_register("line", Type::u32).value;
  ptx.out.emit({.opcode = Opcode::mov,
                .type = Type::u32,
                .results = {{Operand::Kind::reg, *own}},
                .sources = {imm(ptx.out.line.line)}});
}

void mark_variable(Lowering& ptx, Operation& op) {
  if (!ptx.variables) op.unsupported("halfwarp knows no such instruction");
  if (op.take("line")) return mark_line(ptx);
  const Term& number = op[0];
  if (number.kind != Term::Kind::number ||
      static_cast<std::uint64_t>(number.number.integer) >= ptx.variables->all.size())
    op.unsupported("there is no such variable");
  SourceVariable& variable = ptx.variables->all[static_cast<std::size_t>(number.number.integer)];
  const bool is_scope = op.take("scope");
  const Type type = !is_scope && op.take("set") ? op.take_type() : Type::b32;
  std::optional<unsigned>& own = is_scope ? variable.scope_register : variable.value_register;
  if (!own) {
    const char* suffix = is_scope ? "_in_scope" : variable.home == SourceVariable::Home::in_memory ? "_address" : "";
    own = ptx.out.add_register(variable.name + suffix, type).value;
  }
  variable.is_in_recursion = variable.is_in_recursion || ptx.is_in_subroutine();
  ptx.out.emit({.opcode = Opcode::mov,
                .type = type,
                .results = {{Operand::Kind::reg, *own}},
                .sources = {ptx.read(op[1], type)}});
}

constexpr Rule kVariableRules[] = {{"halfwarp", mark_variable}};

}  // namespace

std::span<const Rule> variable_rules() { return kVariableRules; }

}  // namespace halfwarp::ptx
