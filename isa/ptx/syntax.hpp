// A PTX file as it is written. The parser checks only its form; what an instruction means, and
// whether it is supported, is found when a kernel that reaches it is lowered.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "emulator/support/files.hpp"
#include "emulator/support/number.hpp"

namespace halfwarp::ptx {

/// `.pragma "halfwarp_refusal", "why";` stands where isa/llvm met something that it does not support.
constexpr std::string_view kRefusalPragma = "halfwarp_refusal";

/// In the same form, with which a header tells of code that is timed otherwise than on a card.
constexpr std::string_view kWarningPragma = "halfwarp_warning";

struct Position {
  unsigned line = 0;
  unsigned column = 0;
};

/// An operand, or a value in an initialiser.
struct Term {
  enum class Kind : std::uint8_t {
    name,  // with `offset` added
    number,
    address,  // [items[0]]; textures have more items
    vector,   // {items}
    list,     // (items)
    pair,     // items[0]|items[1]
  };

  Kind kind = Kind::name;
  Position at{};
  std::string name{};
  std::int64_t offset = 0;
  bool is_negated = false;  // !name
  bool is_generic = false;  // generic(name)
  Number number{};
  std::optional<std::uint32_t> float_bits{};  // of a number written 0f...
  std::vector<Term> items{};
};

struct Declaration {
  Position at;
  std::string space;  // "reg", "param", "shared", ...
  std::string type;
  std::string name;
  unsigned alignment = 0;
  unsigned vector_length = 1;
  unsigned range = 0;                    // name<range> declares name0 and up
  std::vector<std::uint64_t> lengths{};  // 0 where it is left out
  std::string points_to{};               // the space of a `.ptr` parameter
  bool is_extern = false;
  bool has_texture_fields = false;  // in its initialiser
  std::optional<Term> initialiser{};
};

struct Statement {
  enum class Kind : std::uint8_t {
    instruction,
    label,
    declaration,
    open_scope,
    close_scope,
    location,
    targets,
    no_unroll,
    refusal,
    warning
  };

  Kind kind = Kind::instruction;
  Position at{};
  std::string name{};  // an opcode with its suffixes, a label, or the words of a refusal or a warning
  std::optional<Term> guard{};
  std::vector<Term> operands{};  // for a location: file, line and column, then those of inlined_at
  std::shared_ptr<const Declaration> declaration{};
};

struct Function {
  Position at;
  std::string name;
  bool is_kernel = false;
  bool has_body = false;
  std::vector<Declaration> results{};
  std::vector<Declaration> parameters{};
  std::vector<Statement> body{};
  std::optional<std::uint64_t> launch_bound{};
  std::optional<unsigned> min_blocks{};
  std::optional<unsigned> register_limit{};
  std::optional<std::array<unsigned, 3>> required_block{};
  std::vector<std::string> ignored_directives{};
};

struct Module {
  std::shared_ptr<const SourceFile> source;
  std::vector<Function> functions{};
  std::vector<Declaration> variables{};
  std::map<std::int64_t, std::string> files{};
  std::map<std::string, std::string> aliases{};
  bool has_address_size = false;
  bool maps_doubles = false;       // to floats
  bool flushes_denormals = false;  // in all float arithmetic, as the first chips did

  Location locate(Position at) const { return source->at(at.line, at.column); }
};

Module parse(SourceFile source);

}  // namespace halfwarp::ptx
