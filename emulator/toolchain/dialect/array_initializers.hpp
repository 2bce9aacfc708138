// nvcc lets an array of a variable length have an initializer, as in `int square[n][n] = {{1, 2}, {3, 4}};`.
#pragma once

#include <vector>

#include "emulator/toolchain/dialect/source_tokens.hpp"

namespace halfwarp::dialect {

/// After the declaration, the array is cleared and its elements are assigned. `at` is its name, or within a length.
/// There are no edits if that might change the meaning.
std::vector<Edit> array_initializer_as_statements(const Tokens& tokens, int at);

}  // namespace halfwarp::dialect
