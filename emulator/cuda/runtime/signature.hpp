// The types of a kernel's parameters in its source. PTX has only their sizes, but its mangled name has the rest.
#pragma once

#include "emulator/cuda/runtime/modules.hpp"

namespace halfwarp::cuda {

/// For each parameter, its type or that which it points at, if that is a number or a vector of them; else none.
std::vector<Type> source_types(const Kernel& kernel);

/// Of the value that a launch gives for this parameter.
std::size_t argument_bytes(Function& function, std::size_t place);

}  // namespace halfwarp::cuda
