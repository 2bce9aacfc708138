// No global load uses L1, as with nvcc's -Xptxas -dlcm=cg.
#pragma once

#include "emulator/gpu/memory/bypass/bypass.hpp"

namespace halfwarp {

class BypassAll final : public Bypass {
 public:
  bool bypasses(const L1Load& /*load*/) override { return true; }
};

}  // namespace halfwarp
