// Parses a PTX file's directives, declarations and statements.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <filesystem>
#include <utility>

#include "emulator/support/text.hpp"
#include "isa/ptx/module_index.hpp"
#include "isa/ptx/term_parser.hpp"

namespace halfwarp::ptx {
namespace {

using Kind = Lexeme::Kind;

constexpr unsigned kDeepestScope = 256;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool is_space(std::string_view word) {
  return is_one_of(word.substr(0, word.find('.', 1)),
                   {".reg", ".param", ".local", ".shared", ".global", ".const", ".tex"});
}

class Parser {
 public:
  explicit Parser(SourceFile source)
      : module_{std::make_shared<const SourceFile>(std::move(source))}, lexer_(*module_.source) {}

  Module run() && {
    if (lexer_.peek().text != ".version") lexer_.fail_expecting("'.version', with which PTX begins");
    while (lexer_.peek().kind != Kind::end) parse_top_level();
    return std::move(module_);
  }

 private:
  void parse_top_level() {
    bool is_extern = false;
    while (is_one_of(lexer_.peek().text, {".visible", ".weak", ".common", ".extern"}))
      is_extern |= lexer_.take().text == ".extern";
    const Lexeme next = lexer_.peek();
    if (next.text == ".entry" || next.text == ".func") {
      parse_function();
    } else if (is_space(next.text)) {
      for (Declaration& declaration : parse_declarations()) {
        declaration.is_extern = is_extern;
        module_.variables.push_back(std::move(declaration));
      }
    } else if (lexer_.accept(".address_size")) {
      if (parse_count(lexer_, 64) != 64) lexer_.fail(next.at, "only 64-bit PTX is supported: compile with -m64");
      module_.has_address_size = true;
    } else if (lexer_.accept(".alias")) {
      const std::string alias = name();
      lexer_.expect(",");
      module_.aliases[alias] = name();
      lexer_.expect(";");
    } else if (lexer_.accept(".section")) {
      skip_past("}");
    } else if (next.text == ".version") {
      rest_of_line();
    } else if (next.text == ".target") {
      for (const Lexeme& option : rest_of_line()) {
        module_.maps_doubles |= option.text == "map_f64_to_f32";
        module_.flushes_denormals |= is_one_of(option.text, {"sm_10", "sm_11", "sm_12", "sm_13"});
      }
    } else if (!accept_common_directive()) {
      lexer_.fail_expecting("a directive, a variable or a function");
    }
  }

  /// Those that may stand both in and outside a function.
  bool accept_common_directive() {
    if (lexer_.accept(".pragma")) {
      skip_past(";");
    } else if (lexer_.peek().text == ".file") {
      // The name may come as a folder and a file.
      std::filesystem::path path;
      const std::vector<Lexeme> parts = rest_of_line();
      for (const Lexeme& part : parts) {
        if (part.kind == Kind::string) path /= part.text;
      }
      if (parts.size() > 1)
        module_.files[static_cast<std::int64_t>(parse_size(parts[1].text).value_or(0))] = path.string();
    } else {
      return false;
    }
    return true;
  }

  std::vector<Lexeme> rest_of_line() {
    std::vector<Lexeme> parts = {lexer_.take()};
    // One-line PTX puts the next directive on the same line.
    const auto goes_on = [&](const Lexeme& next) {
      return next.at.line == parts[0].at.line && next.kind != Kind::end &&
             !(next.kind == Kind::word && next.text.starts_with('.'));
    };
    while (goes_on(lexer_.peek())) parts.push_back(lexer_.take());
    return parts;
  }

  void skip_past(std::string_view symbol) {
    while (!lexer_.accept(symbol)) {
      if (lexer_.take().kind == Kind::end) lexer_.fail_expecting(fmt::format("'{}'", symbol));
    }
  }

  std::string name() {
    if (lexer_.peek().text.starts_with('.')) lexer_.fail_expecting("a name");
    return std::string(lexer_.expect(Kind::word, "a name").text);
  }

