// What turns CUDA and OpenCL C into PTX. Whoever loads a program is handed one, so that only the toolchain starts
// a process.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "isa/ptx/ptx.hpp"

namespace halfwarp {

struct CompiledSource {
  std::string ptx;
  std::string diagnostics;                                              // clang's warnings
  std::map<std::string, std::vector<ptx::SourceParameter>> parameters;  // by kernel symbol
  std::vector<std::string> inputs{};                                    // the files that were read
  ptx::ArrayShapes shapes{};
  std::vector<std::string> own_inputs{};               // those that are neither the system's nor halfwarp's
  std::shared_ptr<const SourceVariables> variables{};  // if it was told to keep them
};

struct SourceCompiler {
  /// `flags` are such as -DN=4 and -Iinclude.
  CompiledSource (*compile)(const std::string& path, const std::vector<std::string>& flags, const Location& asked_at);
  std::string (*version)();

  /// Whether the macro could have mattered to the source, whose compiling read `inputs`.
  bool (*may_use_macro)(const std::string& name, const std::string& source, const std::vector<std::string>& inputs);
};

}  // namespace halfwarp
