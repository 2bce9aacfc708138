// Parses the top level: the target, types, variables, functions, groups of attributes and metadata.
#include <fmt/core.h>

#include <set>
#include <utility>

#include "emulator/support/text.hpp"
#include "isa/llvm/reading/parser.hpp"

namespace halfwarp::llvm {

Parser::Nesting::Nesting(Parser& parser) : depth_(parser.depth_) {
  if (depth_ == kDeepestNesting) parser.lexer_.fail(parser.lexer_.peek(), "this is nested too deeply");
  ++depth_;
}

void Parser::run() {
  try {
    while (lexer_.peek().kind != Token::Kind::end) parse_top_level();
  } catch (const InputError& error) {
    if (!error.where().file.empty()) throw;
    lexer_.fail(lexer_.peek(), error.cause());
  }
  check_references();
}

void Parser::parse_top_level() {
  const Token& next = lexer_.peek();
  if (next.is("define") || next.is("declare")) {
    parse_function();
  } else if (next.kind == Token::Kind::global) {
    parse_variable();
  } else if (next.kind == Token::Kind::local) {
    parse_named_type();
  } else if (next.kind == Token::Kind::metadata) {
    parse_metadata();
  } else if (lexer_.accept("target")) {
    parse_target();
  } else if (lexer_.accept("attributes")) {
    Attributes& group = module_.groups[lexer_.expect(Token::Kind::group, "a group's number").text];
    lexer_.expect("=");
    lexer_.expect("{");
    while (!lexer_.accept("}")) parse_attribute(group);
  } else if (next.is("source_filename") || (next.kind == Token::Kind::word && next.text.starts_with('$'))) {
    lexer_.take();  // the second names a section for the linker
    lexer_.skip_line();
  } else if (next.is("module")) {
    lexer_.fail(next, "assembly outside a function is not supported");
  } else {
    lexer_.fail_expecting("a function, a variable, a type or metadata of LLVM's IR");
  }
}

void Parser::parse_target() {
  const bool is_triple = lexer_.accept("triple");
  if (!is_triple) lexer_.expect("datalayout");
  lexer_.expect("=");
  const Token value = lexer_.expect(Token::Kind::string, "a string");
  if (is_triple && !value.text.starts_with("nvptx64")) {
    lexer_.fail(value, fmt::format("this IR is for {}, and halfwarp reads only IR for nvptx64; for CUDA, give clang "
                                   "--cuda-device-only",
                                   printable(value.text)));
  }
  if (!is_triple && value.text.starts_with("e-p3:32"))
    lexer_.fail(value, "short pointers are not supported; compile without -fcuda-short-ptr");
}

void Parser::parse_named_type() {
  const Token name = lexer_.take();
  lexer_.expect("=");
  lexer_.expect("type");
  if (lexer_.accept("opaque")) return;
  const Type* body = parse_type();
  Type* named = module_.types.named(name.text);
  if (named->kind != Type::Kind::opaque) lexer_.fail(name, "this type is already defined");
  *named = *body;
}

void Parser::require_new_symbol(const Token& name) const {
  if (module_.variable_named.contains(name.text) || module_.function_named.contains(name.text))
    lexer_.fail(name, fmt::format("'@{}' is already defined", printable(name.text)));
}

void Parser::parse_variable() {
  const Token name = lexer_.take();
  require_new_symbol(name);
  Variable& variable = module_.variables.emplace_back(Variable{name.text, name.line});
  module_.variable_named[name.text] = &variable;
  lexer_.expect("=");
  while (!is_among(lexer_.peek(), {"global", "constant", "alias", "ifunc"})) {
    if (lexer_.peek().kind != Token::Kind::word) lexer_.fail_expecting("'global' or 'constant'");
    if (lexer_.peek().is("addrspace")) {
      variable.space = parse_space();
    } else {
      parse_attribute(variable.attributes);
    }
  }
  if (!is_among(lexer_.take(), {"global", "constant"})) return lexer_.skip_line();
  variable.type = parse_type();
  if (!variable.attributes.has("external") && !variable.attributes.has("extern_weak"))
    variable.initialiser = parse_constant(variable.type);
  parse_last_attributes(variable.attributes);
}

void Parser::parse_function() {
  const bool has_body = lexer_.take().is("define");
  Function& function = module_.functions.emplace_back();
  function_ = &function;
  parse_attributes_before_type(function.attributes);
  function.result = parse_type();
  const Token name = lexer_.expect(Token::Kind::global, "the function's name");
  require_new_symbol(name);
  module_.function_named[function.name = name.text] = &function;
  function.line = name.line;

  lexer_.expect("(");
  while (!lexer_.accept(")")) {
    if (!function.arguments.empty()) lexer_.expect(",");
    if (lexer_.accept("...")) {
      function.is_variadic = true;
      lexer_.expect(")");
      break;
    }
    Value argument = {Value::Kind::argument, parse_type(), name.line};
    while (lexer_.peek().kind == Token::Kind::word || lexer_.peek().kind == Token::Kind::string) {
      if (lexer_.accept("byval")) {
        lexer_.expect("(");
        argument.named_type = parse_type();
        lexer_.expect(")");
      } else {
        parse_attribute(argument.attributes);
      }
    }
    const Token own = lexer_.peek().kind == Token::Kind::local ? lexer_.take() : Token{.line = name.line};
    function.arguments.push_back(&define_local(own, std::move(argument)));
  }
  while (lexer_.line_goes_on() && !lexer_.peek().is("{")) {
    if (lexer_.peek().kind == Token::Kind::group) function.group = lexer_.peek().text;
    parse_attribute(function.attributes);
  }
  if (has_body) parse_body(function);
  locals_.clear();
  blocks_.clear();
  next_number_ = 0;
}

/// An item may be a whole constant with its type, of which only the last token is kept.
void Parser::parse_metadata() {
  Metadata& node = module_.metadata[lexer_.take().text];
  lexer_.expect("=");
  lexer_.accept("distinct");
  const bool is_list = lexer_.accept("!");
  if (!is_list) lexer_.expect(Token::Kind::metadata, "a node of metadata");
  lexer_.expect(is_list ? "{" : "(");
  const std::string_view close = is_list ? "}" : ")";
  while (!lexer_.accept(close)) {
    const std::string field = lexer_.peek().kind == Token::Kind::label ? lexer_.take().text : "";
    Token last = lexer_.skip_item();
    while (!lexer_.peek().is(close) && !lexer_.accept(",")) last = lexer_.skip_item();
    if (is_list) {
      node.items.push_back(last.text);
    } else {
      node.fields.add(field, last.text);
    }
    if (last.kind == Token::Kind::metadata) references_.push_back(std::move(last));
  }
}

/// A file that is cut off between two lines shows only here.
void Parser::check_references() const {
  for (const Token& name : references_) {
    const bool is_symbol = name.kind == Token::Kind::global;
    const bool is_defined =
        is_symbol ? module_.variable_named.contains(name.text) || module_.function_named.contains(name.text)
                  : module_.groups.contains(name.text) || module_.metadata.contains(name.text);
    if (!is_defined)
      lexer_.fail(name, fmt::format("'{}{}' is not defined in this file", is_symbol ? "@" : "", printable(name.text)));
  }
}

void parse(Module& module) {
  Parser(module).run();
  const std::vector<std::string>& listed = module.node("!nvvm.annotations").items;
  for (const std::string& name : std::set(listed.begin(), listed.end())) {
    const std::vector<std::string>& items = module.node(name).items;
    for (std::size_t at = 1; at + 1 < items.size(); at += 2)
      module.annotations[items.front()].add(items[at], items[at + 1]);
  }
}

}  // namespace halfwarp::llvm
