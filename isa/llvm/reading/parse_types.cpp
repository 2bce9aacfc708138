// Parses types, and the attributes that stand round them.
#include <bit>
#include <utility>

#include "emulator/support/text.hpp"
#include "isa/llvm/reading/parser.hpp"

namespace halfwarp::llvm {
namespace {

std::optional<Scalar> number_type(const Token& token) {
  constexpr std::pair<std::string_view, Scalar> kFloats[] = {
      {"half", {16, Format::f16}},   {"bfloat", {16, Format::bf16}},        {"float", {32, Format::f32}},
      {"double", {64, Format::f64}}, {"fp128", {128, Format::other_float}}, {"x86_fp80", {80, Format::other_float}}};
  constexpr std::uint64_t kWidestInteger = 4096;
  if (token.kind != Token::Kind::word) return std::nullopt;
  for (const auto& [name, scalar] : kFloats) {
    if (token.text == name) return scalar;
  }
  if (!token.text.starts_with('i') || token.text.find_first_not_of("0123456789", 1) != std::string::npos)
    return std::nullopt;
  const std::uint64_t bits = parse_size(token.text.substr(1)).value_or(0);
  return bits == 0 || bits > kWidestInteger ? std::nullopt : std::optional(Scalar{static_cast<unsigned>(bits)});
}

}  // namespace

bool Parser::starts_type() const {
  const Token& next = lexer_.peek();
  return next.kind == Token::Kind::local || number_type(next) ||
         is_among(next, {"ptr", "void", "[", "<", "{", "metadata", "label", "token", "target"});
}

const Type* Parser::parse_type() {
  const Nesting nesting(*this);
  const Type* type = parse_simple_type();
  while (is_among(lexer_.peek(), {"*", "addrspace", "("})) {
    if (lexer_.peek().is("(")) {
      lexer_.skip_item();  // a call's own arguments have their types
      type = module_.types.get({.kind = Type::Kind::function, .members = {type}});
    } else {
      type = module_.types.pointer(parse_space());
      lexer_.expect("*");
    }
  }
  return type;
}

const Type* Parser::parse_simple_type() {
  if (!starts_type()) lexer_.fail_expecting("a type");
  const Token first = lexer_.take();
  if (first.kind == Token::Kind::local) return module_.types.named(first.text);
  if (const auto scalar = number_type(first)) return module_.types.get({Type::Kind::number, *scalar});
  if (first.is("ptr")) return module_.types.pointer(parse_space());
  if (first.is("void")) return module_.types.get({Type::Kind::nothing});
  if (first.is("[")) return parse_sequence(Type::Kind::array, "]");
  if (first.is("{")) return parse_structure(false);
  if (first.is("<")) return lexer_.accept("{") ? parse_structure(true) : parse_sequence(Type::Kind::vector, ">");
  if (first.is("target")) lexer_.skip_item();
  return module_.types.get({Type::Kind::opaque});
}

const Type* Parser::parse_structure(bool is_packed) {
  Type type = {.kind = Type::Kind::structure, .is_packed = is_packed};
  while (!lexer_.accept("}")) {
    if (!type.members.empty()) lexer_.expect(",");
    type.members.push_back(parse_type());
  }
  if (is_packed) lexer_.expect(">");
  return module_.types.get(std::move(type));
}

const Type* Parser::parse_sequence(Type::Kind kind, std::string_view close) {
  const Token first = lexer_.peek();
  Type type = {.kind = kind, .count = lexer_.count(kind == Type::Kind::vector ? UINT16_MAX : INT64_MAX)};
  lexer_.expect("x");
  type.members = {parse_type()};
  lexer_.expect(close);
  if (kind == Type::Kind::vector && (type.count == 0 || type.lane().scalar.bits == 0))
    lexer_.fail(first, "a vector must hold one or more numbers or pointers");
  return module_.types.get(std::move(type));
}

Space Parser::parse_space() {
  if (!lexer_.accept("addrspace")) return Space::generic;
  lexer_.expect("(");
  const auto space = static_cast<Space>(lexer_.count(UINT32_MAX));
  lexer_.expect(")");
  return space;
}

void Parser::parse_attribute(Attributes& attributes) {
  if (lexer_.peek().kind == Token::Kind::symbol) lexer_.fail_expecting("an attribute");
  const Token name = lexer_.skip_item();
  Token argument;
  if (name.kind == Token::Kind::metadata && lexer_.accept("!")) {
    lexer_.skip_item();
  } else if (name.kind == Token::Kind::metadata) {
    argument = lexer_.expect(Token::Kind::metadata, "a node of metadata");
    references_.push_back(argument);
  } else if (name.kind == Token::Kind::group) {
    references_.push_back(name);
  } else if (lexer_.peek().is("(") || lexer_.accept("=") || name.is("cc")) {
    argument = lexer_.skip_item();
  } else if (name.is("align")) {
    argument = lexer_.peek();
    if (!std::has_single_bit(lexer_.count(std::uint64_t{1} << 32U)))
      lexer_.fail(argument, "an alignment must be a power of two");
  }
  attributes.add(name.text, argument.text);
}

void Parser::parse_attributes_before_type(Attributes& attributes) {
  using enum Token::Kind;
  while (lexer_.line_goes_on() && !starts_type() &&
         (lexer_.peek().kind == word || lexer_.peek().kind == string || lexer_.peek().kind == metadata))
    parse_attribute(attributes);
}

/// All that is left of the line, such as `monotonic, align 4, !dbg !7`.
void Parser::parse_last_attributes(Attributes& attributes) {
  while (lexer_.line_goes_on() && !lexer_.peek().is("}")) {
    lexer_.accept(",");
    if (lexer_.peek().is("[")) {
      lexer_.skip_item();  // hints for the optimiser
    } else if (starts_type() || lexer_.peek().kind == Token::Kind::number) {
      lexer_.fail_expecting("the end of the line");
    } else {
      parse_attribute(attributes);
    }
  }
}

}  // namespace halfwarp::llvm
