// The next block of the grid goes to whichever SM has room. Neighbouring blocks thus run at the same time, on
// different SMs, and share data only in L2.
#pragma once

#include "emulator/gpu/timing/dispatchers/block_order.hpp"

namespace halfwarp {

class InOrder final : public BlockOrder {
 public:
  explicit InOrder(Dim3 grid) : blocks_(grid.volume()) {}

  std::optional<std::uint64_t> next_for(unsigned /*sm*/) override {
    return next_ == blocks_ ? std::nullopt : std::optional(next_++);
  }

 private:
  std::uint64_t blocks_;
  std::uint64_t next_ = 0;
};

}  // namespace halfwarp
