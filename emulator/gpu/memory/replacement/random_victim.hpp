// Any line may go, so a loop over more lines than fit still finds some. The choices are the same in every run.
#pragma once

#include <random>

#include "emulator/gpu/memory/replacement/replacement.hpp"

namespace halfwarp {

// NOLINTNEXTLINE(bugprone-random-generator-seed)
class RandomVictim final : public Replacement {
 public:
  std::size_t victim(CacheSet set) override { return generator_() % set.size(); }
  CacheLine& on_hit(CacheSet set, std::size_t way) override { return set[way]; }
  CacheLine& on_fill(CacheSet set, std::size_t way) override { return set[way]; }

 private:
  std::minstd_rand generator_;
};

}  // namespace halfwarp
