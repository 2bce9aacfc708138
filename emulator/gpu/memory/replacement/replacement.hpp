// A replacement policy: which line of a full set has to go. A cache's setting `replacement` names one.
// A policy keeps what it knows in the order of a set's lines, or in their marks.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <string>

#include "emulator/gpu/memory/packet.hpp"
#include "emulator/gpu/memory/queueing.hpp"

namespace halfwarp {

struct CacheLine {
  std::uint32_t tag = 0;
  SectorMask valid = 0;
  SectorMask dirty = 0;
  std::uint8_t owner = 0;  // in L1, the slot of the warp that brought it in
  std::uint8_t mark = 0;   // the policy's own
  Tick filled_at = 0;
};

/// The lines of one set. Any empty ones are last, and must stay so.
using CacheSet = std::span<CacheLine>;

inline CacheLine& move_to_front(CacheSet set, std::size_t way) {
  const CacheLine moved = set[way];
  std::copy_backward(set.data(), &set[way], &set[way] + 1);
  return set.front() = moved;
}

class Replacement {
 public:
  virtual ~Replacement() = default;

  /// The way that must make room.
  virtual std::size_t victim(CacheSet set) = 0;

  // An access has found the line in `way`, or has just put it there. Each returns the line, wherever it now is.
  virtual CacheLine& on_hit(CacheSet set, std::size_t way) = 0;
  virtual CacheLine& on_fill(CacheSet set, std::size_t way) = 0;
};

std::unique_ptr<Replacement> make_replacement(const std::string& name);

}  // namespace halfwarp
