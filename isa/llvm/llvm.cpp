#include "isa/llvm/llvm.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "emulator/support/text.hpp"
#include "isa/llvm/selector.hpp"
#include "isa/llvm/signatures.hpp"
#include "isa/ptx/syntax.hpp"

namespace halfwarp::llvm {
namespace {

/// The line that is shown may be the source's, so "this" needs the name of the IR's instruction.
std::string cause_with_subject(const std::string& cause, const Value* culprit) {
  if (culprit == nullptr || !cause.starts_with("this ")) return cause;
  return fmt::format("in LLVM's '{}': {}",
                     culprit->callee().empty() ? std::string_view(culprit->opcode) : culprit->callee(), cause);
}

std::string definition_of(Translation& file, const Function& function) {
  const bool is_entry = is_kernel(file.module, function);
  std::string head = fmt::format("{} {}()", is_entry ? ".entry" : ".func", ptx_name(function.name));
  std::optional<Selector> selector;
  std::string body;
  try {
    head = is_entry ? kernel_head(file.module, function) : function_head(function, file.budget);
    body = selector.emplace(file, function, is_entry).run();
  } catch (const InputError& error) {
    if (!error.where().file.empty()) throw;
    const Value* culprit = selector ? selector->current() : nullptr;
    body = fmt::format("\t{}\n\t{}\n\t.pragma \"{}\", {};\n", file.lines.of_function(function),
                       culprit != nullptr ? file.lines.of_instruction(*culprit, function) : "", ptx::kRefusalPragma,
                       quoted(cause_with_subject(error.cause(), culprit)));
  }
  return fmt::format("\n{}\n{{\n{}}}\n", head, body);
}

std::string declaration_of(const Function& function, Budget& budget) try {
  return function.name.starts_with("llvm.") ? "" : fmt::format(".extern {};\n", function_head(function, budget));
} catch (const InputError&) {
  return "";  // a call of it is refused for the same reason
}

}  // namespace

CompiledSource translate(SourceFile source, const Options& options) {
  Module module = {std::move(source)};
  parse(module);
  Translation file = {module, options, SourceLines(module), Variables(module)};
  CompiledSource compiled = {.ptx = {}, .diagnostics = {}, .parameters = {}, .shapes = file.variables.shapes()};
  std::string declarations;
  std::string definitions;
  for (const Function& function : module.functions) {
    if (function.blocks.empty()) {
      declarations += declaration_of(function, file.budget);
      continue;
    }
    definitions += definition_of(file, function);
    if (is_kernel(module, function)) compiled.parameters[ptx_name(function.name)] = source_parameters(module, function);
  }
  for (const std::string& declaration : file.library) declarations += declaration;
  compiled.ptx = ".version 6.3\n.target sm_70\n.address_size 64\n\n" + file.lines.files() + declarations +
                 file.variables.declarations() + definitions;
  return compiled;
}

}  // namespace halfwarp::llvm
