// The sine and cosine of a float. C libraries differ in the last bit of these, so they are computed here, in doubles,
// and are the same on every host. Nearly all results are correctly rounded.
#pragma once

#include <array>
#include <cmath>
#include <numbers>

namespace halfwarp::semantics {

/// Beyond this, two doubles do not hold enough of pi.
inline bool is_moderate_angle(float angle) { return std::fabs(angle) < 0x1p20F; }

/// The sine of a moderate angle plus so many quarter turns.
template <int Quarters>
float turned_sine(float angle) {
  // Pi in two parts. The first is so short that its multiples are exact.
  constexpr double kPiHigh = 0x1.921fb544p1;
  constexpr double kPiLow = 0x1.0b4611a626331p-33;
  constexpr double kOffset = Quarters / 2.0;
  const double half_turns = std::nearbyint(angle * std::numbers::inv_pi + kOffset);
  const double rest = angle - (half_turns - kOffset) * kPiHigh - (half_turns - kOffset) * kPiLow;

  // Taylor's series, whose next term is below 2^-44.
  constexpr auto kTerms = [] {
    std::array<double, 9> terms = {1};
    for (unsigned i = 1; i < terms.size(); ++i) terms[i] = -terms[i - 1] / (2 * i * (2 * i + 1));
    return terms;
  }();
  double sum = kTerms.back();
  for (std::size_t i = kTerms.size() - 1; i-- != 0;) sum = sum * (rest * rest) + kTerms[i];

  const bool is_even = half_turns == 2 * std::nearbyint(half_turns / 2);
  const auto sine = static_cast<float>(is_even ? sum * rest : -sum * rest);
  return Quarters == 0 && angle == 0 ? angle : sine;
}

}  // namespace halfwarp::semantics
