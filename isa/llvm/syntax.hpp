// A file of LLVM's IR as it is written. The parser checks its form, its names and the types of its names; whether an
// instruction is supported is found when its function is translated.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "emulator/support/files.hpp"
#include "isa/llvm/types.hpp"

namespace halfwarp::llvm {

/// The words round a type or a value, each with its argument if it has one: `nsw`, `align 4`, `"a"="b"`, `!dbg !7`.
/// Those of a node of metadata are its fields.
class Attributes {
 public:
  void add(std::string name, std::string argument = {}) { all_.emplace(std::move(name), std::move(argument)); }
  bool has(std::string_view name) const { return all_.contains(name); }

  /// Empty if there is no such attribute.
  std::string_view operator[](std::string_view name) const {
    const auto found = all_.find(name);
    return found == all_.end() ? std::string_view() : found->second;
  }

 private:
  std::map<std::string, std::string, std::less<>> all_;
};

/// What `align` says, or else the usual one.
std::uint64_t alignment_in(const Attributes& attributes, std::uint64_t usual);

/// Anything that can be an operand. A constant expression is an instruction that is in no block.
struct Value {
  enum class Kind : std::uint8_t {
    unresolved,  // named, but not yet defined
    argument,
    instruction,
    expression,
    symbol,     // a variable's or a function's address
    number,     // `words` has its bits
    zero,       // with the attribute `undef` if any value will do
    aggregate,  // of its operands; a single one stands for all elements
    text,       // an array of the bytes in `name`
    assembly,   // `name` is its text, and its attribute `constraints` the rest
    metadata,
  };

  Kind kind = Kind::unresolved;
  const Type* type = nullptr;
  unsigned line = 0;
  std::string name{};
  std::string opcode{};
  std::vector<const Value*> operands{};  // a call's last one is what it calls
  Attributes attributes{};
  const Type* named_type = nullptr;    // what an alloca, a getelementptr or a `byval` argument points at
  std::vector<std::uint64_t> words{};  // or the indices of an extractvalue or an insertvalue
  std::vector<unsigned> blocks{};      // a branch's targets, or where a phi's operands come from
  std::vector<Attributes> argument_attributes{};
  unsigned block = 0;
  std::vector<const Value*> users{};  // an instruction is here once for each use

  /// Only instructions and expressions have opcodes.
  bool is(std::string_view wanted) const { return opcode == wanted; }

  /// Throws an InputError if there is no such operand.
  const Value& operator[](std::size_t index) const;

  /// The name of the function that a call names, or "".
  std::string_view callee() const;

  /// The value, with its sign, of an integer literal of up to 64 bits.
  std::optional<std::int64_t> as_integer() const;
};

struct Block {
  std::string name;
  unsigned line = 0;                         // of its label, or else of its first mention
  std::vector<const Value*> instructions{};  // the last one ends it

  const std::vector<unsigned>& successors() const { return instructions.back()->blocks; }
};

struct Function {
  std::string name;
  unsigned line = 0;
  const Type* result = nullptr;
  std::vector<const Value*> arguments{};
  bool is_variadic = false;
  Attributes attributes{};
  std::string group{};            // of further attributes, such as "#0"
  std::vector<Block> blocks{};    // the first is the entry; none if it is only declared
  std::vector<unsigned> order{};  // in which the blocks are written
};

struct Variable {
  std::string name;
  unsigned line = 0;
  Space space = Space::generic;
  const Type* type = nullptr;  // null for an alias
  Attributes attributes{};
  const Value* initialiser = nullptr;
};

/// `!{i32 8, !"x", !3}` has the items 8, x and !3, and `!DILocation(line: 4)` has a field.
struct Metadata {
  std::vector<std::string> items{};
  Attributes fields{};
};

struct Module {
  SourceFile source;
  TypeTable types{};
  std::deque<Value> values{};
  std::deque<Function> functions{};
  std::deque<Variable> variables{};
  std::map<std::string, const Function*> function_named{};
  std::map<std::string, const Variable*> variable_named{};
  std::map<std::string, Attributes> groups{};
  std::map<std::string, Metadata, std::less<>> metadata{};  // by names such as "!7"
  std::map<std::string, Attributes> annotations{};          // from the list `!nvvm.annotations`, by symbol

  std::string_view annotation(const std::string& symbol, std::string_view name) const;

  /// An empty one if there is none.
  const Metadata& node(std::string_view name) const;

  /// The function's own attribute, or that of its group.
  std::string_view attribute(const Function& function, std::string_view name) const;
  bool has_attribute(const Function& function, std::string_view name) const;
};

/// Fills in a module that has only its source. Malformed text, and IR for another target, is an InputError.
void parse(Module& module);

}  // namespace halfwarp::llvm
