// What each arithmetic opcode does to one lane. Every operation is total: integers wrap, and
// nothing here is undefined or traps. Floats are IEEE 754 on every chip. These round to the nearest, and
// floats/directed_rounding.hpp has the other modes.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "emulator/gpu/execute/floats/sines.hpp"

namespace halfwarp::semantics {

using u32 = std::uint32_t;

template <class T>
constexpr u32 kBits = 8 * sizeof(T);

/// Signed overflow is undefined in C++, so integers are added and multiplied without their sign.
template <class T>
constexpr auto wrapping(T a) {
  if constexpr (std::integral<T>) {
    return static_cast<std::make_unsigned_t<T>>(a);
  } else {
    return a;
  }
}

// clang-format off
template <class T> T mov(T a) { return a; }
template <class T> T selp(T a, T b, bool q) { return q ? a : b; }

template <class T> bool equal(T a, T b) { return a == b; }
template <class T> bool not_equal(T a, T b) { return a != b; }
template <class T> bool less(T a, T b) { return a < b; }
template <class T> bool less_equal(T a, T b) { return a <= b; }
template <class T> bool greater(T a, T b) { return a > b; }
template <class T> bool greater_equal(T a, T b) { return a >= b; }
template <class T> bool ordered(T a, T b) { return !std::isunordered(a, b); }
template <class T> bool less_or_greater(T a, T b) { return a < b || a > b; }
template <auto Test, class T> bool unless(T a, T b) { return !Test(a, b); }

template <class T> T add(T a, T b) { return static_cast<T>(wrapping(a) + wrapping(b)); }
template <class T> T sub(T a, T b) { return static_cast<T>(wrapping(a) - wrapping(b)); }
template <class T> T mul(T a, T b) { return static_cast<T>(wrapping(a) * wrapping(b)); }
template <class T> T neg(T a) { return static_cast<T>(-wrapping(a)); }
template <std::integral T> T mad(T a, T b, T c) { return add(mul(a, b), c); }
template <std::floating_point T> T mad(T a, T b, T c) { return std::fma(a, b, c); }
template <class T> T nmad(T a, T b, T c) { return std::fma(-a, b, c); }
template <class T> T msub(T a, T b, T c) { return std::fma(a, b, -c); }
template <std::integral T> T abs(T a) { return a < 0 ? neg(a) : a; }
template <std::floating_point T> T abs(T a) { return std::fabs(a); }
template <class T> T copysign(T a, T b) { return std::copysign(a, b); }

template <class T> std::uint64_t madwide(T a, T b, std::uint64_t c) { return static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b) + c; }

template <class T> T low24(T a) { return static_cast<T>(wrapping(a) << 8U) >> 8U; }
template <class T> T mul24(T a, T b) { return mul(low24(a), low24(b)); }
template <class T> T mad24(T a, T b, T c) { return add(mul24(a, b), c); }

// Division by zero gives all ones, as on the cards.
template <std::integral T> T div(T a, T b) { return b == 0 ? ~T{0} : std::is_signed_v<T> && b == ~T{0} ? neg(a) : a / b; }
template <std::integral T> T rem(T a, T b) { return b == 0 ? ~T{0} : std::is_signed_v<T> && b == ~T{0} ? 0 : a % b; }
template <std::floating_point T> T div(T a, T b) { return a / b; }

// A NaN loses, and -0 is less than +0.
template <std::integral T> T min(T a, T b) { return std::min(a, b); }
template <std::integral T> T max(T a, T b) { return std::max(a, b); }
template <std::floating_point T> T min(T a, T b) { return a < b || std::isnan(b) || (a == b && std::signbit(a)) ? a : b; }
template <std::floating_point T> T max(T a, T b) { return a > b || std::isnan(b) || (a == b && std::signbit(b)) ? a : b; }

template <class T> T bit_and(T a, T b) { return a & b; }
template <class T> T bit_or(T a, T b) { return a | b; }
template <class T> T bit_xor(T a, T b) { return a ^ b; }
template <class T> T bit_not(T a) { return a ^ static_cast<T>(-1); }

// A count past the width shifts everything out.
template <class T> T shl(T a, u32 n) { return n < kBits<T> ? static_cast<T>(wrapping(a) << (n % kBits<T>)) : 0; }
template <class T> T shr(T a, u32 n) { return n < kBits<T> || std::is_signed_v<T> ? a >> std::min(n, kBits<T> - 1) : 0; }
template <class T> u32 popc(T a) { return static_cast<u32>(std::popcount(wrapping(a))); }
template <class T> u32 clz(T a) { return static_cast<u32>(std::countl_zero(wrapping(a))); }

