// LRU: a set is kept in the order of use, and the last line goes. A loop over more lines than fit never hits.
#pragma once

#include "emulator/gpu/memory/replacement/replacement.hpp"

namespace halfwarp {

class LeastRecentlyUsed final : public Replacement {
 public:
  std::size_t victim(CacheSet set) override { return set.size() - 1; }
  CacheLine& on_hit(CacheSet set, std::size_t way) override { return move_to_front(set, way); }
  CacheLine& on_fill(CacheSet set, std::size_t way) override { return move_to_front(set, way); }
};

}  // namespace halfwarp
