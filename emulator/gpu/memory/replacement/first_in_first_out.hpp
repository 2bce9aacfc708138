// FIFO: the line that came first goes first, however often it has been used since.
#pragma once

#include "emulator/gpu/memory/replacement/replacement.hpp"

namespace halfwarp {

class FirstInFirstOut final : public Replacement {
 public:
  std::size_t victim(CacheSet set) override { return set.size() - 1; }
  CacheLine& on_hit(CacheSet set, std::size_t way) override { return set[way]; }
  CacheLine& on_fill(CacheSet set, std::size_t way) override { return move_to_front(set, way); }
};

}  // namespace halfwarp
