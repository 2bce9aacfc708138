// Reads the arguments of a call in LLVM's IR.
#pragma once

#include <string>
#include <vector>

namespace halfwarp::clang_driver {

/// Each with its type and its attributes.
std::vector<std::string> arguments_of_call(const std::string& line);

struct PassedValue {
  std::string type;
  std::string value;
  std::string structure{};  // its type, if the value points at one that is passed as a copy
  std::string alignment = "1";
};

/// From such as `%struct.S* noundef byval(%struct.S) align 16 %s`.
PassedValue passed_value(const std::string& argument);

}  // namespace halfwarp::clang_driver