inline u32 add3(u32 a, u32 b, u32 c) { return a + b + c; }
template <class T> T lea(T a, u32 n, T b) { return shl(a, n) + b; }
inline u32 shf_left(u32 low, u32 high, u32 n) { return shl(high, std::min(n, 32U)) | shr(low, 32 - std::min(n, 32U)); }
inline u32 shf_right(u32 low, u32 high, u32 n) { return shf_left(low, high, 32 - std::min(n, 32U)); }

template <class T> T round(T a) { return std::nearbyint(a); }
template <class T> T flush_denormal(T a) { return std::fabs(a) < std::numeric_limits<T>::min() ? std::copysign(T{0}, a) : a; }

template <class T> T rcp(T a) { return 1 / a; }
template <class T> T sqrt(T a) { return std::sqrt(a); }
template <class T> T rsqrt(T a) { return static_cast<T>(1 / std::sqrt(double{a})); }
inline float sin(float a) { return is_moderate_angle(a) ? turned_sine<0>(a) : static_cast<float>(std::sin(double{a})); }
inline float cos(float a) { return is_moderate_angle(a) ? turned_sine<1>(a) : static_cast<float>(std::cos(double{a})); }
template <class T> T ex2(T a) { return std::exp2(a); }
template <class T> T lg2(T a) { return std::log2(a); }
// clang-format on

template <class T>
T mulhi(T a, T b) {
  __extension__ using Widest = std::conditional_t<std::is_signed_v<T>, __int128, unsigned __int128>;
  using Wide =
      std::conditional_t<sizeof(T) == 8, Widest, std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>>;
  return static_cast<T>(Wide{a} * b >> kBits<T>);
}

/// Only the low 8 bits of the position and the length count.
template <class T>
T bfe(T a, u32 position, u32 length) {
  length &= 0xFFU;
  const u32 unused = kBits<T> - std::min(length, kBits<T>);
  return length == 0 ? 0 : shr(shl(shr(a, position & 0xFFU), unused), unused);
}

template <class T>
T brev(T a) {
  auto rest = wrapping(a);
  decltype(rest) reversed = 0;
  for (u32 i = 0; i < kBits<T>; ++i, rest >>= 1U) reversed = reversed << 1U | (rest & 1U);
  return static_cast<T>(reversed);
}

/// Each nibble of `choices` names a byte; its top bit asks for that byte's sign in all eight bits.
inline u32 prmt(u32 low, u32 high, u32 choices) {
  u32 result = 0;
  for (u32 i = 0; i < 4; ++i, choices >>= 4U) {
    const u32 byte = ((choices & 4U) != 0 ? high : low) >> (8 * (choices & 3U)) & 0xFFU;
    result |= ((choices & 8U) != 0 ? (byte >> 7U) * 0xFFU : byte) << (8 * i);
  }
  return result;
}

/// In each bit, a, b and c together choose one row of the truth table.
inline u32 lop3(u32 a, u32 b, u32 c, u32 table) {
  const auto row = [&](u32 index) { return 0 - (table >> index & 1U); };
  const auto choose = [](u32 by, u32 when_clear, u32 when_set) { return (~by & when_clear) | (by & when_set); };
  return choose(a, choose(b, choose(c, row(0), row(1)), choose(c, row(2), row(3))),
                choose(b, choose(c, row(4), row(5)), choose(c, row(6), row(7))));
}

template <class First, class Second>
u32 dp4a(First a, Second b, u32 c) {
  const auto product = [&](u32 at) { return wrapping(bfe(a, at, 8)) * wrapping(bfe(b, at, 8)); };
  return c + product(0) + product(8) + product(16) + product(24);
}

/// A register holds 8- and 16-bit integers extended to 32 bits.
template <class T>
using InRegister = std::conditional_t<(sizeof(T) < 4), std::conditional_t<std::is_signed_v<T>, std::int32_t, u32>, T>;

/// Floats become integers by truncation and saturate. As on the cards, a NaN becomes 0, or the
/// top bit alone if either type is 64 bits wide.
template <class To, class From>
InRegister<To> cvt(InRegister<From> held) {
  const auto value = static_cast<From>(held);
  if constexpr (std::floating_point<From> && std::integral<To>) {
    using Limits = std::numeric_limits<To>;
    if (std::isnan(value))
      return sizeof(To) == 8 || sizeof(From) == 8 ? static_cast<To>(std::uint64_t{1} << (kBits<To> - 1)) : To{0};
    if (value >= static_cast<From>(Limits::max())) return Limits::max();
    if (value <= static_cast<From>(Limits::min())) return Limits::min();
  }
  return static_cast<To>(value);
}

}  // namespace halfwarp::semantics
