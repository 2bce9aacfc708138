// The heads of functions in PTX: their parameters, and a kernel's bounds.
#pragma once

#include <string>

#include "isa/llvm/writing/writer.hpp"
#include "isa/ptx/ptx.hpp"

namespace halfwarp::llvm {

/// Up to clang 19, annotations say which functions are kernels, and give their bounds. Later the functions do.
bool is_kernel(const Module& module, const Function& function);
std::string kernel_head(const Module& module, const Function& kernel);
std::string kernel_parameter_name(const Function& kernel, std::size_t index);
std::vector<ptx::SourceParameter> source_parameters(const Module& module, const Function& kernel);

/// Each part of argument 2 is `$argument2_PART`, and of the result `$result_PART`. A `byval` argument comes as its
/// address, and the function copies it.
std::string function_head(const Function& function, Budget& budget);

}  // namespace halfwarp::llvm
