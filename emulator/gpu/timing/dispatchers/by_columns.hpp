// Blocks go out down the grid's columns, and not along its rows. This changes which blocks run at the same time, and so
// what they share in L2 and which partitions they use.
#pragma once

#include "emulator/gpu/timing/dispatchers/block_order.hpp"

namespace halfwarp {

class ByColumns final : public BlockOrder {
 public:
  explicit ByColumns(Dim3 grid) : grid_(grid) {}

  std::optional<std::uint64_t> next_for(unsigned /*sm*/) override {
    if (taken_ == grid_.volume()) return std::nullopt;
    const std::uint64_t y = taken_ % grid_.y;
    const std::uint64_t x = taken_ / grid_.y % grid_.x;
    const std::uint64_t z = taken_ / grid_.y / grid_.x;
    ++taken_;
    return x + grid_.x * (y + grid_.y * z);
  }

 private:
  Dim3 grid_;
  std::uint64_t taken_ = 0;
};

}  // namespace halfwarp
