// Two neighbouring blocks go to the same SM, so that they can share lines in its L1.
#pragma once

#include <utility>
#include <vector>

#include "emulator/gpu/timing/dispatchers/block_order.hpp"

namespace halfwarp {

class InPairs final : public BlockOrder {
 public:
  InPairs(Dim3 grid, unsigned sms) : blocks_(grid.volume()), partner_(sms) {}

  std::optional<std::uint64_t> next_for(unsigned sm) override {
    if (partner_[sm]) return std::exchange(partner_[sm], std::nullopt);
    if (next_ >= blocks_) return std::nullopt;
    if (next_ + 1 < blocks_) partner_[sm] = next_ + 1;
    return std::exchange(next_, next_ + 2);
  }

 private:
  std::uint64_t blocks_;
  std::uint64_t next_ = 0;
  std::vector<std::optional<std::uint64_t>> partner_;  // for each SM, a block that is kept for it
};

}  // namespace halfwarp
