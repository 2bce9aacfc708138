// What LLVM's IR says of the source and PTX does not: the kernels' parameters, and the shapes of shared arrays.
#pragma once

#include <string>

#include "isa/ptx/source_compiler.hpp"

namespace halfwarp {

/// As lines of text, for the cache.
std::string declarations_in(const std::string& ir);

/// Fills in the parameters and the shapes from that text.
void read_declarations(const std::string& text, CompiledSource& compiled);

}  // namespace halfwarp
