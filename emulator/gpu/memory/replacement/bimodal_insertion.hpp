// BIP, the bimodal insertion policy: as LRU, but a new line is the next to go unless it is used again. A loop over more
// lines than fit then keeps a part of them. One new line in 32 goes to the front, so that old ones leave in the end.
#pragma once

#include "emulator/gpu/memory/replacement/replacement.hpp"

namespace halfwarp {

class BimodalInsertion final : public Replacement {
 public:
  std::size_t victim(CacheSet set) override { return set.size() - 1; }
  CacheLine& on_hit(CacheSet set, std::size_t way) override { return move_to_front(set, way); }
  CacheLine& on_fill(CacheSet set, std::size_t way) override {
    return ++fills_ % kPeriod == 0 ? move_to_front(set, way) : set[way];
  }

 private:
  static constexpr unsigned kPeriod = 32;

  unsigned fills_ = 0;
};

}  // namespace halfwarp
