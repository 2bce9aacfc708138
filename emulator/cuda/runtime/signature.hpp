// The types of a kernel's parameters in its source. PTX has only their sizes, but its mangled name has the rest.
#pragma once

#include "isa/program.hpp"

namespace halfwarp::cuda {

/// For each parameter, its type or that which it points at, if that is a number or a vector of them; else none.
std::vector<Type> source_types(const Kernel& kernel);

}  // namespace halfwarp::cuda
