// The heads of functions in PTX: their parameters, and a kernel's bounds.
#pragma once

#include <map>
#include <string>

#include "isa/llvm/syntax.hpp"
#include "isa/ptx/ptx.hpp"

namespace halfwarp::llvm {

/// Up to clang 19, a list of metadata says which functions are kernels, and gives their bounds. Later it is the
/// functions themselves.
class Kernels {
 public:
  explicit Kernels(const Module& module);

  bool contains(const Function& function) const;
  std::string head_of(const Function& kernel) const;

 private:
  std::string_view annotation(const Function& function, const std::string& name) const;
  std::string directive(const Function& kernel, const std::string& name, const std::string& spelling) const;

  const Module& module_;
  std::map<std::string, Attributes> annotations_;  // by symbol
};

std::string kernel_parameter_name(const Function& kernel, std::size_t index);
std::vector<ptx::SourceParameter> source_parameters(const Module& module, const Function& kernel);

/// Each part of argument 2 is `$argument2_PART`, and of the result `$result_PART`. A `byval` argument comes as its
/// address, and the function copies it.
std::string function_head(const Function& function);

}  // namespace halfwarp::llvm
