// Branches, calls and the functions that the toolkit would provide.
#include <fmt/core.h>

#include <algorithm>

#include "isa/ptx/lowering.hpp"

namespace halfwarp::ptx {
namespace {

/// Runs `body` with no guard, in the lanes whose guard holds.
template <class Body>
void under_guard(Emitter& out, Body body) {
  const unsigned skip = out.add_label("skip");
  if (out.guard) out.jump(skip, out.guard, !out.guard_negated);
  out.guard = {};
  out.guard_negated = false;
  body();
  out.place(skip);
}

void branch(Lowering& ptx, Operation& op) {
  op.ignore({"uni"});
  ptx.out.emit({.opcode = Opcode::bra, .target = ptx.label_of(op[0])});
}

void search_table(Emitter& out, Operand index, std::span<const unsigned> labels, unsigned first) {
  if (std::ranges::all_of(labels, [&](unsigned label) { return label == labels.front(); })) {
    out.jump(labels.front());
    return;
  }
  const auto half = static_cast<unsigned>(labels.size() / 2);
  const unsigned upper = out.add_label("cases");
  out.jump(upper, out.compare(Comparison::ge, Type::u32, index, imm(first + half)));
  search_table(out, index, labels.first(half), first);
  out.place(upper);
  search_table(out, index, labels.subspan(half), first + half);
}

/// A jump table becomes a binary search.
void indexed_branch(Lowering& ptx, Operation& op) {
  op.ignore({"idx", "uni"});
  const Binding* table = ptx.find(op[1].name);
  if (table == nullptr || table->targets == nullptr || table->targets->operands.empty())
    throw InputError("expected the label of a .branchtargets list");
  std::vector<unsigned> labels;
  labels.reserve(table->targets->operands.size());
  for (const Term& target : table->targets->operands) labels.push_back(ptx.label_of(target));
  under_guard(ptx.out, [&] { search_table(ptx.out, ptx.read(op[0], Type::u32), labels, 0); });
}

struct Call {
  std::vector<Term> results;
  std::vector<Term> arguments;
};

/// `__nv_sinf` is libdevice's name for sinf.
std::optional<Instruction> library_call(const std::string& name) {
  for (std::size_t mode = 0; mode < kLibraryNames.size(); ++mode) {
    const std::string as_double = "__nv_" + std::string(kLibraryNames.at(mode));
    if (name != as_double && name != as_double + 'f') continue;
    return Instruction{.opcode = Opcode::lib,
                       .type = name == as_double ? Type::f64 : Type::f32,
                       .mode = static_cast<std::uint8_t>(mode)};
  }
  return std::nullopt;
}

std::string_view why_missing(const std::string& name) {
  if (name.starts_with("cuda") || name.starts_with("__cudaCDP"))
    return "dynamic parallelism works only in a whole CUDA program, under halfwarp exec";
  return "this file does not define it";
}

/// C's functions, and the mangled names of C++'s new and delete, for objects and arrays, with and without a size.
std::optional<Instruction> heap_call(std::string_view name) {
  if (std::ranges::count(name_list("malloc", "_Znwm", "_Znam"), name) != 0)
    return Instruction{.opcode = Opcode::malloc, .type = Type::u64};
  if (std::ranges::count(name_list("free", "_ZdlPv", "_ZdaPv", "_ZdlPvm", "_ZdaPvm"), name) != 0)
    return Instruction{.opcode = Opcode::free, .type = Type::u64};
  return std::nullopt;
}

void call_builtin(Lowering& ptx, const Function& callee, const Call& call) {
  Instruction instruction = {.opcode = callee.name == "vprintf" ? Opcode::print : Opcode::trap};
  std::size_t operands = instruction.opcode == Opcode::print ? 2 : 3;
  if (const auto library = library_call(callee.name)) {
    instruction = *library;
    operands = instruction.mode < kUnaryLibraryCount ? 1 : 2;
  } else if (const auto on_heap = heap_call(callee.name)) {
    instruction = *on_heap;
    operands = 1;
  } else if (callee.name == "__cxa_pure_virtual") {
    operands = 0;
  } else if (callee.name != "vprintf" && callee.name != "__assertfail") {
    throw InputError(
        fmt::format("the call of '{}' is not supported: {}", plain_name(callee.name), why_missing(callee.name)));
  }
  if (call.arguments.size() < operands) throw InputError(fmt::format("{} has too few arguments", callee.name));
  const bool has_result = instruction.opcode != Opcode::trap && instruction.opcode != Opcode::free;
  for (std::size_t i = 0; i < operands; ++i) {
    const Type type = instruction.type_of(instruction.source_role(i));
    instruction.sources.push_back(
        ptx.parameter_from(call.arguments[i], callee.parameters[i], false)->load(ptx.out, 0, type));
  }
  if (!has_result) {
    ptx.out.emit(instruction);
    return;
  }
  const Operand result = ptx.out.compute(instruction);
  if (call.results.empty()) return;
  const Type type = ptx.out.kernel.type_of(result);
  if (ptx.declared_size(call.results[0]) != 0) {
    ptx.write(call.results[0], result, type);
  } else {
    ptx.parameter_from(call.results[0], callee.results[0], true)->store(ptx.out, 0, type, result);
  }
}

bool fits(Lowering& ptx, const std::vector<Declaration>& formals, const std::vector<Term>& actuals) {
  return std::ranges::equal(formals, actuals, [&](const Declaration& formal, const Term& actual) {
    const Binding* binding = ptx.find(actual.name);
    return binding == nullptr || !binding->parameter || bytes_of(*binding->declaration) == bytes_of(formal);
  });
}

/// Tries each function of the right shape whose address is ever taken.
void call_through_pointer(Lowering& ptx, Operand pointer, const Call& call) {
  Emitter& out = ptx.out;
  const unsigned done = out.add_label("called");
  for (const Function* candidate : ptx.index.pointed_at()) {
    if (candidate->is_kernel || !fits(ptx, candidate->parameters, call.arguments) ||
        !fits(ptx, candidate->results, call.results))
      continue;
    const unsigned next = out.add_label("other");
    out.jump(next, out.compare(Comparison::ne, Type::u64, pointer, imm(ptx.index.address_of(*candidate))));
    ptx.call(*candidate, call.results, call.arguments);
    out.jump(done);
    out.place(next);
  }
  out.emit({.opcode = Opcode::trap});
  out.place(done);
}

/// call (results), function, (arguments), prototype
void lower_call(Lowering& ptx, Operation& op) {
  op.ignore({"uni"});
  Call call;
  std::size_t at = 0;
  if (op[at].kind == Term::Kind::list) call.results = op[at++].items;
  const Term& target = op[at++];
  if (at < op.operand_count() && op[at].kind == Term::Kind::list) call.arguments = op[at++].items;
  if (at < op.operand_count()) op.skip(at);

  under_guard(ptx.out, [&] {
    const Function* callee = ptx.index.function(target.name);
    if (callee == nullptr) {
      call_through_pointer(ptx, ptx.read(target, Type::u64), call);
    } else if (callee->is_kernel || callee->parameters.size() != call.arguments.size() ||
               callee->results.size() != call.results.size()) {
      throw InputError(fmt::format("this call does not match the declaration of '{}'", target.name));
    } else if (callee->has_body) {
      ptx.call(*callee, call.results, call.arguments);
    } else {
      call_builtin(ptx, *callee, call);
    }
  });
}

void leave(Lowering& ptx, Operation& op) {
  op.ignore({"uni"});
  ptx.leave_function();
}

template <Opcode Kind>
void plain(Lowering& ptx, Operation& /*op*/) {
  ptx.out.emit({.opcode = Kind});
}

/// A signal to a profiler, which changes nothing.
void mark_event(Lowering& /*ptx*/, Operation& op) {
  op.ignore({"mask"});
  op.skip(0);
}

/// What changes a card's timing, but no value.
void leave_out(Lowering& ptx, Operation& op) {
  op.ignore({"u32", "global", "local", "L1", "L2"});
  op.skip(0);
  ptx.warn(fmt::format("{} does nothing here, so the timing can differ from a card's", op.name()));
}

constexpr Rule kControlRules[] = {{"bra", branch},
                                  {"brx", indexed_branch},
                                  {"call", lower_call},
                                  {"ret", leave},
                                  {"exit", plain<Opcode::exit>},
                                  {"trap", plain<Opcode::trap>},
                                  {"brkpt", plain<Opcode::trap>},
                                  {"nanosleep", leave_out},
                                  {"pmevent", mark_event},
                                  {"prefetch", leave_out},
                                  {"prefetchu", leave_out}};

}  // namespace

std::span<const Rule> control_rules() { return kControlRules; }

}  // namespace halfwarp::ptx
