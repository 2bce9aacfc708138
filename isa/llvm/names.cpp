#include "isa/llvm/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "emulator/support/text.hpp"
#include "isa/llvm/writing/operand.hpp"

namespace halfwarp::llvm {

std::string ptx_name(std::string_view symbol) {
  std::string name = symbol.front() >= '0' && symbol.front() <= '9' ? "__unnamed$" : "";
  for (const char c : symbol) {
    const auto byte = static_cast<unsigned char>(c);
    name += std::isalnum(byte) != 0 || c == '_' ? std::string(1, c) : c == '.' ? "_$_" : fmt::format("${:02X}", byte);
  }
  return name;
}

std::string quoted(const std::string& text) {
  std::string inside = printable(text);
  std::ranges::replace(inside, '"', '\'');
  std::ranges::replace(inside, '\\', '/');
  return '"' + inside + '"';
}

std::string part_declaration(const std::string& name, std::size_t index, Scalar type) {
  return fmt::format(".param .b{} {}_{}", register_bits(type), name, index);
}

}  // namespace halfwarp::llvm
