// Sums and products of doubles that keep track of what rounding has lost. None of these has a branch, so that a loop
// over a warp's lanes can be vectorised.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <type_traits>

namespace halfwarp::semantics {

/// The exact value is `nearest + lost`.
struct Inexact {
  double nearest;
  double lost;
};

/// Knuth's two-sum. If the sum is not finite, what it has lost is a NaN.
inline Inexact exact_sum(double a, double b) {
  const double sum = a + b;
  const double from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

/// Whether products and quotients of these, and what they lose, can neither overflow nor underflow.
template <class... Doubles>
bool far_from_limits(Doubles... values) {
  const auto size = [](double value) {
    const double own = std::fabs(value);
    return own > 0 && own < 0x1p-400 ? HUGE_VAL : own;
  };
  return (size(values) + ...) < 0x1p400;
}

/// Dekker's product, from halves of 26 bits. Nothing in it may overflow or underflow.
inline Inexact exact_product(double a, double b) {
  const auto high_half = [](double value) {
    const double spread = value * (0x1p27 + 1);
    return spread - (spread - value);
  };
  const double a_high = high_half(a);
  const double b_high = high_half(b);
  const double a_low = a - a_high;
  const double b_low = b - b_high;
  const double product = a * b;
  return {product, a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low};
}

/// An inexact value gets an odd last bit. Rounding that to fewer bits, in any direction, is like rounding the exact
/// one.
inline double rounded_to_odd(Inexact value) {
  const double outwards = value.nearest < 0 ? -value.lost : value.lost;
  const std::uint64_t went_out = outwards < 0 ? 1 : 0;
  const std::uint64_t is_inexact = std::fabs(value.lost) > 0 ? 1 : 0;
  return std::bit_cast<double>((std::bit_cast<std::uint64_t>(value.nearest) - went_out) | is_inexact);
}

inline double sum_to_odd(double a, double b) { return rounded_to_odd(exact_sum(a, b)); }

/// Each half of a 64-bit integer fits a double.
template <class T>
Inexact exact_integer(T whole) {
  using High = std::conditional_t<std::is_signed_v<T>, std::int32_t, std::uint32_t>;
  return exact_sum(static_cast<High>(whole >> 32U) * 0x1p32, static_cast<std::uint32_t>(whole));
}

}  // namespace halfwarp::semantics
