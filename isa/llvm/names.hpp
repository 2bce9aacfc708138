// How PTX spells names and strings.
#pragma once

#include <string>
#include <string_view>

#include "isa/llvm/syntax.hpp"

namespace halfwarp::llvm {

/// Different symbols get different names. A dot becomes `_$_`, as in clang's own PTX.
std::string ptx_name(std::string_view symbol);

/// In quotation marks, with what a string of PTX cannot hold replaced.
std::string quoted(const std::string& text);

/// The `.param` variables that carry a value into or out of a function, one for each part: ".param .b32 NAME_0".
std::string part_declaration(const std::string& name, std::size_t index, Scalar type);

}  // namespace halfwarp::llvm
