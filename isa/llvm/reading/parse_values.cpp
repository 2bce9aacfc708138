// Parses operands: names, literals, aggregates, constant expressions and inline assembly.
#include <fmt/core.h>

#include <utility>

#include "emulator/support/text.hpp"
#include "isa/llvm/reading/parser.hpp"

namespace halfwarp::llvm {
namespace {

bool names_zero(const Token& token) { return is_among(token, {"null", "zeroinitializer", "undef", "poison", "none"}); }

bool starts_expression(const Token& token) {
  return token.kind == Token::Kind::word &&
         (is_cast(token.text) || is_binary(token.text) || is_among(token, {"getelementptr", "icmp", "fcmp", "select"}));
}

}  // namespace

Value& Parser::new_value(Value::Kind kind, const Type* type) {
  return module_.values.emplace_back(Value{kind, type, lexer_.peek().line});
}

Value& Parser::local_named(const Token& name, const Type* type) {
  Value*& value = locals_[name.text];
  if (value == nullptr) value = &module_.values.emplace_back(Value{Value::Kind::unresolved, type, name.line});
  if (value->type != type)
    lexer_.fail(name, fmt::format("'%{}' has another type on line {}", printable(name.text), value->line));
  return *value;
}

bool Parser::starts_value() const {
  const Token& next = lexer_.peek();
  if (next.kind != Token::Kind::word) return next.kind != Token::Kind::string;
  return names_zero(next) || starts_expression(next) || is_among(next, {"true", "false", "c", "splat"});
}

const Value* Parser::parse_value(const Type* type) {
  return lexer_.peek().kind == Token::Kind::local ? &local_named(lexer_.take(), type) : parse_constant(type);
}

const Value* Parser::parse_constant(const Type* type) {
  const Nesting nesting(*this);
  const Token next = lexer_.peek();
  if (is_among(next, {"[", "{", "<", "splat"})) return parse_aggregate(type);
  if (starts_expression(next)) return parse_expression(type);
  Value& value = new_value(Value::Kind::zero, type);
  if (next.kind == Token::Kind::global && type->is_pointer()) {
    value.kind = Value::Kind::symbol;
    value.name = next.text;
    references_.push_back(next);
  } else if (lexer_.accept("c")) {
    value.kind = Value::Kind::text;
    value.name = lexer_.peek().text;
    if (lexer_.peek().kind != Token::Kind::string || type->kind != Type::Kind::array ||
        type->count != value.name.size() || type->members.front()->scalar.bits != 8)
      lexer_.fail_expecting("a string of the array's length");
  } else if (names_zero(next)) {
    if (next.is("undef") || next.is("poison")) value.attributes.add("undef");
  } else {
    const bool may_be_literal =
        type->kind == Type::Kind::number && (next.kind == Token::Kind::number || next.kind == Token::Kind::word);
    auto words = may_be_literal ? literal_words(next.text, type->scalar) : std::nullopt;
    if (!words) lexer_.fail_expecting("a value of the type before it");
    value.kind = Value::Kind::number;
    value.words = std::move(*words);
  }
  lexer_.take();
  return &value;
}

const Value* Parser::parse_aggregate(const Type* type) {
  Value& value = new_value(Value::Kind::aggregate, type);
  const Token open = lexer_.take();
  const bool is_splat = open.is("splat");
  const bool is_packed = open.is("<") && type->is_packed && lexer_.accept("{");
  if (is_splat) lexer_.expect("(");
  const char* close = is_splat ? ")" : open.is("[") ? "]" : open.is("{") || is_packed ? "}" : ">";
  const bool is_structure = type->kind == Type::Kind::structure;
  const std::uint64_t count = is_structure ? type->members.size() : is_splat ? 1 : type->count;
  while (type->has_members() && value.operands.size() < count && !lexer_.peek().is(close)) {
    if (!value.operands.empty()) lexer_.expect(",");
    const Type* wanted = type->members[is_structure ? value.operands.size() : 0];
    if (parse_type() != wanted) break;
    value.operands.push_back(parse_constant(wanted));
  }
  if (!type->has_members() || value.operands.size() != count || (is_splat && type->kind != Type::Kind::vector))
    lexer_.fail(open, "these values do not fit their type");
  lexer_.expect(close);
  if (is_packed) lexer_.expect(">");
  return &value;
}

/// `getelementptr inbounds (i8, ptr @a, i64 4)` or `bitcast (i32* @a to i8*)`.
const Value* Parser::parse_expression(const Type* type) {
  Value& value = new_value(Value::Kind::expression, type);
  value.opcode = lexer_.take().text;
  while (lexer_.peek().kind == Token::Kind::word) {
    const Token flag = lexer_.take();
    if (flag.is("inrange")) lexer_.skip_item();
    value.attributes.add(flag.text);
  }
  lexer_.expect("(");
  if (value.is("getelementptr")) {
    value.named_type = parse_type();
    lexer_.expect(",");
  }
  do {
    lexer_.accept("inrange");
    value.operands.push_back(parse_constant(parse_type()));
  } while (lexer_.accept(","));
  const bool is_pair = value.operands.size() == 2 && value[0].type == value[1].type;
  const bool fits = is_cast(value.opcode)     ? lexer_.accept("to") && parse_type() == type
                    : is_binary(value.opcode) ? is_pair && value[0].type == type
                                              : is_pair || !value.opcode.ends_with("cmp");
  if (!fits) lexer_.fail(lexer_.peek(), "the types in this constant do not fit each other");
  lexer_.expect(")");
  return &value;
}

const Value* Parser::parse_assembly(const Type* type) {
  Value& value = new_value(Value::Kind::assembly, type);
  while (lexer_.peek().kind == Token::Kind::word) value.attributes.add(lexer_.take().text);
  value.name = lexer_.expect(Token::Kind::string, "the text of the assembly").text;
  lexer_.expect(",");
  value.attributes.add("constraints", lexer_.expect(Token::Kind::string, "its constraints").text);
  return &value;
}

}  // namespace halfwarp::llvm
