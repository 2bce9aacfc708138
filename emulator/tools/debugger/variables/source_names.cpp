#include "emulator/tools/debugger/variables/source_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "emulator/support/expression/tokens.hpp"
#include "emulator/support/text.hpp"
#include "emulator/tools/debugger/memory_expressions.hpp"

namespace halfwarp::debug {
namespace {

/// Those that are no member's and no function's.
std::vector<std::string> names_used_in(std::string_view text) {
  std::vector<std::string> names;
  while (!text.empty()) {
    if (take_symbol(text, ".") || take_symbol(text, "->")) {
      take_word(text = trim(text));
    } else if (std::string word = take_word(text); is_identifier(word) && !trim(text).starts_with('(')) {
      names.push_back(std::move(word));
    }
  }
  return names;
}

std::vector<const SourceVariable*> variables_called(const Replay& replay, const std::string& name) {
  std::vector<const SourceVariable*> variables = source_variables_of(replay);
  std::erase_if(variables, [&](const SourceVariable* each) { return each->name != name; });
  return variables;
}

/// Whether it is an array of plain numbers, or points at one.
bool holds_numbers(const SourceType& type) {
  const SourceType* element = type.element;
  while (element != nullptr && element->kind == SourceType::Kind::array) element = element->element;
  return element != nullptr && element->kind == SourceType::Kind::scalar;
}

/// Whether `name`, with any constant indices after it, is best shown as one of the arrays that `buffers` lists.
bool names_array(const Replay& replay, const std::string& name, const std::string& text, bool has_warp) {
  const std::vector<const SourceVariable*> variables = variables_called(replay, name);
  if (variables.empty() || std::ranges::count(array_names(replay), name) == 0) return false;
  const bool is_range = text.find(':') != std::string::npos;
  const auto argument = std::ranges::find_if(variables, [&](const SourceVariable* each) {
    return each->parameter && each->function == replay.kernel().symbol && each->type->kind == SourceType::Kind::pointer;
  });
  if (argument != variables.end()) {
    if (replay.kernel().source_variables && has_warp && may_point_elsewhere(replay, name)) return is_range;
    return is_range || text == name || holds_numbers(*(*argument)->type);
  }
  const SourceVariable& only = *variables.front();
  if (variables.size() > 1 || only.type->kind != SourceType::Kind::array) return is_range;
  const MemoryArray* shared = shared_array_for(replay.kernel(), only);
  if (shared != nullptr && shared->name == name) return is_range || holds_numbers(*only.type);
  return only.home == SourceVariable::Home::global && is_range;
}

}  // namespace

bool is_in_word(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || (letter & 0x80) != 0;
}

std::string take_word(std::string_view& text) {
  const auto length = static_cast<std::size_t>(std::ranges::find_if_not(text, is_in_word) - text.begin());
  const std::string word(text.substr(0, std::max<std::size_t>(length, 1)));
  text.remove_prefix(word.size());
  return word;
}

bool take_symbol(std::string_view& text, std::string_view symbol) {
  if (!trim(text).starts_with(symbol)) return false;
  text = trim(text).substr(symbol.size());
  return true;
}

std::vector<const SourceVariable*> source_variables_of(const Replay& replay) {
  std::vector<const SourceVariable*> variables;
  const Kernel* kernel = replay.kernel_with_variables();
  if (kernel == nullptr) return variables;
  for (const SourceVariable& each : kernel->source_variables->all) {
    if (each.function.empty() || each.function == kernel->symbol || each.value_register || each.scope_register ||
        shared_array_for(replay.kernel(), each) != nullptr)
      variables.push_back(&each);
  }
  return variables;
}

std::vector<std::string> source_names_of(const Replay& replay) {
  if (!replay.kernel().is_lowered()) return {};
  std::vector<std::string> names;
  for (const SourceVariable* variable : source_variables_of(replay)) {
    if (std::ranges::count(names, variable->name) == 0) names.push_back(variable->name);
  }
  for (const std::string_view name : kPositionNames) names.emplace_back(name);
  names.emplace_back("warpSize");
  return names;
}

const MemoryArray* shared_array_for(const Kernel& kernel, const SourceVariable& variable) {
  const auto array = std::ranges::find(kernel.shared_arrays, variable.symbol, &MemoryArray::symbol);
  if (variable.home != SourceVariable::Home::shared || array == kernel.shared_arrays.end()) return nullptr;
  return std::uint64_t{array->count} * size_of(array->element) == variable.type->bytes ? &*array : nullptr;
}

bool may_point_elsewhere(const Replay& replay, const std::string& name) {
  const std::vector<const SourceVariable*> variables = variables_called(replay, name);
  return variables.size() > 1 ||
         (variables.size() == 1 && variables.front()->parameter && !variables.front()->never_changes);
}

bool is_source_expression(const Replay& replay, const std::string& text, bool has_warp) {
  const std::vector<std::string> known = source_names_of(replay);
  if (text.starts_with('%') || text.starts_with('$')) return false;
  std::string_view rest = text;
  const std::string name = take_word(rest);
  const auto is_known = [&](const std::string& each) { return std::ranges::count(known, each) != 0; };
  if (std::ranges::any_of(names_used_in(rest), is_known)) return true;
  if (!is_known(name)) return false;
  while (take_symbol(rest, "[")) rest.remove_prefix(std::min(rest.find(']'), rest.size() - 1) + 1);
  if (!trim(rest).empty()) return true;

  const std::vector<const SourceVariable*> variables = variables_called(replay, name);
  const bool is_fixed_number = variables.size() == 1 && variables.front()->parameter &&
                               variables.front()->never_changes &&
                               variables.front()->function == replay.kernel().symbol &&
                               variables.front()->type->kind == SourceType::Kind::scalar;
  return !is_fixed_number && !names_array(replay, name, text, has_warp);
}

void check_source_names(const Replay& replay, const std::string& text) {
  std::vector<std::string> known = source_names_of(replay);
  std::ranges::copy(array_names(replay), std::back_inserter(known));
  for (const std::string& name : names_used_in(text)) {
    if (std::ranges::count(known, name) == 0 && !replay.job().constants().find(name))
      throw InputError(fmt::format("there is no variable '{}'{}", name, suggest(name, known)));
  }
}

}  // namespace halfwarp::debug
