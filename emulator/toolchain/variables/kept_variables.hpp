// Makes a source's variables outlast the optimiser, by marking each line and each assignment with an instruction
// that it must keep, and that no access to memory may pass.
// isa/ptx/source_variables.hpp describes the marks.
#pragma once

#include <string>

#include "isa/ptx/source_variables.hpp"

namespace halfwarp::clang_driver {

struct KeptVariables {
  SourceVariables variables;
  std::string ir;  // with the marks, and with no debugging information but its lines
};

/// The IR has full debugging information, and has not been optimised.
KeptVariables keep_variables(const std::string& ir);

}  // namespace halfwarp::clang_driver
