#include "emulator/toolchain/dialect/array_initializers.hpp"

#include <fmt/core.h>

#include <optional>
#include <string>

namespace halfwarp::dialect {
namespace {

/// Nothing if one of them holds a line's end.
std::optional<std::string> on_one_line(const Tokens& tokens, int start, int end) {
  std::string text;
  for (int at = start; at < end; ++at) {
    if (tokens[at].text.find('\n') != std::string_view::npos) return std::nullopt;
    if (at != start && tokens[at - 1].end() != tokens[at].offset) text += ' ';
    text += tokens[at].text;
  }
  return text;
}

/// For the list at `open`. A list with no inner braces fills the elements in the order of their addresses.
// NOLINTNEXTLINE(misc-no-recursion)
std::optional<std::string> assignments(const Tokens& tokens, int open, const std::string& array, int dimensions) {
  const bool has_rows = dimensions > 1 && tokens[open + 1].is("{");
  std::string first = array;
  for (int i = 0; i < dimensions; ++i) first += "[0]";
  std::string statements;
  const int close = tokens.partner(open);
  for (int at = open + 1, index = 0; at < close; ++index) {
    const int end = tokens.next(at, {","});
    if (dimensions > 1 && tokens[at].is("{") != has_rows) return std::nullopt;
    const std::optional<std::string> part =
        has_rows ? assignments(tokens, at, fmt::format("{}[{}]", array, index), dimensions - 1)
                 : on_one_line(tokens, at, end);
    if (!part) return std::nullopt;
    // A plain 0 may stand for a whole structure, and is already there.
    if (*part != "0") statements += has_rows ? *part : fmt::format(" (&{})[{}] = {};", first, index, *part);
    at = end + 1;
  }
  return statements;
}

}  // namespace

std::vector<Edit> array_initializer_as_statements(const Tokens& tokens, int at) {
  int name = at;
  for (int open = tokens.enclosing(at); tokens[open].is_any({"(", "["}); open = tokens.enclosing(open)) {
    if (tokens[open].is("[")) name = open - 1;
  }
  while (tokens[name].is("]")) name = tokens.partner(name) - 1;
  int dimensions = 0;
  int start = name + 1;
  for (; tokens[start].is("["); start = tokens.partner(start) + 1) ++dimensions;
  const int open = tokens[start].is("=") ? start + 1 : start;
  const int end = tokens.next(open, {";"});
  if (!tokens[name].is_name() || !tokens[open].is("{") || !tokens[end].is(";")) return {};

  const int close = tokens.partner(open);
  for (int later = close; later < end; ++later) {
    if (tokens[later].is(tokens[name].text)) return {};  // it would be read before it is filled
  }
  const std::string array(tokens[name].text);
  const std::optional<std::string> statements = assignments(tokens, open, array, dimensions);
  if (!statements) return {};
  std::string first = array;
  for (int i = 0; i < dimensions; ++i) first += "[0]";
  // Not a memset, since an element may have a constructor.
  const std::string clearing = fmt::format(
      " for (unsigned long __i = 0; __i < sizeof {0} / sizeof {1}; ++__i) (&{1})[__i] = {{}};", array, first);
  std::vector<Edit> edits = {after(tokens[end], clearing + *statements)};
  for (int own = start; own <= close; ++own) edits.push_back(instead_of(tokens[own], ""));
  return edits;
}

}  // namespace halfwarp::dialect
