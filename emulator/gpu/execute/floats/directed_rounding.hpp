// Arithmetic that rounds toward zero, down or up. WebAssembly has no rounding modes, so the host's are never used.
// Each operation finds the nearest result, and on which side of it the exact one lies. It then steps to the next
// float if the mode asks for that.
#pragma once

#include <concepts>

#include "emulator/gpu/execute/floats/exact_sums.hpp"
#include "isa/modes.hpp"

namespace halfwarp::semantics::directed {

template <class T>
using BitsOf = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

/// -1, 0 or 1 as a * b + c + d, computed exactly, is below, at or above zero. It means nothing unless all are finite.
double exact_sign(double a, double b, double c, double d);

/// A number with the same sign, if the operands are `far_from_limits` and d nearly cancels the rest.
inline double quick_sign(double a, double b, double c, double d) {
  const Inexact product = exact_product(a, b);
  const Inexact sum = exact_sum(c, product.nearest);
  return (sum.nearest + d) + sum_to_odd(sum.lost, product.lost);
}

/// `lost` has the sign of the exact value less `nearest`, or is a NaN if that is exact too.
template <class T>
T stepped(Rounding mode, T nearest, T lost) {
  using Bits = BitsOf<T>;
  const T sign = std::copysign(T{1}, nearest);
  const T direction = mode == Rounding::up ? 1 : mode == Rounding::down ? -1 : 0;
  const Bits rounds_out = sign * direction > 0 ? 1 : 0;
  const Bits is_further_out = sign * lost > 0 ? 1 : 0;
  const Bits is_further_in = sign * lost < 0 ? 1 : 0;
  return std::bit_cast<T>(std::bit_cast<Bits>(nearest) + (rounds_out & is_further_out) - (~rounds_out & is_further_in));
}

/// `value` is exact, or near enough that no float lies between it and the exact one.
inline float narrowed(Rounding mode, double value) {
  const auto nearest = static_cast<float>(value);
  // The difference could be too small for a float, and only its sign matters.
  return stepped(mode, nearest, static_cast<float>((value - nearest) * 0x1p1000));
}

/// A result that has overflowed lies beyond the exact one. Others that are not finite are exact, and for those
/// `zero_if_finite` is a NaN.
inline double rounded(Rounding mode, double nearest, double lost, double zero_if_finite) {
  return stepped(mode, nearest, (std::fabs(nearest) == HUGE_VAL ? -nearest : lost) + zero_if_finite);
}

/// Numbers that cancel give -0 when rounding down, and else +0.
template <class T>
T with_zero_signed(Rounding mode, T result, T if_negated) {
  // With a minus, GCC may turn -fma(-a, b, -c) into fma(a, b, c), whose zero has the other sign.
  const T flipped = std::bit_cast<T>(std::bit_cast<BitsOf<T>>(if_negated) ^ std::bit_cast<BitsOf<T>>(-T{0}));
  return mode == Rounding::down && result == 0 ? flipped : result;
}

// A float's operation is done in doubles, which hold enough bits to show the side. For a double, `Sign` shows it.
template <class T, auto Sign>
T mad(Rounding mode, T a, T b, T c) {
  if constexpr (sizeof(T) == 4) {
    const double product = double{a} * b;
    return narrowed(mode, with_zero_signed(mode, sum_to_odd(product, c), -product - c));
  } else {
    const double nearest = with_zero_signed(mode, std::fma(a, b, c), std::fma(-a, b, -c));
    return rounded(mode, nearest, Sign(a, b, c, -nearest), 0 * a * b * c);
  }
}

template <class T>
T add(Rounding mode, T a, T b) {
  const bool a_is_larger = std::fabs(a) > std::fabs(b);
  const T nearest = with_zero_signed(mode, a + b, -a - b);
  return stepped(mode, nearest, (a_is_larger ? b : a) - (nearest - (a_is_larger ? a : b)));
}

template <class T, auto Sign>
T mul(Rounding mode, T a, T b) {
  if constexpr (sizeof(T) == 4) {
    return narrowed(mode, double{a} * b);
  } else {
    return rounded(mode, a * b, Sign(a, b, 0, -(a * b)), 0 * a * b);
  }
}

template <class T, auto Sign>
T div(Rounding mode, T a, T b) {
  if constexpr (sizeof(T) == 4) {
    return narrowed(mode, double{a} / b);
  } else {
    return rounded(mode, a / b, Sign(-(a / b), b, 0, a) * std::copysign(1.0, b), b == 0 ? NAN : 0 * a * b);
  }
}

template <class T, auto Sign>
T sqrt(Rounding mode, T a) {
  const double root = std::sqrt(double{a});
  if constexpr (sizeof(T) == 4) {
    return narrowed(mode, root);
  } else {
    return rounded(mode, root, Sign(-root, root, 0, a), 0 * root);
  }
}

template <class To, class From>
To cvt(Rounding mode, From value) {
  Inexact exact = {static_cast<double>(value), 0};
  if constexpr (std::integral<From> && sizeof(From) == 8) exact = exact_integer(value);
  if constexpr (sizeof(To) == 4) {
    return narrowed(mode, rounded_to_odd(exact));
  } else {
    return stepped(mode, exact.nearest, exact.lost);
  }
}

template <class T>
T round(Rounding mode, T a) {
  switch (mode) {
    case Rounding::toward_zero: return std::trunc(a);
    case Rounding::down: return std::floor(a);
    case Rounding::up: return std::ceil(a);
    default: return std::nearbyint(a);
  }
}

// clang-format off
template <class T> T sub(Rounding mode, T a, T b) { return add(mode, a, -b); }
template <class T, auto Sign> T nmad(Rounding mode, T a, T b, T c) { return mad<T, Sign>(mode, -a, b, c); }
template <class T, auto Sign> T msub(Rounding mode, T a, T b, T c) { return mad<T, Sign>(mode, a, b, -c); }
template <class T, auto Sign> T rcp(Rounding mode, T a) { return div<T, Sign>(mode, T{1}, a); }
template <Rounding Mode, class T> T round_in(T a) { return round(Mode, a); }
// clang-format on

}  // namespace halfwarp::semantics::directed
