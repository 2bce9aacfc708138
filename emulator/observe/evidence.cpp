#include "emulator/observe/evidence.hpp"

#include <algorithm>
#include <numeric>

namespace halfwarp {
namespace {

constexpr std::size_t kMostShared = 1024;
constexpr std::size_t kMostGlobal = 64;
constexpr std::size_t kMostStretchesKept = 64;
constexpr std::size_t kMostWords = 1 << 20;

}  // namespace

LoadTally& LoadTally::operator+=(const LoadTally& other) {
  lanes += other.lanes;
  words += other.words;
  new_words += other.new_words;
  own_reloads += other.own_reloads;
  return *this;
}

EvidenceCollector::EvidenceCollector(const Gpu& gpu, std::vector<unsigned> block_threads)
    : gpu_(gpu), network_(gpu), block_threads_(std::move(block_threads)) {}

void EvidenceCollector::on_launch(const Kernel& kernel) {
  kernel_ = &kernel;
  launches_.emplace_back(kernel.code.size());
  tallies_.assign(kernel.code.size(), {});
  global_loaders_.clear();
  shared_loaders_.clear();
}

void EvidenceCollector::on_issue(const IssueEvent& event) {
  InstructionEvidence& evidence = launches_.back()[event.pc];
  // The guard of a jump chooses a path, and leaves no lane idle.
  if (!kernel_->code[event.pc].is_jump()) {
    const unsigned threads = block_threads_[launches_.size() - 1];
    const unsigned lanes = std::min(gpu_.warp_size, threads - event.warp.warp * gpu_.warp_size);
    evidence.lanes += lanes;
    evidence.idle_lanes += event.lanes == 0 ? 0 : lanes - count(event.lanes);
  }
  if (event.access == nullptr) return;
  const WarpAccess& access = *event.access;
  if (access.space == Space::constant || access.space == Space::texture) return;
  keep(event, evidence);
  if (event.warp.block == 0 && access.space != Space::local) watch_first_block(event, evidence);
  if (access.space != Space::global) return;
  count_partitions(event, evidence);
  if (access.is_atomic) count_atomics(event, evidence);
}

void EvidenceCollector::keep(const IssueEvent& event, InstructionEvidence& evidence) {
  const bool is_shared = event.access->space == Space::shared;
  const bool is_full = evidence.accesses.size() == (is_shared ? kMostShared : kMostGlobal);
  if (is_full && !is_shared) return;
  std::pair<LaneMask, LaneOffsets> key = {event.access->lanes, {}};
  for (const unsigned lane : Members(key.first)) key.second[lane] = event.access->address[lane];
  auto& places = tallies_[event.pc].places;
  if (const auto found = places.find(key); found != places.end()) {
    ++evidence.accesses[found->second].times;
  } else if (!is_full) {
    places[key] = evidence.accesses.size();
    evidence.accesses.push_back({*event.access, event.warp, 1});
  }
}

void EvidenceCollector::count_partitions(const IssueEvent& event, InstructionEvidence& evidence) {
  Tally& tally = tallies_[event.pc];
  tally.by_partition.resize(gpu_.memory.partitions);
  for (const unsigned lane : Members(event.access->lanes))
    ++tally.by_partition[network_.partition_of(event.access->address[lane])];
  if (++tally.requests % kStretch != 0) return;
  evidence.stretch_lanes += std::accumulate(tally.by_partition.begin(), tally.by_partition.end(), 0U);
  evidence.at_busiest += std::ranges::max(tally.by_partition);
  if (tally.requests / kStretch % tally.stretches_apart == 0) evidence.stretches.push_back(tally.by_partition);
  if (evidence.stretches.size() == kMostStretchesKept) {
    for (std::size_t i = 0; i < kMostStretchesKept / 2; ++i) evidence.stretches[i] = evidence.stretches[2 * i + 1];
    evidence.stretches.resize(kMostStretchesKept / 2);
    tally.stretches_apart *= 2;
  }
  tally.by_partition.clear();
}

void EvidenceCollector::count_atomics(const IssueEvent& event, InstructionEvidence& evidence) {
  std::unordered_set<std::uint32_t>& words = tallies_[event.pc].atomic_words;
  if (words.size() >= kMostWords) return;
  for (const unsigned lane : Members(event.access->lanes)) words.insert(event.access->address[lane]);
  evidence.atomic_lanes += count(event.access->lanes);
  evidence.atomic_words = words.size();
}

void EvidenceCollector::watch_first_block(const IssueEvent& event, InstructionEvidence& evidence) {
  const WarpAccess& access = *event.access;
  std::vector<std::uint32_t>& own = evidence.first_thread;
  if (event.warp.warp == 0 && (access.lanes & 1U) != 0 && own.size() < kMostGlobal &&
      std::ranges::count(own, access.address[0]) == 0) {
    own.push_back(access.address[0]);
  }

  const bool is_shared = access.space == Space::shared;
  auto& loaders = is_shared ? shared_loaders_ : global_loaders_;
  if (access.is_store || access.is_atomic) {
    for (const unsigned lane : Members(is_shared ? access.lanes : 0)) {
      for (unsigned byte = 0; byte < access.width; byte += 4) loaders.erase(access.address[lane] + byte);
    }
    return;
  }
  if (loaders.size() >= kMostWords || (access.is_volatile && !is_shared)) return;
  LoadTally& tally = is_shared ? evidence.shared_loads : evidence.global_loads;
  tally.lanes += count(access.lanes);
  for (LaneMask waiting = access.lanes; waiting != 0; waiting &= ~lanes_sharing_address(access, lowest(waiting))) {
    const unsigned thread = event.warp.warp * gpu_.warp_size + lowest(waiting);
    const auto [first, is_new] = loaders.try_emplace(access.address[lowest(waiting)], thread);
    ++tally.words;
    if (is_new) ++tally.new_words;
    if (!is_new && first->second == thread) ++tally.own_reloads;
  }
}

}  // namespace halfwarp
