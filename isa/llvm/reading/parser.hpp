// Parses LLVM's IR, with the typed pointers of clang 14 or the opaque ones of later versions.
#pragma once

#include <algorithm>
#include <initializer_list>

#include "isa/llvm/reading/lexer.hpp"
#include "isa/llvm/syntax.hpp"

namespace halfwarp::llvm {

inline bool is_among(const Token& token, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return token.is(word); });
}

class Parser {
 public:
  explicit Parser(Module& module) : module_(module), lexer_(module.source) {}

  void run();

 private:
  /// Counts a level of recursion for as long as it lives.
  class Nesting {
   public:
    explicit Nesting(Parser& parser);
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --depth_; }

   private:
    unsigned& depth_;
  };

  // The top level, in parse_module.cpp.
  void parse_top_level();
  void parse_target();
  void parse_named_type();
  void parse_variable();
  void parse_function();
  void parse_metadata();
  void require_new_symbol(const Token& name) const;
  void check_references() const;

  // Types and attributes, in parse_types.cpp.
  bool starts_type() const;
  const Type* parse_type();
  const Type* parse_simple_type();
  const Type* parse_structure(bool is_packed);
  const Type* parse_sequence(Type::Kind kind, std::string_view close);
  Space parse_space();
  void parse_attribute(Attributes& attributes);
  void parse_attributes_before_type(Attributes& attributes);
  void parse_last_attributes(Attributes& attributes);

  // Operands and constants, in parse_values.cpp.
  Value& new_value(Value::Kind kind, const Type* type);
  Value& local_named(const Token& name, const Type* type);
  bool starts_value() const;
  const Value* parse_typed_value() { return parse_value(parse_type()); }
  const Value* parse_value(const Type* type);
  const Value* parse_constant(const Type* type);
  const Value* parse_aggregate(const Type* type);
  const Value* parse_expression(const Type* type);
  const Value* parse_assembly(const Type* type);

  // Functions' bodies, in parse_body.cpp.
  void parse_body(Function& function);
  void parse_block(Function& function);
  void check_body(Function& function);
  Value& define_local(const Token& name, Value value);
  unsigned block_named(const Token& name);
  unsigned parse_label();

  // What follows each opcode, in parse_instructions.cpp.
  void parse_operands(Value& instruction);
  bool parse_computation(Value& instruction);
  bool parse_access(Value& instruction);
  bool parse_control(Value& instruction);
  void parse_call(Value& instruction);
  bool accept_operand_comma();

  Module& module_;
  Lexer lexer_;
  unsigned depth_ = 0;
  std::vector<Token> references_;  // to variables, functions, groups and nodes, which may be defined later

  // Within a function.
  Function* function_ = nullptr;
  std::map<std::string, Value*> locals_;
  std::map<std::string, unsigned> blocks_;
  std::uint64_t next_number_ = 0;  // which a value or a block with no name gets
};

/// The bits of a literal of this type, 64 at a time. Nothing if it is not one.
std::optional<std::vector<std::uint64_t>> literal_words(const std::string& text, Scalar type);

bool is_cast(std::string_view opcode);
bool is_binary(std::string_view opcode);

}  // namespace halfwarp::llvm
