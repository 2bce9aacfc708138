// Compiles CUDA and OpenCL C with a clang that has no PTX back end and no driver, such as the one that runs as
// WebAssembly. Clang stops at LLVM's IR, and isa/llvm does the rest. Every command starts `clang -cc1`.
#pragma once

#include <string>
#include <vector>

#include "emulator/support/errors.hpp"
#include "isa/ptx/source_compiler.hpp"

namespace halfwarp {

/// As `compile_source`. A result that is in the cache needs no run of clang at all.
CompiledSource compile_through_ir(const std::string& path, const std::vector<std::string>& flags,
                                  const Location& asked_at);

/// The command that precompiles halfwarp's headers for one language.
std::vector<std::string> precompile_command(bool is_opencl, const std::string& output);

/// Where `compile_through_ir` looks for that command's output. If there is no such file, it reads the headers.
std::string precompiled_header_path(bool is_opencl);

}  // namespace halfwarp
