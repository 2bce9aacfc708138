// The reconvergence stack as textbooks draw it. Only pictures and the debugger need this; running a warp does not.
#include <algorithm>

#include "emulator/gpu/execute/reconvergence_stack.hpp"

namespace halfwarp {
namespace {

using StackPath = ReconvergenceStack::Path;
using StackEntry = ReconvergenceStack::Entry;

/// The entries for the paths of one call, in the order in which they will run.
std::vector<StackEntry> entries_of_call(const ControlFlow& flow, const std::vector<StackPath>& paths,
                                        std::optional<unsigned> returns_to) {
  std::vector<unsigned> ranks;
  std::vector<ControlFlow::Meeting> places;  // a path is a meeting of one party
  for (const StackPath& path : paths) {
    places.push_back({path.pc, path.rank, bit(static_cast<unsigned>(ranks.size()))});
    ranks.push_back(path.rank);
  }
  for (const ControlFlow::Meeting& meeting : flow.meetings(ranks)) places.push_back(meeting);
  std::ranges::stable_sort(places, {}, &ControlFlow::Meeting::rank);

  std::vector<StackEntry> entries;
  for (auto place = places.begin(); place != places.end(); ++place) {
    const auto next =
        std::find_if(place + 1, places.end(), [&](const auto& later) { return (later.parties & place->parties) != 0; });
    if (next != places.end() && next->rank == place->rank) continue;
    StackEntry& entry = entries.emplace_back(StackEntry{place->pc, next != places.end() ? next->pc : returns_to});
    entry.may_go_round = next != places.end() && (next->unsure & place->parties) != 0;
    for (const unsigned party : Members(place->parties)) entry.lanes |= paths[party].lanes;
  }
  return entries;
}

}  // namespace

std::vector<StackEntry> ReconvergenceStack::entries(const ControlFlow& flow) const {
  if (is_empty()) return {};
  std::vector<Entry> all;
  Path running = {top_.pc, top_.lanes, flow.rank_of(top_.pc)};
  std::size_t next = waiting_.size();
  for (std::size_t depth = calls_.size();; --depth) {
    const Call* call = depth == 0 ? nullptr : &calls_[depth - 1];
    std::vector<Path> paths = {running};
    while (next > (call != nullptr ? call->floor : 0)) paths.push_back(waiting_[--next]);
    const std::optional<unsigned> returns_to = call != nullptr ? std::optional(call->pc + 1) : std::nullopt;
    for (const Entry& entry : entries_of_call(flow, paths, returns_to)) all.push_back(entry);
    if (call == nullptr) return all;

    running = {call->pc + 1, call->returned, flow.rank_on_arrival(call->pc, call->pc + 1)};
    for (const Path& path : paths) running.lanes |= path.lanes;
  }
}

}  // namespace halfwarp
