// a * b + c with one rounding, for hosts that have no such instruction, as WebAssembly has none. The C library's is
// exact too, but takes one lane at a time. Each form here holds only for the operands that its test accepts.
#pragma once

#include "emulator/gpu/execute/floats/exact_sums.hpp"

namespace halfwarp::semantics {

/// The product of two floats fits a double, so this holds for all operands.
inline float fused(float a, float b, float c) { return static_cast<float>(sum_to_odd(double{a} * b, c)); }

/// Boldo and Melquiond's way, which needs operands that are `far_from_limits`.
inline double fused(double a, double b, double c) {
  const Inexact product = exact_product(a, b);
  const Inexact sum = exact_sum(c, product.nearest);
  const double rest = sum_to_odd(sum.lost, product.lost);
  return rest == 0 ? sum.nearest : sum.nearest + rest;  // which keeps the sign of a zero
}

/// Rounding twice is wrong only if the first rounding lands halfway between two floats. Denormal floats lie further
/// apart than the low bits would suggest, so they are not trusted at all.
inline bool may_round_twice(double value) {
  constexpr std::uint64_t kHalfway = std::uint64_t{1} << 28U;
  const bool is_halfway = (std::bit_cast<std::uint64_t>(value) & (2 * kHalfway - 1)) == kHalfway;
  return !is_halfway && !(std::fabs(value) < 0x1p-126 && value != 0);
}

enum class Signs : std::uint8_t { mad, nmad, msub };

/// One opcode, as a quick form, the test of its operands, and a form for any operands.
template <class T, Signs Which>
struct Fused {
  static T first(T a) { return Which == Signs::nmad ? -a : a; }
  static T third(T c) { return Which == Signs::msub ? -c : c; }

  static bool is_easy(T a, T b, T c) {
    if constexpr (sizeof(T) == 4) {
      return may_round_twice(double{first(a)} * b + third(c));
    } else {
      return far_from_limits(a, b, c);
    }
  }

  static T when_easy(T a, T b, T c) {
    return sizeof(T) == 4 ? static_cast<T>(double{first(a)} * b + third(c)) : fused(first(a), b, third(c));
  }

  static T in_general(T a, T b, T c) {
    return sizeof(T) == 4 ? fused(first(a), b, third(c)) : std::fma(first(a), b, third(c));
  }
};

}  // namespace halfwarp::semantics
