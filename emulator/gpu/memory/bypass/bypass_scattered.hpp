// A load whose lanes touch many lines would push out many others, so it goes past L1.
#pragma once

#include "emulator/gpu/memory/bypass/bypass.hpp"

namespace halfwarp {

class BypassScattered final : public Bypass {
 public:
  explicit BypassScattered(unsigned most_lines) : most_lines_(most_lines) {}

  bool bypasses(const L1Load& load) override { return load.lines > most_lines_; }

 private:
  unsigned most_lines_;
};

}  // namespace halfwarp
