#include "isa/llvm/reading/lexer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <utility>

#include "emulator/support/text.hpp"

namespace halfwarp::llvm {
namespace {

bool is_name_part(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || std::string_view("_.$-+").find(c) != std::string::npos;
}

bool is_bracket(const Token& token, std::string_view brackets) {
  return token.kind == Token::Kind::symbol && brackets.find(token.text) != std::string::npos;
}

}  // namespace

Token Lexer::take() {
  last_line_ = next_.line;
  return std::exchange(next_, scan());
}

bool Lexer::accept(std::string_view text) {
  if (!next_.is(text)) return false;
  take();
  return true;
}

void Lexer::expect(std::string_view text) {
  if (!accept(text)) fail_expecting(fmt::format("'{}'", text));
}

Token Lexer::expect(Token::Kind kind, std::string_view what) {
  if (next_.kind != kind) fail_expecting(what);
  return take();
}

std::uint64_t Lexer::count(std::uint64_t most) {
  const auto number = next_.kind == Token::Kind::number ? parse_size(next_.text) : std::nullopt;
  if (!number || *number > most) fail_expecting(fmt::format("a whole number up to {}", most));
  take();
  return *number;
}

void Lexer::skip_line() {
  while (line_goes_on()) skip_item();
}

Token Lexer::skip_item() {
  if (next_.kind == Token::Kind::end || is_bracket(next_, ")]}>")) fail_expecting("a value");
  if (!is_bracket(next_, "([{<")) return take();
  take();
  Token first = next_;
  for (std::size_t depth = 1; depth != 0; take()) {
    if (next_.kind == Token::Kind::end) fail_expecting("a closing bracket");
    if (is_bracket(next_, "([{<")) ++depth;
    if (is_bracket(next_, ")]}>")) --depth;
  }
  return first;
}

void Lexer::fail(const Token& at, const std::string& cause) const {
  throw InputError(file_.at(at.line, at.column), cause);
}

void Lexer::fail_expecting(std::string_view what) const {
  constexpr std::size_t kLongestShown = 60;
  const char* mark = next_.kind == Token::Kind::local ? "%" : next_.kind == Token::Kind::global ? "@" : "";
  fail(next_, next_.kind == Token::Kind::end
                  ? fmt::format("expected {}, but the file ends", what)
                  : fmt::format("expected {}, not '{}{}'", what, mark, printable(next_.text.substr(0, kLongestShown))));
}

std::string Lexer::scan_name() {
  const std::string_view text = rest();
  std::string name(text.begin(), std::ranges::find_if_not(text, is_name_part));
  column_ += name.size();
  return name;
}

/// A backslash comes before another, or before a byte in hexadecimal.
std::string Lexer::scan_string(const Token& token) {
  const std::size_t end = rest().find('"', 1);
  if (end == std::string::npos) fail(token, "this string has no end");
  const std::string_view text = rest().substr(1, end - 1);
  column_ += end + 1;
  std::string bytes;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = text.data() + at + 1;
    if (text[at] == '\\' && at + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      bytes += static_cast<char>(byte);
      at += 2;
    } else {
      bytes += text[at];
      if (text.substr(at).starts_with("\\\\")) ++at;
    }
  }
  return bytes;
}

void Lexer::scan_word(Token& token) {
  using enum Token::Kind;
  const char first = rest().front();
  token.kind = first == '"' ? string : first == '-' || (first >= '0' && first <= '9') ? number : word;
  token.text = first == '"' ? scan_string(token) : scan_name();
  if (!rest().starts_with(':')) return;
  token.kind = label;
  ++column_;
}

Token Lexer::scan() {
  using enum Token::Kind;
  for (; line_ < file_.lines.size(); ++line_, column_ = 0) {
    column_ += std::min(rest().find_first_not_of(" \t"), rest().size());
    if (!rest().empty() && rest().front() != ';') break;
  }
  if (line_ == file_.lines.size()) return {end, {}, std::max(1U, static_cast<unsigned>(line_))};
  const char first = rest().front();
  Token token = {symbol, {first}, static_cast<unsigned>(line_ + 1), static_cast<unsigned>(column_ + 1)};
  if (first == '"' || is_name_part(first)) {
    scan_word(token);
    return token;
  }
  ++column_;
  if (first == '%' || first == '@') {
    token.kind = first == '%' ? local : global;
    token.text = rest().starts_with('"') ? scan_string(token) : scan_name();
    if (token.text.empty()) fail(token, "expected a name");
  } else if (first == '!' || first == '#') {
    token.text += scan_name();
    if (token.text.size() > 1) token.kind = first == '!' ? metadata : group;
  } else if (std::string_view(",=*()[]{}<>|^").find(first) == std::string::npos) {
    fail(token, "unexpected character");
  }
  return token;
}

}  // namespace halfwarp::llvm
