// Reads PTX and lowers it to halfwarp's instructions. docs/kernels.md says what is covered.
#pragma once

#include <map>

#include "isa/program.hpp"

namespace halfwarp::ptx {

struct SourceParameter {
  std::string name;
  std::string type{};  // OpenCL's, such as image2d_t
};

/// The dimensions of shared arrays, by symbol. In PTX, each is a row of bytes.
using ArrayShapes = std::map<std::string, std::vector<unsigned>>;

/// What a compiler knew, and its PTX does not say.
struct Origin {
  std::string source_path{};  // files that the PTX names are looked for beside it
  std::map<std::string, std::vector<SourceParameter>> parameters{};  // by kernel symbol
  ArrayShapes shapes{};
  std::shared_ptr<const SourceVariables> variables{};
};

/// Malformed text is an error. A kernel that reaches something unsupported gets a `refusal`, so
/// that the others still run.
Program read(SourceFile source, const Origin& origin = {});

/// The same, but if any kernel has just this name, the others are left out.
Program read_kernel(SourceFile source, const std::string& name, const Origin& origin = {});

}  // namespace halfwarp::ptx
