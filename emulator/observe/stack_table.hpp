// Keeps each different reconvergence stack that warps had as they issued, once.
#pragma once

#include <map>

#include "emulator/gpu/events/listener.hpp"
#include "emulator/gpu/execute/warp.hpp"

namespace halfwarp {

struct StackPicture {
  /// Lanes that per-thread scheduling has taken off the stack.
  struct SetAside {
    unsigned pc = 0;
    WaitingLanes::Reason reason{};
    LaneMask lanes = 0;

    auto operator<=>(const SetAside&) const = default;
  };

  /// From the top. The first one's `pc` is left as 0, since it is that of the instruction which issues.
  std::vector<ReconvergenceStack::Entry> entries;
  std::vector<SetAside> set_aside;

  auto operator<=>(const StackPicture&) const = default;
};

class StackTable {
 public:
  /// The kernel must outlive it.
  explicit StackTable(const Kernel& kernel) : code_(&kernel.code), flow_(kernel.code) {}

  /// Call it from `Listener::before_issue`, for the warps of one SM. Returns the stack's place in `pictures`.
  std::size_t add(const WarpId& id, const Warp& warp);

  const std::vector<StackPicture>& pictures() const { return pictures_; }

 private:
  struct Last {
    std::uint64_t block = UINT64_MAX;
    unsigned pc = 0;
    LaneMask lanes = 0;
    std::size_t picture = 0;
  };

  const std::vector<Instruction>* code_;
  ControlFlow flow_;
  std::vector<StackPicture> pictures_;
  std::map<StackPicture, std::size_t> places_;
  std::array<Last, kMaxWarpsPerSm> last_{};
};

}  // namespace halfwarp
