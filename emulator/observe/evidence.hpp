// Collects what `explain` shows beside its measurements: real accesses, how they fall on the
// partitions, idle lanes, words that a block loads again, and words that atomics meet on.
#pragma once

#include <map>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "emulator/gpu/events/listener.hpp"
#include "emulator/gpu/memory/network.hpp"

namespace halfwarp {

struct SeenAccess {
  WarpAccess access;
  WarpId by;  // the first warp to make it
  std::uint64_t times = 0;
};

/// The loads of the grid's first block. A shared word is a new one after each store to it.
struct LoadTally {
  std::uint64_t lanes = 0;
  std::uint64_t words = 0;        // counting a word once in each request
  std::uint64_t new_words = 0;    // that the block had not loaded before
  std::uint64_t own_reloads = 0;  // by the thread that first loaded the word

  LoadTally& operator+=(const LoadTally& other);
};

struct InstructionEvidence {
  std::vector<SeenAccess> accesses;  // the first distinct ones, in shared or global memory
  std::uint64_t idle_lanes = 0;      // of those that the warp began with
  std::uint64_t lanes = 0;
  std::vector<std::uint32_t> first_thread{};  // the first distinct addresses that the grid's first thread uses
  LoadTally global_loads{};
  LoadTally shared_loads{};
  std::uint64_t atomic_lanes = 0;  // in global memory
  std::uint64_t atomic_words = 0;  // the distinct ones among them

  // Over each stretch of consecutive requests: the lanes, and those at the stretch's busiest partition.
  std::uint64_t stretch_lanes = 0;
  std::uint64_t at_busiest = 0;
  std::vector<std::vector<unsigned>> stretches{};  // some of them, evenly spaced in time: the lanes at each partition
};

class EvidenceCollector final : public Listener {
 public:
  static constexpr unsigned kStretch = 128;

  /// The GPU must outlive it. `block_threads` has an entry for each launch.
  EvidenceCollector(const Gpu& gpu, std::vector<unsigned> block_threads);

  void on_launch(const Kernel& kernel) override;
  void on_issue(const IssueEvent& event) override;

  /// By launch, then by instruction.
  const std::vector<std::vector<InstructionEvidence>>& launches() const { return launches_; }

 private:
  struct Tally {
    std::map<std::pair<LaneMask, LaneOffsets>, std::size_t> places;  // in `accesses`
    std::vector<unsigned> by_partition;
    unsigned requests = 0;
    unsigned stretches_apart = 1;  // are those that are kept
    std::unordered_set<std::uint32_t> atomic_words;
  };

  void keep(const IssueEvent& event, InstructionEvidence& evidence);
  void count_partitions(const IssueEvent& event, InstructionEvidence& evidence);
  void count_atomics(const IssueEvent& event, InstructionEvidence& evidence);
  void watch_first_block(const IssueEvent& event, InstructionEvidence& evidence);

  const Gpu& gpu_;
  Network network_;
  std::vector<unsigned> block_threads_;
  const Kernel* kernel_ = nullptr;
  std::vector<std::vector<InstructionEvidence>> launches_;
  std::vector<Tally> tallies_;
  std::unordered_map<std::uint32_t, unsigned> global_loaders_;  // the first thread to load each word
  std::unordered_map<std::uint32_t, unsigned> shared_loaders_;
};

}  // namespace halfwarp
