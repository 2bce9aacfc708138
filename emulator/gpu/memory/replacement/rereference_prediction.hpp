// SRRIP, static re-reference interval prediction: a line's mark, from 0 to 3, guesses how far off its next use is. A
// line that has hit outlasts those that have not, so a stream of data that is used once does not flush the cache.
#pragma once

#include "emulator/gpu/memory/replacement/replacement.hpp"

namespace halfwarp {

class RereferencePrediction final : public Replacement {
 public:
  std::size_t victim(CacheSet set) override {
    const auto furthest = std::ranges::max_element(set, {}, &CacheLine::mark);
    const int ageing = kDistant - furthest->mark;
    for (CacheLine& line : set) line.mark = static_cast<std::uint8_t>(line.mark + ageing);
    return static_cast<std::size_t>(furthest - set.begin());
  }
  CacheLine& on_hit(CacheSet set, std::size_t way) override { return marked(set[way], 0); }
  CacheLine& on_fill(CacheSet set, std::size_t way) override { return marked(set[way], kDistant - 1); }

 private:
  static constexpr std::uint8_t kDistant = 3;

  static CacheLine& marked(CacheLine& line, std::uint8_t mark) {
    line.mark = mark;
    return line;
  }
};

}  // namespace halfwarp
