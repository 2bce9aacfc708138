// A bypass policy: which global loads go straight to L2, and so leave L1 to the others. `l1.bypass` names one.
#pragma once

#include <memory>

#include "emulator/gpu/events/basics.hpp"

namespace halfwarp {

struct L1Load {
  unsigned warp_slot;
  std::size_t lines;  // that its lanes touch
};

class Bypass {
 public:
  virtual ~Bypass() = default;
  virtual bool bypasses(const L1Load& load) = 0;
};

/// Null if no load is to bypass.
std::unique_ptr<Bypass> make_bypass(const L1Config& config);

}  // namespace halfwarp
