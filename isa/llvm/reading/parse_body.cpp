// Parses a function's blocks, and ties the names in them to their definitions.
#include <fmt/core.h>

#include <utility>

#include "emulator/support/text.hpp"
#include "isa/llvm/reading/parser.hpp"

namespace halfwarp::llvm {

Value& Parser::define_local(const Token& name, Value value) {
  Token own = name;
  if (own.text.empty()) own.text = std::to_string(next_number_);
  if (own.text.find_first_not_of("0123456789") == std::string::npos)
    next_number_ = parse_size(own.text).value_or(0) + 1;
  Value& defined = local_named(own, value.type);
  if (defined.kind != Value::Kind::unresolved)
    lexer_.fail(own, fmt::format("'%{}' is already defined", printable(own.text)));
  value.name = own.text;
  return defined = std::move(value);
}

unsigned Parser::block_named(const Token& name) {
  const auto [entry, is_new] = blocks_.try_emplace(name.text, static_cast<unsigned>(function_->blocks.size()));
  if (is_new) function_->blocks.push_back({name.text, name.line});
  return entry->second;
}

unsigned Parser::parse_label() {
  lexer_.expect("label");
  return block_named(lexer_.expect(Token::Kind::local, "a block's name"));
}

void Parser::parse_body(Function& function) {
  const std::size_t first_value = module_.values.size();
  lexer_.expect("{");
  do {
    parse_block(function);
  } while (!lexer_.accept("}"));
  check_body(function);

  std::map<const Value*, Value*> defined;
  for (const auto& [name, value] : locals_) defined[value] = value;
  for (std::size_t at = first_value; at < module_.values.size(); ++at) {
    for (const Value* operand : module_.values[at].operands) {
      if (const auto found = defined.find(operand); found != defined.end())
        found->second->users.push_back(&module_.values[at]);
    }
  }
}

void Parser::parse_block(Function& function) {
  Token label = {Token::Kind::label, std::to_string(next_number_), lexer_.peek().line};
  if (lexer_.peek().kind == Token::Kind::label) label = lexer_.take();
  if (label.text == std::to_string(next_number_)) ++next_number_;
  const unsigned block = block_named(label);
  if (!function.blocks[block].instructions.empty())
    lexer_.fail(label, fmt::format("the block '{}' is already defined", printable(label.text)));
  function.order.push_back(block);

  for (bool has_ended = false; !has_ended;) {
    if (lexer_.peek().kind == Token::Kind::group && lexer_.peek().text.starts_with("#dbg_")) {
      lexer_.take();
      lexer_.skip_line();
      continue;
    }
    Token name = {.line = lexer_.peek().line};
    if (lexer_.peek().kind == Token::Kind::local) {
      name = lexer_.take();
      lexer_.expect("=");
    }
    if (is_among(lexer_.peek(), {"tail", "musttail", "notail"})) lexer_.take();
    has_ended = is_among(lexer_.peek(), {"br", "switch", "ret", "unreachable"});
    Value instruction = {.kind = Value::Kind::instruction, .line = name.line, .block = block};
    parse_operands(instruction);
    const bool has_result = instruction.type->kind != Type::Kind::nothing;
    if (!has_result && !name.text.empty()) lexer_.fail(name, "this instruction has no result to name");
    const Value& added =
        has_result ? define_local(name, std::move(instruction)) : module_.values.emplace_back(std::move(instruction));
    function.blocks[block].instructions.push_back(&added);
  }
}

void Parser::check_body(Function& function) {
  const auto fail = [&](unsigned line, const std::string& name) {
    lexer_.fail({.line = line}, fmt::format("'%{}' is not defined in this function", printable(name)));
  };
  for (const auto& [name, value] : locals_) {
    if (value->kind == Value::Kind::unresolved) fail(value->line, name);
  }
  for (const Block& block : function.blocks) {
    if (block.instructions.empty()) fail(block.line, block.name);
    if (std::ranges::count(block.successors(), 0U) != 0)
      lexer_.fail({.line = block.instructions.back()->line}, "a branch cannot lead to the function's first block");
  }
}

}  // namespace halfwarp::llvm
