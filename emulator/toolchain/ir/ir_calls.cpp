#include "emulator/toolchain/ir/ir_calls.hpp"

#include <algorithm>
#include <string_view>

#include "emulator/support/text.hpp"

namespace halfwarp::clang_driver {
namespace {

/// Splits at the marks that are outside brackets and quotes, and stops at a bracket that was not opened.
std::vector<std::string> outer_parts(std::string_view text, char mark) {
  std::vector<std::string> parts(1);
  int depth = 0;
  bool is_quoted = false;
  for (const char c : text) {
    if (c == '"') is_quoted = !is_quoted;
    if (!is_quoted && std::string_view("([{<").find(c) != std::string_view::npos) ++depth;
    if (!is_quoted && std::string_view(")]}>").find(c) != std::string_view::npos && --depth < 0) break;
    if (c == mark && depth == 0 && !is_quoted) {
      parts.emplace_back();
    } else if (c != ' ' || !parts.back().empty()) {
      parts.back() += c;
    }
  }
  std::erase(parts, "");
  return parts;
}

}  // namespace

std::vector<std::string> arguments_of_call(const std::string& line) {
  return outer_parts(std::string_view(line).substr(line.find('(', line.find('@')) + 1), ',');
}

PassedValue passed_value(const std::string& argument) {
  constexpr std::string_view kByValue = "byval(";
  constexpr std::string_view kIdleMarks[] = {"noundef",   "signext",  "zeroext",         "nonnull",       "noalias",
                                             "nofpclass", "captures", "dereferenceable", "dead_on_return"};
  const std::vector<std::string> words = outer_parts(argument, ' ');
  PassedValue passed = {words.front(), {}};
  std::size_t at = 1;
  while (at < words.size() && (words[at].starts_with('(') || words[at].starts_with("addrspace(")))
    passed.type += ' ' + words[at++];
  for (; at + 1 < words.size(); ++at) {
    const std::string& word = words[at];
    if (word.starts_with(kByValue)) {
      passed.structure = word.substr(kByValue.size(), word.size() - kByValue.size() - 1);
    } else if (word == "align") {
      passed.alignment = words[++at];
    } else if (std::ranges::none_of(kIdleMarks, [&](std::string_view idle) { return word.starts_with(idle); })) {
      break;
    }
  }
  passed.value = join({words.begin() + static_cast<std::ptrdiff_t>(at), words.end()}, " ");
  return passed;
}

}  // namespace halfwarp::clang_driver
