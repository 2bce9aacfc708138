// Compiles CUDA and OpenCL C with a clang that has no PTX back end and no driver, such as the one that runs as
// WebAssembly. Clang stops at LLVM's IR, and isa/llvm does the rest. Every command starts `clang -cc1`.
// The route has two halves with only text between them, so that they can run apart, and the text can be cached.
#pragma once

#include <string>
#include <vector>

#include "emulator/toolchain/cached_compile.hpp"
#include "isa/ptx/source_compiler.hpp"

namespace halfwarp {

/// The command that precompiles halfwarp's headers for one language.
std::vector<std::string> precompile_command(bool is_opencl, const std::string& output);

/// Runs clang on a source. `flags` are as for `compile_source`. `precompiled` is the output of `precompile_command` for
/// the source's language, or "". It is left out if a flag could change what the headers mean.
clang_driver::CachedOutputs run_ir_route(const std::string& path, const std::vector<std::string>& flags,
                                         const std::string& precompiled);

/// The second half, which starts no process and reads no file.
CompiledSource read_ir_route(const std::string& path, const std::vector<std::string>& flags,
                             const clang_driver::CachedOutputs& made);

}  // namespace halfwarp
