// From a source to optimised IR. It takes several runs of clang, because the IR between them is rewritten.
#pragma once

#include <memory>
#include <string>

#include "emulator/toolchain/clang_driver.hpp"
#include "isa/ptx/source_variables.hpp"

namespace halfwarp::clang_driver {

struct IrCommands {
  Words to_ir;  // which does not optimise
  Words ir_to_ir;
  bool keeps_variables = false;
};

struct OptimisedIr {
  std::string ir;
  std::string warnings;
  std::string with_variables;  // the IR that describes them, if they are kept
};

OptimisedIr optimised_ir(Compilation& compilation, const IrCommands& commands);

/// Null if they were not kept.
std::shared_ptr<const SourceVariables> variables_in(const std::string& with_variables);

}  // namespace halfwarp::clang_driver
