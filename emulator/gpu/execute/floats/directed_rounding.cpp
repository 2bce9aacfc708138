#include "emulator/gpu/execute/floats/directed_rounding.hpp"

#include <algorithm>
#include <array>

namespace halfwarp::semantics::directed {
namespace {

__extension__ using Wide = __int128;

/// `whole` times two to the `exponent`.
struct Term {
  Wide whole;
  int exponent;

  /// Its size is below two to this power, and at least half of that.
  int top() const {
    constexpr int kBelowAll = -10'000;
    const Wide size = whole < 0 ? -whole : whole;
    const auto high = static_cast<std::uint64_t>(size >> 64U);
    if (high != 0) return exponent + 128 - std::countl_zero(high);
    return size == 0 ? kBelowAll : exponent + 64 - std::countl_zero(static_cast<std::uint64_t>(size));
  }
};

Term term_of(double value) {
  constexpr std::uint64_t kHiddenBit = std::uint64_t{1} << 52U;
  const auto bits = std::bit_cast<std::uint64_t>(value);
  const auto biased = static_cast<int>(bits >> 52U & 0x7FFU);
  const Wide size = (bits & (kHiddenBit - 1)) | (biased != 0 ? kHiddenBit : 0);
  return {value < 0 ? -size : size, std::max(biased, 1) - 1075};
}

/// The sum, or the larger term alone if that is so much larger that two of the smaller could not change its sign.
Term rough_sum(const Term& a, const Term& b) {
  const int gap = a.top() - b.top();
  if (gap > 2 || b.whole == 0) return a;
  if (gap < -2 || a.whole == 0) return b;
  const int exponent = std::min(a.exponent, b.exponent);
  return {a.whole * (Wide{1} << (a.exponent - exponent)) + b.whole * (Wide{1} << (b.exponent - exponent)), exponent};
}

}  // namespace

double exact_sign(double a, double b, double c, double d) {
  const Term first = term_of(a);
  const Term second = term_of(b);
  std::array terms = {Term{first.whole * second.whole, first.exponent + second.exponent}, term_of(c), term_of(d)};
  std::iter_swap(std::ranges::min_element(terms, {}, &Term::top), &terms[2]);
  const Wide sum = rough_sum(rough_sum(terms[0], terms[1]), terms[2]).whole;
  return sum < 0 ? -1 : sum > 0 ? 1 : 0;
}

}  // namespace halfwarp::semantics::directed
