// Sobol's sequence of 32 bits, in the order of a Gray code, with the first of Joe and Kuo's direction numbers.
// A test compares each dimension with NVIDIA's library.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace halfwarp::cuda {

class SobolDimension {
 public:
  static constexpr unsigned kCount = 16;

  explicit SobolDimension(unsigned index) {
    const auto& [polynomial, first] = kStarts.at(index);
    const auto degree = static_cast<unsigned>(std::bit_width(polynomial)) - 1;
    for (unsigned bit = 0; bit < directions_.size(); ++bit) {
      std::uint32_t& direction = directions_.at(bit);
      if (degree == 0 || bit < degree) {
        direction = (degree == 0 ? 1U : first.at(bit)) << (31 - bit);
        continue;
      }
      direction = directions_.at(bit - degree) >> degree;
      for (unsigned back = 1; back <= degree; ++back) {
        if ((polynomial >> (degree - back) & 1U) != 0) direction ^= directions_.at(bit - back);
      }
    }
  }

  std::uint32_t at(std::uint32_t place) const {
    std::uint32_t point = 0;
    for (std::uint32_t code = place ^ (place >> 1U); code != 0; code &= code - 1)
      point ^= directions_.at(static_cast<unsigned>(std::countr_zero(code)));
    return point;
  }

 private:
  struct Start {
    unsigned polynomial;  // over GF(2), with its constant term in the lowest bit
    std::array<unsigned, 6> first;
  };
  // clang-format off
  static constexpr std::array<Start, kCount> kStarts = {{
    {1, {}}, {3, {1}}, {7, {1, 3}}, {11, {1, 3, 1}}, {13, {1, 1, 1}}, {19, {1, 1, 3, 3}}, {25, {1, 3, 5, 13}},
    {37, {1, 1, 5, 5, 17}}, {41, {1, 1, 5, 5, 5}}, {47, {1, 1, 7, 11, 19}}, {55, {1, 1, 5, 1, 1}},
    {59, {1, 1, 1, 3, 11}}, {61, {1, 3, 5, 5, 31}}, {67, {1, 3, 3, 9, 7, 49}}, {91, {1, 1, 1, 15, 21, 21}},
    {97, {1, 3, 1, 13, 27, 49}}}};
  // clang-format on

  std::array<std::uint32_t, 32> directions_{};
};

}  // namespace halfwarp::cuda
