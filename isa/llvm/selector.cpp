// Walks a function's blocks, and finds the rule for each instruction.
#include "isa/llvm/selector.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "emulator/support/text.hpp"
#include "isa/llvm/rules/rules.hpp"
#include "isa/llvm/signatures.hpp"

namespace halfwarp::llvm {
namespace {

/// "llvm.abs" for "llvm.abs.v2i32".
std::string_view without_types(std::string_view name) {
  while (name.find('.') != std::string::npos) {
    const std::string_view last = name.substr(name.rfind('.') + 1);
    const std::string_view letters = last.substr(0, last.find_first_of("0123456789"));
    if (letters == last || (letters != "i" && letters != "f" && letters != "bf" && letters != "p" && letters != "v"))
      break;
    name.remove_suffix(last.size() + 1);
  }
  return name;
}

bool is_wide(const Value& value) { return value.type->is_integer() && value.type->scalar.bits > 64; }

const Rule* rule_for(const Value& value) {
  const std::string_view name = value.callee().starts_with("llvm.") ? without_types(value.callee()) : value.opcode;
  const std::span<const Rule> wide = wide_integer_rules();
  const bool has_wide = is_wide(value) || (!value.operands.empty() && is_wide(value[0]));
  if (const Rule* rule = has_wide ? find_named(wide, name) : nullptr) return rule;
  for (const auto rules : {address_rules(), memory_rules(), integer_rules(), float_rules(), cast_rules(),
                           control_rules(), call_rules(), aggregate_rules(), division_rules(), bit_rules(),
                           overflow_rules(), float_function_rules(), copy_rules(), atomic_rules()}) {
    if (const Rule* rule = find_named(rules, name)) return rule;
  }
  return nullptr;
}

bool forbids_unrolling(const Module& module, const Metadata& loop) {
  constexpr std::size_t kMostHints = 32;
  const std::span<const std::string> hints(loop.items.data(), std::min(loop.items.size(), kMostHints));
  return std::ranges::any_of(hints, [&](const std::string& hint) {
    const std::vector<std::string>& items = module.node(hint).items;
    return items == std::vector<std::string>{"llvm.loop.unroll.disable"} ||
           items == std::vector<std::string>{"llvm.loop.unroll.count", "1"};
  });
}

}  // namespace

Selector::Selector(Translation& translation, const Function& selected, bool is_kernel)
    : file(translation),
      function(selected),
      dominators(selected),
      loops(selected, dominators),
      pointers(translation.module, selected, is_kernel),
      out(selected, dominators, loops, translation.budget),
      is_kernel_(is_kernel),
      flushes_denormals_(translation.module.attribute(selected, "denormal-fp-math-f32").starts_with("preserve-sign")) {}

std::string Selector::run() {
  if (function.is_variadic) throw InputError("a function with a varying number of arguments is not supported");
  if (is_kernel_ && function.result->kind != Type::Kind::nothing) throw InputError("a kernel cannot return a value");
  find_phis();
  mark_rolled_loops();
  out.place = file.lines.of_function(function);
  out.emit_text({});
  read_arguments();
  for (const unsigned block : dominators.order()) {
    out.block = block;
    for (const Value* instruction : function.blocks[block].instructions) {
      current_ = instruction;
      out.place = file.lines.of_instruction(*instruction, function);
      if (rolled_loops_.erase(block) != 0) out.emit_text(".pragma \"nounroll\";");
      select(*instruction);
    }
  }
  if (!file.module.has_attribute(function, "optnone")) out.move_locals_to_registers();
  return out.finish();
}

void Selector::select(const Value& value) {
  if (value.callee().starts_with("llvm.nvvm.")) return select_nvvm(*this, value);
  const Rule* rule = rule_for(value);
  if (rule == nullptr)
    throw InputError(fmt::format("'{}' is not supported", value.is("call") ? value.callee() : value.opcode));
  rule->select(*this, value);
}

void Selector::read_arguments() {
  for (std::size_t i = 0; i < function.arguments.size(); ++i) {
    const Value& argument = *function.arguments[i];
    Pointer source = {{Space::parameter}, {kLong, kernel_parameter_name(function, i)}};
    const Operands passed =
        is_kernel_ ? Operands() : read_parameter(out, fmt::format("$argument{}", i), argument.type->scalars());
    if (argument.named_type == nullptr) {
      const Manner manner = {argument.type->layout().alignment, {}, argument.attributes.has("signext")};
      define(argument, is_kernel_ ? load(out, source, *argument.type, manner) : passed);
      continue;
    }
    if (!argument.type->is_pointer() || argument.type->space != Space::generic)
      throw InputError("a byval argument must be a generic pointer");
    if (!is_kernel_) source = {{}, passed.front()};
    if (pointers.of(argument).space == Space::local) {
      const Type::Layout& layout = argument.named_type->layout();
      const std::uint64_t alignment = alignment_in(argument.attributes, layout.alignment);
      const Pointer copy = {pointers.of(argument), out.add_local(layout.size, alignment)};
      copy_bytes(out, copy, source, layout.size, alignment);
      source = copy;
    }
    define_pointer(argument, source);
  }
}

/// The IR marks the branch that closes a loop, and PTX the block that opens it.
void Selector::mark_rolled_loops() {
  for (const unsigned block : dominators.order()) {
    const Value& branch = *function.blocks[block].instructions.back();
    if (!forbids_unrolling(file.module, file.module.node(branch.attributes["!llvm.loop"]))) continue;
    for (const unsigned target : branch.blocks) {
      if (dominators.dominates(target, block)) rolled_loops_.insert(target);
    }
  }
}

std::string Selector::float_type(Scalar type) const {
  return (flushes_denormals_ && type == kSingle ? ".ftz" : "") + float_suffix(type);
}

}  // namespace halfwarp::llvm
