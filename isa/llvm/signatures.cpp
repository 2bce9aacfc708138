#include "isa/llvm/signatures.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "emulator/support/text.hpp"
#include "isa/llvm/names.hpp"
#include "isa/llvm/writing/operand.hpp"

namespace halfwarp::llvm {
namespace {

std::string kernel_parameter(const Value& argument, const std::string& name) {
  constexpr std::uint64_t kLargestParameter = 1 << 20;
  const Type& type = argument.named_type != nullptr ? *argument.named_type : *argument.type;
  const Type::Layout& layout = type.layout();
  if (layout.size > kLargestParameter) throw InputError("this kernel's parameters are far too large");
  if (argument.named_type != nullptr || type.has_members() || layout.size > 8) {
    const std::uint64_t alignment = std::min(alignment_in(argument.attributes, layout.alignment), kLargestParameter);
    return fmt::format(".param .align {} .b8 {}[{}]", alignment, name, layout.size);
  }
  if (type.scalar == kSingle || type.scalar == kDouble)
    return fmt::format(".param {} {}", float_suffix(type.scalar), name);
  return fmt::format(".param .u{}{} {}", 8 * layout.size, type.space == Space::shared ? " .ptr .shared" : "", name);
}

std::string bound_directive(const std::string& spelling, const std::vector<std::string>& numbers) {
  std::vector<std::string> checked;
  for (const std::string& number : numbers) {
    const std::uint64_t value = parse_size(number).value_or(0);
    if (value == 0 || value > UINT32_MAX || numbers.size() > (spelling.ends_with("ntid") ? 3 : 1))
      throw InputError(fmt::format("this kernel's {} is not valid", spelling));
    checked.push_back(std::to_string(value));
  }
  return checked.empty() ? "" : fmt::format("\n{} {}", spelling, join(checked));
}

std::string_view annotation(const Module& module, const Function& function, const std::string& name) {
  const std::string_view listed = module.annotation(function.name, name);
  return listed.empty() ? module.attribute(function, "nvvm." + name) : listed;
}

/// A block's sides are given together, or else each by itself.
std::string directive(const Module& module, const Function& kernel, const std::string& name,
                      const std::string& spelling) {
  if (const std::string_view whole = annotation(module, kernel, name); !whole.empty())
    return bound_directive(spelling, split(whole, ','));
  std::vector<std::string> sides;
  for (const std::size_t axis : {0U, 1U, 2U}) {
    const std::string_view side = annotation(module, kernel, name + "xyz"[axis]);
    if (side.empty()) continue;
    sides.resize(axis, "1");
    sides.emplace_back(side);
  }
  return bound_directive(spelling, sides);
}

}  // namespace

bool is_kernel(const Module& module, const Function& function) {
  return function.attributes.has("ptx_kernel") || function.attributes.has("spir_kernel") ||
         annotation(module, function, "kernel") == "1";
}

std::string kernel_head(const Module& module, const Function& kernel) {
  std::vector<std::string> parameters;
  parameters.reserve(kernel.arguments.size());
  for (const Value* argument : kernel.arguments)
    parameters.push_back("\n\t" + kernel_parameter(*argument, kernel_parameter_name(kernel, parameters.size())));
  return fmt::format(".entry {}({})", ptx_name(kernel.name), join(parameters, ",")) +
         directive(module, kernel, "maxntid", ".maxntid") + directive(module, kernel, "reqntid", ".reqntid") +
         directive(module, kernel, "minctasm", ".minnctapersm") + directive(module, kernel, "maxnreg", ".maxnreg") +
         bound_directive(".reqntid", module.node(kernel.attributes["!reqd_work_group_size"]).items) +
         (annotation(module, kernel, "cluster_dim").empty() ? "" : "\n.reqnctapercluster");
}

std::string kernel_parameter_name(const Function& kernel, std::size_t index) {
  constexpr std::size_t kLongestName = 200;
  return fmt::format("{}_param_{}", ptx_name(std::string_view(kernel.name).substr(0, kLongestName)), index);
}

std::vector<ptx::SourceParameter> source_parameters(const Module& module, const Function& kernel) {
  const std::vector<std::string>& types = module.node(kernel.attributes["!kernel_arg_base_type"]).items;
  std::vector<ptx::SourceParameter> parameters;
  for (const Value* argument : kernel.arguments) {
    const std::string_view type = parameters.size() < types.size() ? types[parameters.size()] : std::string_view();
    parameters.push_back(
        {argument->name.substr(0, argument->name.find('.')), std::string(type.substr(0, type.find(' ')))});
  }
  return parameters;
}

std::string function_head(const Function& function, Budget& budget) {
  constexpr std::size_t kMostParts = 1024;
  const auto declare = [&](std::vector<std::string>& list, const std::string& name, const Type& type) {
    budget.spend(1);
    const std::vector<Part>& parts = type.parts();
    budget.spend(parts.size());
    if (list.size() + parts.size() > kMostParts) throw InputError("this function's parameters are far too large");
    for (std::size_t i = 0; i < parts.size(); ++i) list.push_back(part_declaration(name, i, parts[i].scalar));
  };
  std::vector<std::string> results;
  std::vector<std::string> parameters;
  declare(results, "$result", *function.result);
  for (std::size_t i = 0; i < function.arguments.size(); ++i)
    declare(parameters, fmt::format("$argument{}", i), *function.arguments[i]->type);
  return fmt::format(".func ({}) {}({})", join(results), ptx_name(function.name), join(parameters));
}

}  // namespace halfwarp::llvm
