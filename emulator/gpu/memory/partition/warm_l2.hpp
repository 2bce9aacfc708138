// What L2 keeps from one launch of a program to the next: the sectors that the latest launches used, as far as they
// fit.
//
// It follows which sectors were used, and not when, so it does not depend on a launch's timing. Equal launches in a row
// therefore all find the same, but for the first. A launch's lines leave together, and one that uses more than fits
// leaves nothing. That is what LRU comes to when data is read again in the same order.
// Left out: writing out what is dirty, and the gain from reading large data in the opposite order.
#pragma once

#include <array>
#include <map>
#include <unordered_map>
#include <vector>

#include "emulator/gpu/machine/gpu.hpp"
#include "emulator/gpu/memory/packet.hpp"

namespace halfwarp {

/// The sectors of some neighbouring lines.
using SectorPage = std::array<SectorMask, 32>;

/// What one launch, copy or fill has used of L2.
struct L2Use {
  struct Page {
    SectorPage used{};
    SectorPage found{};  // what earlier work had left in the page
  };

  std::unordered_map<std::uint32_t, Page> pages;
  std::uint64_t lines = 0;
  bool overflows = false;  // it used more lines than fit; the pages stop there

  /// Of the host's memory.
  std::uint64_t bytes() const { return pages.size() * 2 * sizeof(Page); }
};

class WarmL2 {
 public:
  explicit WarmL2(const Gpu& gpu);

  /// Notes that these sectors are used. Returns those that are used for the first time, and are still there from
  /// before.
  SectorMask take(L2Use& use, std::uint32_t line, SectorMask sectors) const;

  /// Notes that all these bytes are used.
  void take_bytes(L2Use& use, std::uint64_t physical_address, std::uint64_t bytes) const;

  /// Whether the same use would find the same now.
  bool would_repeat(const L2Use& use) const;

  /// The same use, with what it would find now.
  L2Use repeated(L2Use use) const;

  /// How many lines of these bytes it holds, to within a page at each end.
  std::uint64_t lines_within(std::uint64_t physical_address, std::uint64_t bytes) const;

  /// The work has ended.
  void add(const L2Use& use);
  void clear();

 private:
  struct Page {
    SectorPage sectors{};
    std::uint64_t owner = 0;  // the number of the latest use of it
  };

  struct Owner {
    std::vector<std::uint32_t> pages;  // some may have gone to a later use
    std::uint64_t lines = 0;
  };

  SectorPage sectors_in(std::uint32_t page) const;
  L2Use::Page& page_in(L2Use& use, std::uint32_t line) const;
  void forget_oldest();

  LineFormat format_;
  std::uint64_t most_lines_;
  std::unordered_map<std::uint32_t, Page> pages_;
  std::map<std::uint64_t, Owner> owners_;
  std::uint64_t lines_ = 0;
  std::uint64_t uses_ = 0;
};

}  // namespace halfwarp
