// A block-dispatching policy: which block of the grid an SM gets when it has room. `launch.dispatcher` names one.
// At the start of a launch the SMs ask in turn, round after round, until they are full.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "emulator/gpu/execute/launch.hpp"

namespace halfwarp {

class BlockOrder {
 public:
  virtual ~BlockOrder() = default;

  /// Nothing, if this SM is to get no more. Each block must be given out once.
  virtual std::optional<std::uint64_t> next_for(unsigned sm) = 0;
};

std::unique_ptr<BlockOrder> make_block_order(const std::string& name, Dim3 grid, unsigned sms);

}  // namespace halfwarp
