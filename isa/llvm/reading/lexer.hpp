// Splits LLVM's IR into tokens, with one of lookahead.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "emulator/support/files.hpp"

namespace halfwarp::llvm {

struct Token {
  enum class Kind : std::uint8_t {
    word,
    number,
    string,
    label,     // name:
    local,     // %name
    global,    // @name
    metadata,  // !name, with its mark
    group,     // #name, with its mark
    symbol,
    end
  };

  Kind kind = Kind::end;
  std::string text{};  // with no quotation marks or escapes
  unsigned line = 0;
  unsigned column = 0;

  bool is(std::string_view wanted) const { return (kind == Kind::word || kind == Kind::symbol) && text == wanted; }
};

class Lexer {
 public:
  explicit Lexer(const SourceFile& file) : file_(file), next_(scan()) {}

  const Token& peek() const { return next_; }
  Token take();
  bool accept(std::string_view text);
  void expect(std::string_view text);
  Token expect(Token::Kind kind, std::string_view what);
  std::uint64_t count(std::uint64_t most);

  /// Whether the next token is on the line of the one before.
  bool line_goes_on() const { return next_.kind != Token::Kind::end && next_.line == last_line_; }
  void skip_line();

  /// Takes one token, or an opening bracket and all up to its partner. Returns the first token inside.
  Token skip_item();

  [[noreturn]] void fail(const Token& at, const std::string& cause) const;
  [[noreturn]] void fail_expecting(std::string_view what) const;

 private:
  Token scan();
  std::string_view rest() const { return std::string_view(file_.lines[line_]).substr(column_); }
  void scan_word(Token& token);
  std::string scan_name();
  std::string scan_string(const Token& token);

  const SourceFile& file_;
  std::size_t line_ = 0;
  std::size_t column_ = 0;
  unsigned last_line_ = 0;
  Token next_;
};

}  // namespace halfwarp::llvm
