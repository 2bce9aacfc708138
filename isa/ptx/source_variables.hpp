// The variables of a CUDA or OpenCL source, for the debugger. They are known only if the source was compiled to keep
// them, as nvcc's -G does. Its PTX then has three instructions of halfwarp's own. Here 4 is a variable's index in
// `SourceVariables::all`:
//
//   halfwarp.line;               all earlier lines have had their effect, and this instruction's line has had none
//   halfwarp.set.b32 4, %r7;     the variable now has this value or, if it lives in memory, this address
//   halfwarp.scope 4, 1;         it has come into scope with no value, or with 0 it has gone out of scope
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "isa/types.hpp"

namespace halfwarp {

/// Among the flags for a SourceCompiler.
constexpr const char* kKeepVariablesFlag = "--keep-variables";

struct SourceType {
  enum class Kind : std::uint8_t { unknown, scalar, pointer, reference, array, structure };

  struct Member {
    std::string name;
    std::uint64_t offset = 0;
    const SourceType* type = nullptr;
  };

  Kind kind = Kind::unknown;
  std::uint64_t bytes = 0;
  Type scalar = Type::none;             // u64 for a pointer or a reference
  const SourceType* element = nullptr;  // of an array, or what is pointed at
  std::uint64_t count = 0;              // of an array's elements
  std::vector<Member> members{};
};

struct SourceVariable {
  enum class Home : std::uint8_t {
    in_register,
    in_memory,  // it is no scalar, or its address is taken
    shared,
    global,  // or constant
  };

  std::string name;
  const SourceType* type = nullptr;
  Home home = Home::in_register;
  std::string symbol{};    // in PTX, if it is shared or global
  std::string function{};  // the symbol of the one that declares it, if any does

  std::string file{};  // without its folder
  unsigned line = 0;
  unsigned first_line_of_function = 0;
  unsigned last_line_of_function = 0;
  unsigned last_line = 0;  // of its scope

  std::optional<unsigned> parameter{};  // its place among its function's
  bool is_outermost = false;            // in no block but the function's own
  bool never_changes = false;           // after its declaration has given it a value
  bool has_marked_end = true;           // clang does not mark it if a `goto` or a `case` jumps past the declaration

  // In one kernel: the registers that its marks write.
  std::optional<unsigned> value_register{};
  std::optional<unsigned> scope_register{};
  bool is_in_recursion = false;  // so that one register would have to serve several calls
};

struct SourceVariables {
  std::shared_ptr<const std::deque<SourceType>> types;  // owns those that the variables point to
  std::vector<SourceVariable> all{};
  std::optional<unsigned> line_register{};  // in one kernel: the one that the marks of lines write
};

}  // namespace halfwarp