  void read_attribute(Declaration& declaration, const std::string& word, bool after_pointer) {
    if (word == "align") {
      const auto alignment = static_cast<unsigned>(parse_count(lexer_, 1U << 20U));
      if (alignment != 0 && !std::has_single_bit(alignment))
        lexer_.fail(declaration.at, "an alignment must be a power of two");
      if (!after_pointer) declaration.alignment = alignment;
    } else if (word == "attribute") {
      skip_past(")");
    } else if (word == "v2" || word == "v4" || word == "v8") {
      declaration.vector_length = static_cast<unsigned>(word[1] - '0');
    } else if (word == "ptr") {
      declaration.points_to = "generic";
    } else if (is_space('.' + word)) {
      (after_pointer ? declaration.points_to : declaration.space) = word;
    } else if (declaration.type.empty()) {
      declaration.type = word;
    } else {
      lexer_.fail(declaration.at, fmt::format("a declaration cannot have both .{} and .{}", declaration.type, word));
    }
  }

  /// The space, type and attributes, which may be run together: `.param.u64.ptr.global`.
  Declaration parse_attributes() {
    Declaration declaration{lexer_.peek().at, {}, {}, {}};
    if (!is_space(lexer_.peek().text)) lexer_.fail_expecting("a declaration");
    while (lexer_.peek().kind == Kind::word && lexer_.peek().text.starts_with('.')) {
      for (const std::string& word : split(lexer_.take().text.substr(1), '.'))
        read_attribute(declaration, word, !declaration.points_to.empty());
    }
    if (declaration.type.empty()) lexer_.fail_expecting("a type");
    // Before PTX 1.5, textures had a space of their own.
    if (declaration.space == "tex") {
      declaration.space = "global";
      declaration.type = "texref";
    }
    return declaration;
  }

  Declaration parse_declarator(Declaration declaration) {
    declaration.at = lexer_.peek().at;
    declaration.name = name();
    if (lexer_.accept("<")) {
      declaration.range = static_cast<unsigned>(parse_count(lexer_, UINT32_MAX));
      lexer_.expect(">");
    }
    while (lexer_.accept("[")) {
      declaration.lengths.push_back(lexer_.peek().text == "]" ? 0 : parse_length(lexer_, std::uint64_t{1} << 40U));
      lexer_.expect("]");
    }
    if (lexer_.accept("=")) {
      // A sampler's initialiser has a syntax of its own.
      if (declaration.type.ends_with("ref")) {
        declaration.has_texture_fields = true;
        skip_past("}");
      } else {
        declaration.initialiser = parse_term(lexer_);
      }
    }
    return declaration;
  }

  std::vector<Declaration> parse_declarations() {
    const Declaration attributes = parse_attributes();
    std::vector<Declaration> declarations;
    do {
      declarations.push_back(parse_declarator(attributes));
    } while (lexer_.accept(","));
    lexer_.expect(";");
    return declarations;
  }

  std::vector<Declaration> parse_parameters() {
    std::vector<Declaration> parameters;
    if (!lexer_.accept("(") || lexer_.accept(")")) return parameters;
    do {
      parameters.push_back(parse_declarator(parse_attributes()));
    } while (lexer_.accept(","));
    lexer_.expect(")");
    return parameters;
  }

  /// `256`, `16, 16` or `8, 8, 4`. Returns its threads.
  std::uint64_t parse_block(std::array<unsigned, 3>& sides) {
    sides = {1, 1, 1};
    std::uint64_t threads = 1;
    for (unsigned& side : sides) {
      side = static_cast<unsigned>(std::min<std::uint64_t>(parse_count(lexer_, UINT64_MAX), UINT32_MAX));
      if (side == 0) lexer_.fail(lexer_.peek().at, "a block's sides are at least 1");
      threads = std::min<std::uint64_t>(threads, UINT32_MAX) * side;
      if (!lexer_.accept(",")) break;
    }
    return threads;
  }

  void parse_function_directive(Function& function) {
    if (accept_common_directive()) return;
    const std::string_view directive = lexer_.take().text;
    if (directive == ".maxntid" || directive == ".reqntid") {
      std::array<unsigned, 3> sides{};
      function.launch_bound = std::min(parse_block(sides), function.launch_bound.value_or(UINT64_MAX));
      if (directive == ".reqntid") function.required_block = sides;
    } else if (directive == ".minnctapersm" || directive == ".maxnctapersm") {  // the second is its old name
      function.min_blocks = static_cast<unsigned>(parse_count(lexer_, UINT32_MAX));
    } else if (directive == ".maxnreg") {
      function.register_limit = static_cast<unsigned>(parse_count(lexer_, UINT32_MAX));
    } else {
      function.ignored_directives.emplace_back(directive);
      while (lexer_.peek().kind == Kind::number || lexer_.peek().text == ",") lexer_.take();
    }
  }

