// The blocks that one SM holds. Occupancy says how many fit; each has a fixed run of the SM's warp slots.
// A block ends when its warps have exited and their results are in. The SM then asks the dispatcher for another.
#pragma once

#include <deque>
#include <vector>

#include "emulator/gpu/timing/launch_state.hpp"

namespace halfwarp {

struct ResidentBlock {
  Block state;
  WarpSet slots = 0;
  bool is_taken = false;
  std::optional<std::uint64_t> place_on_chip;  // which says where its registers are
  unsigned loads_in_flight = 0;
  Cycle busy_until = 0;    // its latest result or use of a pipeline
  Cycle ends_at = kNever;  // once that is final

  /// From a set of the block's own warps to the SM's slots.
  WarpSet slots_of(WarpSet warps) const { return warps << lowest(slots); }
};

class ResidentBlocks {
 public:
  ResidentBlocks(unsigned sm, LaunchState& launch, std::vector<Listener*> listeners);

  /// Keeps a place for the grid's next block, if there is one and there is room.
  bool ask_for_block(Cycle now);

  struct Changes {
    WarpSet ended = 0;
    WarpSet started = 0;
  };

  /// Ends the blocks that are done, asks for others in their place, and starts those that have arrived.
  Changes update(Cycle now);

  /// Call it when a warp of the block may have exited.
  void check_if_done(ResidentBlock& block);
  void load_came_back(ResidentBlock& block, Cycle now);

  /// When `update` next has anything to do.
  Cycle next_change() const { return next_change_; }
  unsigned sm() const { return sm_; }
  Cycle last_end() const { return last_end_; }
  bool is_empty() const { return resident_ == 0 && arriving_.empty(); }

  /// The slots that hold a warp, and those of each block, the oldest first.
  WarpSet resident() const { return resident_; }
  std::span<const WarpSet> by_age() const { return by_age_; }

  /// The block of the lowest warp that has not exited, or null.
  const Block* running_block() const;

  // These are for a slot that holds a warp.
  ResidentBlock& block_in(unsigned slot) { return places_[slot / warps_per_block_]; }
  const ResidentBlock& block_in(unsigned slot) const { return places_[slot / warps_per_block_]; }
  Warp& warp_in(unsigned slot) { return block_in(slot).state.warps[slot % warps_per_block_]; }
  const Warp& warp_in(unsigned slot) const { return block_in(slot).state.warps[slot % warps_per_block_]; }
  WarpId id_of(unsigned slot) const { return {sm_, slot, block_in(slot).state.index, slot % warps_per_block_}; }

  /// Those who hear of this SM's blocks and issues.
  const std::vector<Listener*>& listeners() const { return listeners_; }

 private:
  struct ArrivingBlock {
    BlockDispatcher::Assignment assignment;
    unsigned place;
  };

  WarpSet start(const ArrivingBlock& arriving, Cycle now);
  WarpSet end(ResidentBlock& block, Cycle now);

  unsigned sm_;
  unsigned warps_per_block_;
  LaunchState& launch_;
  std::vector<Listener*> listeners_;
  std::vector<ResidentBlock> places_;
  std::deque<ArrivingBlock> arriving_;
  std::vector<WarpSet> by_age_;
  WarpSet resident_ = 0;
  Cycle next_change_ = kNever;
  Cycle last_end_ = 0;
};

}  // namespace halfwarp
