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

std::string refusal(const std::string& place, const std::string& cause) {
  return fmt::format("\t{}\n\t.pragma \"{}\", {};\n", place, ptx::kRefusalPragma, quoted(cause));
}

std::string definition_of(Translation& file, const Function& function, bool is_kernel, const Kernels& kernels) {
  std::string head = fmt::format("{} {}()", is_kernel ? ".entry" : ".func", ptx_name(function.name));
  std::optional<Selector> selector;
  std::string body;
  try {
    head = is_kernel ? kernels.head_of(function) : function_head(function);
    body = selector.emplace(file, function, is_kernel).run();
  } catch (const InputError& error) {
    if (!error.where().file.empty()) throw;
    body = refusal(file.lines.of_function(function), error.cause());
    if (selector && selector->current() != nullptr) {
      body = '\t' + file.lines.of_function(function) + '\n' +
             refusal(file.lines.of_instruction(*selector->current(), function), error.cause());
    }
  }
  return fmt::format("\n{}\n{{\n{}}}\n", head, body);
}

std::string declaration_of(const Function& function) try {
  return function.name.starts_with("llvm.") ? "" : fmt::format(".extern {};\n", function_head(function));
} catch (const InputError&) {
  return "";  // a call of it is refused for the same reason
}

}  // namespace

CompiledSource translate(SourceFile source, const Options& options) {
  Module module = {std::move(source)};
  parse(module);
  Translation file = {module, options, SourceLines(module), Variables(module)};
  const Kernels kernels(module);
  CompiledSource compiled = {.ptx = {}, .diagnostics = {}, .parameters = {}, .shapes = file.variables.shapes()};
  std::string declarations;
  std::string definitions;
  for (const Function& function : module.functions) {
    if (function.blocks.empty()) {
      declarations += declaration_of(function);
      continue;
    }
    const bool is_kernel = kernels.contains(function);
    definitions += definition_of(file, function, is_kernel, kernels);
    if (is_kernel) compiled.parameters[ptx_name(function.name)] = source_parameters(module, function);
  }
  for (const std::string& declaration : file.library) declarations += declaration;
  compiled.ptx = ".version 6.3\n.target sm_70\n.address_size 64\n\n" + file.lines.files() + declarations +
                 file.variables.declarations() + definitions;
  return compiled;
}

}  // namespace halfwarp::llvm
