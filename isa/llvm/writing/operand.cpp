#include "isa/llvm/writing/operand.hpp"

#include <fmt/core.h>

namespace halfwarp::llvm {

Operand literal(Scalar type, std::uint64_t bits) {
  bits &= low_bits(type.bits);
  const std::string text = type == kSingle   ? fmt::format("0f{:08X}", bits)
                           : type == kDouble ? fmt::format("0d{:016X}", bits)
                                             : std::to_string(with_sign(bits, register_bits(type)));
  return {type, text, bits, Operand::Fill::zeros};
}

Operand viewed_as(Scalar type, const Operand& operand) {
  return operand.constant ? literal(type, *operand.constant) : Operand{type, operand.text, {}, operand.fill};
}

std::string float_suffix(Scalar type) {
  switch (type.format) {
    case Format::f16: return ".f16";
    case Format::bf16: return ".bf16";
    case Format::f32: return ".f32";
    case Format::f64: return ".f64";
    default: throw InputError("this needs a floating-point type");
  }
}

std::string bits_suffix(Scalar type) {
  return type == kPredicate ? ".pred" : ".b" + std::to_string(register_bits(type));
}

}  // namespace halfwarp::llvm
