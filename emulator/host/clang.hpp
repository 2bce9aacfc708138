// Compiles CUDA and OpenCL C to PTX, with the system's clang and the headers in emulator/cuda/include.
// Clang runs with the user's rights, and gets every name as an argument, never through a shell.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "isa/base/errors.hpp"
#include "isa/ptx/ptx.hpp"

namespace halfwarp {

struct CompiledSource {
  std::string ptx;
  std::string diagnostics;                                              // clang's warnings
  std::map<std::string, std::vector<ptx::SourceParameter>> parameters;  // by kernel symbol
  std::vector<std::string> inputs{};                                    // the files that were read
};

/// `flags` are clang's own, such as -DN=4. The result is cached until a file that it read changes.
/// Clang is stopped after 60 seconds, or as many as HALFWARP_COMPILE_SECONDS says.
CompiledSource compile_source(const std::string& path, const std::vector<std::string>& flags,
                              const Location& asked_at = {});

/// The first line of `clang --version`, or "" if there is no clang. Compiling puts it in the cache too.
std::string compiler_version();

}  // namespace halfwarp
