#include "emulator/toolchain/variables/variable_uses.hpp"

#include <map>

#include "emulator/support/plain_text.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp::clang_driver {
namespace {

/// What follows `word` in an instruction, between its commas.
std::vector<std::string> operands_after(const std::string& line, std::string_view word) {
  const std::string rest = replace_all(line.substr(line.find(word) + word.size()), "volatile ", "");
  return arguments_in('(' + rest + ')', 0);
}

std::string last_word_of(const std::string& text) { return text.substr(text.rfind(' ') + 1); }

/// Up to clang 18 it is `call void @llvm.dbg.declare(metadata float* %sum, metadata !37, metadata !DIExpression()),
/// !dbg !784`, and then `#dbg_declare(ptr %sum, !37, !DIExpression(), !784)`.
std::optional<VariableUses> read_declaration(std::string& line) {
  const std::vector<std::string> parts = arguments_in(replace_all(line, "metadata ", ""), line.find('('));
  if (parts.size() < 3 || parts[2] != "!DIExpression()" || !last_word_of(parts[0]).starts_with('%'))
    return std::nullopt;
  return VariableUses{&line, parts[1], parts.size() > 3 ? parts[3] : last_word_of(debug_place_in(line)), parts[0]};
}

void note_use(IrLines function, std::size_t at, const std::string& name, VariableUses& uses) {
  std::string& line = function[at];
  // With typed pointers, a cast comes before each mark of a lifetime.
  const bool is_cast_for_next = mentions(line, " = bitcast ") && at + 1 < function.size() &&
                                mentions(function[at + 1], "@llvm.lifetime.") &&
                                mentions(function[at + 1], ' ' + result_of(line) + ')');
  std::string& user = is_cast_for_next ? function[at + 1] : line;
  if (mentions(user, "@llvm.lifetime.")) {
    if (mentions(user, "@llvm.lifetime.end")) uses.ends.push_back(&user);
  } else if (line.starts_with("  store ")) {
    const std::string value = value_stored_by(line);
    const bool is_whole = last_word_of(operands_after(line, "store ").at(1)) == name && last_word_of(value) != name &&
                          value.starts_with(uses.type + ' ');
    uses.is_address_taken = uses.is_address_taken || !is_whole;
    uses.stores.push_back(&line);
  } else if (!mentions(line, " = load ")) {
    uses.is_address_taken = true;
  }
}

}  // namespace

bool is_variable_declaration(const std::string& line) {
  return line.starts_with("  call void @llvm.dbg.declare(") || line.starts_with("    #dbg_declare(");
}

std::string value_stored_by(const std::string& line) { return operands_after(line, "store ").at(0); }

std::vector<VariableUses> variables_of(IrLines function) {
  std::vector<VariableUses> variables;
  std::multimap<std::string, std::size_t> by_place;
  for (std::string& line : function) {
    if (auto uses = is_variable_declaration(line) ? read_declaration(line) : std::nullopt) {
      by_place.emplace(last_word_of(uses->pointer), variables.size());
      variables.push_back(std::move(*uses));
    }
  }
  for (std::size_t at = 1; at < function.size(); ++at) {
    const std::string& line = function[at];
    if (!line.starts_with("  ") || is_variable_declaration(line)) continue;
    for (std::size_t start = 0; (start = line.find('%', start + 1)) != std::string::npos;) {
      const std::string name = name_at(line, start);
      for (auto [each, end] = by_place.equal_range(name); each != end; ++each) {
        VariableUses& uses = variables[each->second];
        if (name == result_of(line) && mentions(line, " = alloca ")) {
          uses.type = operands_after(line, " = alloca ").at(0);
        } else {
          note_use(function, at, name, uses);
        }
      }
    }
  }
  return variables;
}

}  // namespace halfwarp::clang_driver
