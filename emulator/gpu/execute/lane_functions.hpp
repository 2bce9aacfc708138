// Whole-warp forms of the operations in semantics.hpp. They are compiled once for each vector
// instruction set, and the best that this processor has is chosen when a kernel is decoded.
#pragma once

#include "emulator/gpu/execute/register_file.hpp"
#include "emulator/gpu/execute/vector_target.hpp"

namespace halfwarp {

using SourceRows = std::array<ConstRow, 4>;

/// The row that holds a mode, such as a direction of rounding.
constexpr std::size_t kModeSource = 3;

/// Computes `result` from `sources` in the given lanes, and leaves the other lanes alone.
using LaneFunction = void (*)(Row result, const SourceRows& sources, LaneMask lanes);

/// How an access turns its registers into addresses: base + (index << shift) + offset.
struct AddressRows {
  ConstRow base;  // 64-bit
  ConstRow index;
  unsigned shift;
  std::uint64_t offset;
};

using LaneAddresses = std::array<std::uint64_t, kMaxWarpSize>;
using AddressFunction = void (*)(const AddressRows& rows, LaneAddresses& addresses);

/// Gives each lane's offset from `start`. Returns the lanes whose access is misaligned or not
/// wholly within `bytes` of it.
using BoundsFunction = LaneMask (*)(const LaneAddresses& addresses, std::uint64_t start, std::uint64_t bytes,
                                    unsigned width, LaneOffsets& offsets);

/// The lanes in which `row` is not `before` plus `moved`.
using MovedFunction = LaneMask (*)(ConstRow row, ConstRow before, std::uint64_t moved);

/// Moves one element of each lane between `data` and a register; one of the two rows is null.
using MoveFunction = void (*)(std::byte* data, const LaneOffsets& offsets, LaneMask lanes, Row loaded, ConstRow stored);

/// A load by windows may read this far past its last word.
constexpr unsigned kWindowOverrun = 32;

struct LaneFunctions {
  std::string_view target;

  /// Null for an instruction that computes nothing lane by lane.
  LaneFunction (*arithmetic)(const Instruction& instruction);
  AddressFunction (*addresses)(Type index_type);
  BoundsFunction check_addresses;
  MovedFunction lanes_not_moved_32;
  MovedFunction lanes_not_moved_64;

  /// For a whole warp's load of words, where each vector of lanes reads within one vector of memory; else null.
  MoveFunction (*load_by_windows)(const LaneOffsets& offsets);
};

LaneFunctions lane_functions(VectorTarget target);

}  // namespace halfwarp
