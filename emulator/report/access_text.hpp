// Pictures of one warp's access: lanes against banks, pass by pass, and lanes against segments.
//
//   bank    0  1  2  3            bytes    size  used       lanes
//   pass 1  0  .  1  .            0-15       16  .###       0-2
//   pass 2  2  .  3  .  conflict  16-19       4  #          3
#pragma once

#include "emulator/gpu/memory/banks.hpp"
#include "emulator/gpu/memory/coalescer.hpp"
#include "emulator/report/terminal.hpp"

namespace halfwarp {

struct Launch;

/// The array whose elements the lanes ask for.
struct IndexedArray {
  std::string name{};  // none for shared memory as a whole
  std::uint32_t start = 0;
  unsigned element_bytes = 4;
  std::vector<unsigned> shape{};

  unsigned index_of(std::uint32_t address) const { return (address - start) / element_bytes; }
};

/// Without a launch, or if the lanes are not all in one of its arrays, that is all of shared memory.
IndexedArray array_of(const WarpAccess& access, const Launch* launch = nullptr);

/// Passes after the first `most_passes` are left out.
std::string banks_text(const Gpu& gpu, const WarpAccess& access, PassCount count, const std::vector<Pass>& plan,
                       const Terminal& terminal, const Launch* launch = nullptr, std::size_t most_passes = SIZE_MAX);

std::string coalesce_text(const Gpu& gpu, const WarpAccess& access, const std::vector<Transaction>& transactions,
                          const Terminal& terminal);

// What the text and the pictures have in common.
std::string access_title(const Gpu& gpu, const WarpAccess& access);
std::string banks_verdict(const Gpu& gpu, PassCount count, const std::vector<Pass>& plan);
std::string coalesce_verdict(const WarpAccess& access, const std::vector<Transaction>& transactions);
std::vector<LaneMask> lanes_by_bank(const Gpu& gpu, const Pass& pass);

}  // namespace halfwarp