  void parse_function() {
    Function function{lexer_.peek().at, {}, lexer_.take().text == ".entry"};
    if (lexer_.accept(".attribute")) skip_past(")");
    function.results = parse_parameters();
    function.name = name();
    function.parameters = parse_parameters();
    while (lexer_.peek().text.starts_with('.') && !is_space(lexer_.peek().text) &&
           !is_one_of(lexer_.peek().text, {".entry", ".func", ".visible", ".extern", ".weak"}))
      parse_function_directive(function);
    function.has_body = !lexer_.accept(";");
    if (function.has_body) parse_body(function.body);

    Function* earlier = find_named(module_.functions, function.name);
    if (earlier == nullptr) {
      module_.functions.push_back(std::move(function));
    } else if (function.has_body) {
      if (earlier->has_body) lexer_.fail(function.at, fmt::format("'{}' is already defined", function.name));
      *earlier = std::move(function);
    }
  }

  void parse_body(std::vector<Statement>& body) {
    if (lexer_.peek().text != "{") lexer_.fail_expecting("'{' or ';'");
    unsigned depth = 0;
    do {
      const Lexeme next = lexer_.peek();
      if (lexer_.accept("{")) {
        if (++depth > kDeepestScope) lexer_.fail(next.at, "these braces are nested too deeply");
        body.push_back({Statement::Kind::open_scope, next.at});
      } else if (lexer_.accept("}")) {
        --depth;
        body.push_back({Statement::Kind::close_scope, next.at});
      } else if (is_space(next.text)) {
        for (Declaration& declaration : parse_declarations()) {
          body.push_back({.kind = Statement::Kind::declaration,
                          .at = next.at,
                          .declaration = std::make_shared<Declaration>(std::move(declaration))});
        }
      } else if (next.text == ".loc") {
        body.push_back(parse_location());
      } else if (lexer_.accept(".pragma")) {
        parse_pragma(body, next.at);
      } else if (!lexer_.accept(";") && !accept_common_directive()) {
        body.push_back(parse_statement());
      }
    } while (depth != 0);
  }

  void parse_pragma(std::vector<Statement>& body, Position at) {
    if (lexer_.peek().text == "nounroll") body.push_back({Statement::Kind::no_unroll, at});
    if (lexer_.peek().text == kRefusalPragma || lexer_.peek().text == kWarningPragma) {
      const auto kind = lexer_.take().text == kRefusalPragma ? Statement::Kind::refusal : Statement::Kind::warning;
      lexer_.expect(",");
      body.push_back({kind, at, std::string(lexer_.expect(Kind::string, "a reason").text)});
    }
    skip_past(";");
  }

  /// `.loc 1 20 3, function_name $label, inlined_at 1 45 7`
  Statement parse_location() {
    Statement statement{Statement::Kind::location, lexer_.take().at};
    const auto read_place = [&] {
      for (int i = 0; i < 3; ++i)
        statement.operands.push_back(
            {.kind = Term::Kind::number, .number = Number::of_unsigned(parse_count(lexer_, UINT32_MAX))});
    };
    read_place();
    while (lexer_.accept(",")) {
      if (name() == "inlined_at") {
        read_place();
      } else {
        parse_term(lexer_);
      }
    }
    return statement;
  }

  Statement parse_statement() {
    Statement statement;
    if (lexer_.accept("@")) statement.guard = parse_term(lexer_);
    statement.at = lexer_.peek().at;
    if (lexer_.peek().kind != Kind::word || lexer_.peek().text.starts_with('.'))
      lexer_.fail_expecting("an instruction or '}'");
    statement.name = lexer_.take().text;
    if (lexer_.accept(":")) {
      statement.kind = Statement::Kind::label;
      if (lexer_.accept(".callprototype") || lexer_.accept(".calltargets")) skip_past(";");
      if (!lexer_.accept(".branchtargets")) return statement;
      statement.kind = Statement::Kind::targets;
    }
    if (lexer_.accept(";")) return statement;
    do {
      statement.operands.push_back(is_call(statement) ? parse_call_operand(lexer_) : parse_term(lexer_));
    } while (lexer_.accept(","));
    lexer_.expect(";");
    return statement;
  }

  Module module_;
  Lexer lexer_;
};

}  // namespace

Module parse(SourceFile source) { return Parser(std::move(source)).run(); }

}  // namespace halfwarp::ptx
