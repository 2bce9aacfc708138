#include "emulator/gpu/memory/bypass/bypass_all.hpp"
#include "emulator/gpu/memory/bypass/bypass_scattered.hpp"
#include "emulator/gpu/memory/bypass/bypass_warps.hpp"

namespace halfwarp {

std::unique_ptr<Bypass> make_bypass(const L1Config& config) {
  if (config.bypass == "none") return nullptr;
  if (config.bypass == "all") return std::make_unique<BypassAll>();
  if (config.bypass == "scattered") return std::make_unique<BypassScattered>(config.bypass_limit);
  if (config.bypass == "warps") return std::make_unique<BypassWarps>(config.bypass_limit);
  throw InputError("unknown bypass policy '" + config.bypass + "'");
}

}  // namespace halfwarp
