// Only the first few warp slots use L1, so that their data fits. Unlike a scheduler's limit, this lets the rest run.
#pragma once

#include "emulator/gpu/memory/bypass/bypass.hpp"

namespace halfwarp {

class BypassWarps final : public Bypass {
 public:
  explicit BypassWarps(unsigned cached_warps) : cached_warps_(cached_warps) {}

  bool bypasses(const L1Load& load) override { return load.warp_slot >= cached_warps_; }

 private:
  unsigned cached_warps_;
};

}  // namespace halfwarp
