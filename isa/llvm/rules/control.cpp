// The instructions that end a block, and the intrinsics that compute nothing.
#include <algorithm>
#include <utility>

#include "isa/llvm/rules/rules.hpp"

namespace halfwarp::llvm {
namespace {

void jump(Writer& out, const std::string& label) { out.emit_text("bra.uni " + label + ';'); }

void emit_copies(Writer& out, const std::vector<std::string>& copies) {
  for (const std::string& copy : copies) out.emit_text(copy);
}

/// The copies for the way out of a loop follow the branch, so that they are not made on every trip.
void branch(Selector& ir, const Value& value) {
  Writer& out = ir.out;
  const bool is_conditional = !value.operands.empty();
  const Operand condition = is_conditional ? out.in_register(ir.scalar(value[0])) : Operand();
  auto copies = ir.copies_by_target();
  unsigned taken = value.blocks.front();
  unsigned other = value.blocks.back();
  const auto copies_later = [&](unsigned target) {
    return copies.contains(target) && ir.loops.leaves_loop(out.block, target);
  };
  const bool is_negated = copies_later(taken);
  if (is_negated) std::swap(taken, other);
  const bool is_late = taken != other && copies_later(other);
  for (const auto& [target, lines] : copies) {
    if (!is_late || target != other) emit_copies(out, lines);
  }
  out.start_branches();
  if (is_conditional) out.jump_if(condition, out.label_of(taken), is_negated);
  if (is_late) emit_copies(out, copies[other]);
  jump(out, out.label_of(other));
}

struct Case {
  std::int64_t value;
  unsigned block;
};

void search_cases(Writer& out, const Operand& tested, std::span<const Case> cases, unsigned otherwise) {
  constexpr std::size_t kMostInRow = 3;
  const auto value_of = [&](const Case& each) { return literal(tested.type, static_cast<std::uint64_t>(each.value)); };
  if (cases.size() <= kMostInRow) {
    for (const Case& each : cases) out.jump_if(out.compare("eq.u", tested, value_of(each)), out.label_of(each.block));
    return jump(out, out.label_of(otherwise));
  }
  const std::size_t half = cases.size() / 2;
  const std::string upper = out.new_label();
  out.jump_if(out.compare("ge.s", tested, value_of(cases[half])), upper);
  search_cases(out, tested, cases.first(half), otherwise);
  out.emit_text(upper + ':');
  search_cases(out, tested, cases.subspan(half), otherwise);
}

/// A binary search. Each of its comparisons is made on only some paths, so no other block may reuse one.
void choose_case(Selector& ir, const Value& value) {
  for (const auto& [target, lines] : ir.copies_by_target()) emit_copies(ir.out, lines);
  const Operand own = ir.out.extended(ir.scalar(value[0]), true);
  const Operand tested = ir.out.new_register(own.type);
  ir.out.emit("mov" + bits_suffix(own.type), {tested, own});
  std::vector<Case> cases;
  for (std::size_t i = 1; i < value.operands.size(); ++i) {
    const auto constant = value[i].as_integer();
    if (!constant || value[i].type != value[0].type) throw InputError("a case must be a constant of the tested type");
    cases.push_back({*constant, value.blocks[i]});
  }
  std::ranges::sort(cases, {}, &Case::value);
  ir.out.start_branches();
  search_cases(ir.out, tested, cases, value.blocks.front());
}

void leave(Selector& ir, const Value& value) {
  if ((value.operands.empty() ? value.type : value[0].type) != ir.function.result)
    throw InputError("this does not return the function's type");
  if (!value.operands.empty()) write_parameter(ir.out, "$result", ir.parts(value[0]));
  ir.out.emit("ret", {});
}

void trap(Selector& ir, const Value& /*value*/) { ir.out.emit("trap", {}); }
void phi(Selector& ir, const Value& value) { ir.read_phi(value); }

/// It only informs the optimiser or a debugger.
void leave_out(Selector& /*ir*/, const Value& /*value*/) {}

constexpr Rule kControlRules[] = {{"br", branch},
                                  {"switch", choose_case},
                                  {"ret", leave},
                                  {"phi", phi},
                                  {"unreachable", trap},
                                  {"llvm.trap", trap},
                                  {"llvm.debugtrap", trap},
                                  {"llvm.assume", leave_out},
                                  {"llvm.donothing", leave_out},
                                  {"llvm.sideeffect", leave_out},
                                  {"llvm.fake.use", leave_out},
                                  {"llvm.lifetime.start", leave_out},
                                  {"llvm.lifetime.end", leave_out},
                                  {"llvm.experimental.noalias.scope.decl", leave_out},
                                  {"llvm.dbg.value", leave_out},
                                  {"llvm.dbg.declare", leave_out},
                                  {"llvm.dbg.assign", leave_out},
                                  {"llvm.dbg.label", leave_out}};

}  // namespace

std::span<const Rule> control_rules() { return kControlRules; }

}  // namespace halfwarp::llvm
