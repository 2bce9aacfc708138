// The operands of the PTX that is written. Registers are predicates or have 32 or 64 bits, so the upper bits of one
// that holds a narrower integer may be anything.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "isa/llvm/analysis/pointer_facts.hpp"

namespace halfwarp::llvm {

constexpr Scalar kPredicate = {1};
constexpr Scalar kWord = {32};
constexpr Scalar kLong = {64};
constexpr Scalar kSingle = {32, Format::f32};
constexpr Scalar kDouble = {64, Format::f64};

struct Operand {
  enum class Fill : std::uint8_t { unknown, zeros, sign };

  Scalar type;
  std::string text;                         // a register, a literal or a symbol
  std::optional<std::uint64_t> constant{};  // a literal's bits
  Fill fill = Fill::unknown;                // of the upper bits

  bool is_register() const { return text.starts_with('%'); }
};

using Operands = std::vector<Operand>;

/// An address in the space of its facts.
struct Pointer {
  PointerFacts facts;
  Operand base;
  std::uint64_t offset = 0;

  Pointer moved(std::uint64_t by) const { return {facts, base, offset + by}; }
};

constexpr std::uint64_t low_bits(unsigned count) { return count >= 64 ? UINT64_MAX : (std::uint64_t{1} << count) - 1; }

constexpr std::int64_t with_sign(std::uint64_t value, unsigned bits) {
  return static_cast<std::int64_t>(value << (64 - bits)) >> (64 - bits);
}

constexpr unsigned register_bits(Scalar type) { return type.bits > 32 ? 64 : 32; }

Operand literal(Scalar type, std::uint64_t bits);
inline Operand word(std::uint64_t bits) { return literal(kWord, bits); }

/// The same bits, as another type of the same size.
Operand viewed_as(Scalar type, const Operand& operand);

/// ".f32" and the like. Throws an InputError if the type is no float.
std::string float_suffix(Scalar type);

/// The type by which PTX moves it: ".pred", ".b32" or ".b64".
std::string bits_suffix(Scalar type);

}  // namespace halfwarp::llvm
