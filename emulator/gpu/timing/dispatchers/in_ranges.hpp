// Each SM has an equal run of neighbouring blocks, fixed before the launch. That gives L1 the most to share, but an SM
// that ends early cannot take over another's work.
#pragma once

#include <algorithm>
#include <vector>

#include "emulator/gpu/timing/dispatchers/block_order.hpp"

namespace halfwarp {

class InRanges final : public BlockOrder {
 public:
  InRanges(Dim3 grid, unsigned sms) : each_(grid.volume() / sms), longer_(grid.volume() % sms), taken_(sms) {}

  std::optional<std::uint64_t> next_for(unsigned sm) override {
    if (first_of(sm) + taken_[sm] == first_of(sm + 1)) return std::nullopt;
    return first_of(sm) + taken_[sm]++;
  }

 private:
  std::uint64_t first_of(std::uint64_t sm) const { return sm * each_ + std::min(sm, longer_); }

  std::uint64_t each_;
  std::uint64_t longer_;  // so many SMs get one block more
  std::vector<std::uint64_t> taken_;
};

}  // namespace halfwarp
