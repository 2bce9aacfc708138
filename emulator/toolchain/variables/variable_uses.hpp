// Before the IR is optimised, each variable of a function has its own place in memory. This finds what is done with it.
#pragma once

#include "emulator/toolchain/rewrites/ir_lines.hpp"

namespace halfwarp::clang_driver {

struct VariableUses {
  std::string* declaration = nullptr;  // the line that ties it to its node
  std::string node{};                  // its DILocalVariable
  std::string location{};              // the DILocation of that line
  std::string pointer{};               // "float* %sum"
  std::string type{};                  // "float", if the function makes the place itself
  std::vector<std::string*> stores{};
  std::vector<std::string*> ends{};  // of its scope
  bool is_address_taken = false;
};

/// In the order of their declarations.
std::vector<VariableUses> variables_of(IrLines function);

bool is_variable_declaration(const std::string& line);

/// "float %add", for `store float %add, float* %sum, align 4`.
std::string value_stored_by(const std::string& line);

}  // namespace halfwarp::clang_driver
