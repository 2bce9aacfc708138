// Reads LLVM's IR for nvptx64, and writes PTX for isa/ptx to lower, as a compiler's back end would. So this gives no
// instruction a meaning of its own. docs/kernels.md says what is covered.
#pragma once

#include "emulator/support/files.hpp"
#include "isa/ptx/source_compiler.hpp"

namespace halfwarp::llvm {

/// nvcc's modes for floats that the IR does not record.
struct Options {
  enum class Division : std::uint8_t { exact, full_range, approximate };

  Division division = Division::exact;
  bool has_rough_roots = false;
};

/// Fills in the PTX, the parameters and the shapes. Malformed text is an error. A function with something unsupported
/// becomes one that is refused when a kernel reaches it, so that the others still run.
CompiledSource translate(SourceFile source, const Options& options = {});

}  // namespace halfwarp::llvm
