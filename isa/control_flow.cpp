#include "isa/control_flow.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

namespace halfwarp {
namespace {

using Graph = std::vector<std::vector<unsigned>>;
using Nodes = std::vector<unsigned>;

/// Appends the open nodes that `root` reaches, in post-order, and closes them.
void walk(const Graph& graph, unsigned root, std::vector<bool>& open, Nodes& post_order) {
  if (!open[root]) return;
  open[root] = false;
  std::vector<std::pair<unsigned, std::size_t>> path = {{root, 0}};
  while (!path.empty()) {
    const unsigned node = path.back().first;
    const std::size_t edge = path.back().second++;
    if (edge == graph[node].size()) {
      post_order.push_back(node);
      path.pop_back();
    } else if (const unsigned next = graph[node][edge]; open[next]) {
      open[next] = false;
      path.emplace_back(next, 0);
    }
  }
}

/// Kosaraju's algorithm: the strongly connected parts of a region in topological order, each with
/// its first-entered node last. The side of a branch that is walked last, the taken one, comes first.
class ComponentFinder {
 public:
  explicit ComponentFinder(const Graph& successors)
      : successors_(successors), predecessors_(successors.size()), open_(successors.size()) {
    for (unsigned node = 0; node < successors.size(); ++node) {
      for (const unsigned next : successors[node]) predecessors_[next].push_back(node);
    }
  }

  std::vector<Nodes> find(const Nodes& region, const Nodes& entries) {
    Nodes post_order;
    for (const unsigned node : region) open_[node] = true;
    for (const unsigned entry : entries) walk(successors_, entry, open_, post_order);
    for (const unsigned node : region) open_[node] = true;
    std::vector<Nodes> components;
    for (auto node = post_order.rbegin(); node != post_order.rend(); ++node) {
      if (open_[*node]) walk(predecessors_, *node, open_, components.emplace_back());
    }
    return components;
  }

 private:
  const Graph& successors_;
  Graph predecessors_;
  std::vector<bool> open_;
};

Graph successors_in(const std::vector<Instruction>& code) {
  Graph successors(code.size());
  for (unsigned pc = 0; pc < code.size(); ++pc) {
    if (falls_through(code[pc])) successors[pc].push_back(pc + 1);
    if (code[pc].opcode == Opcode::bra) successors[pc].push_back(code[pc].target);
  }
  return successors;
}

}  // namespace

bool falls_through(const Instruction& instruction) {
  return instruction.guard || !instruction.is_jump() || instruction.opcode == Opcode::call;
}

ControlFlow::ControlFlow(const std::vector<Instruction>& code) : ControlFlow(successors_in(code)) {}

ControlFlow::ControlFlow(Graph successors)
    : successors_(std::move(successors)),
      rank_(successors_.size()),
      loop_end_rank_(successors_.size()),
      loop_of_(successors_.size()),
      loop_around_(successors_.size()) {
  struct Work {
    Nodes component;
    bool is_loop_end = false;
  };
  std::vector<Work> work;
  ComponentFinder finder(successors_);
  const auto plan = [&](const Nodes& region, const Nodes& entries) {
    std::vector<Nodes> components = finder.find(region, entries);
    for (auto part = components.rbegin(); part != components.rend(); ++part) work.push_back({std::move(*part)});
  };

  // Subroutines are entered from nowhere, so any instruction may be an entry.
  Nodes all(successors_.size());
  std::iota(all.begin(), all.end(), 0);
  plan(all, all);
  std::optional<unsigned> open_loop;
  while (!work.empty()) {
    Work item = std::move(work.back());
    work.pop_back();
    const unsigned head = item.component.back();
    (item.is_loop_end ? loop_end_rank_ : rank_)[head] = static_cast<unsigned>(pc_of_rank_.size());
    pc_of_rank_.push_back(head);
    const bool is_loop = item.component.size() > 1 || std::ranges::count(successors_[head], head) != 0;
    if (item.is_loop_end) {
      open_loop = loop_around_[head];
      continue;
    }
    if (is_loop) loop_around_[head] = std::exchange(open_loop, head);
    loop_of_[head] = open_loop;
    if (is_loop) {
      // Without its head, a loop falls apart into straight code and the loops inside it.
      item.component.pop_back();
      work.push_back({{head}, true});
      plan(item.component, successors_[head]);
    }
  }
}

std::vector<unsigned> ControlFlow::order() const {
  Nodes nodes;
  for (unsigned rank = 0; rank < pc_of_rank_.size(); ++rank) {
    if (rank_[pc_of_rank_[rank]] == rank) nodes.push_back(pc_of_rank_[rank]);
  }
  return nodes;
}

bool ControlFlow::is_loop_test(const Instruction& instruction, unsigned pc) const {
  const std::optional<unsigned> head = loop_of_[pc];
  if (!head || !instruction.guard || !instruction.is_jump()) return false;
  return !instruction.has_target() || std::ranges::any_of(successors_[pc], [&](unsigned next) {
    return rank_[next] < rank_[*head] || rank_[next] > loop_end_rank_[*head];
  });
}

std::vector<ControlFlow::Meeting> ControlFlow::meetings(const std::vector<unsigned>& ranks) const {
  std::vector<std::uint64_t> groups;  // each is the parties that have met
  std::map<unsigned, std::uint64_t> parties_at_rank;
  for (const unsigned rank : ranks) {
    groups.push_back(std::uint64_t{1} << groups.size());
    parties_at_rank[rank] |= groups.back();
  }
  std::vector<Meeting> found;
  while (!parties_at_rank.empty() && groups.size() > 1) {
    const auto [rank, parties] = *parties_at_rank.begin();
    parties_at_rank.erase(rank);
    const unsigned pc = pc_of_rank_[rank];
    std::uint64_t together = 0;
    for (const std::uint64_t group : groups) together |= (group & parties) != 0 ? group : 0;
    if (std::erase_if(groups, [&](std::uint64_t group) { return (group & together) != 0; }) > 1) {
      found.push_back({pc, rank, together});
      for (const auto& [later, on_their_way] : parties_at_rank) found.back().unsure |= on_their_way & together;
    }
    groups.push_back(together);
    // Lanes at the end of a loop will in time take any of its exits.
    for (unsigned inside = rank_[pc]; inside <= rank; ++inside) {
      const unsigned from = pc_of_rank_[inside];
      for (const unsigned next : successors_[from]) {
        if (const unsigned arrival = rank_on_arrival(from, next); arrival > rank) parties_at_rank[arrival] |= together;
      }
    }
  }
  return found;
}

std::optional<unsigned> ControlFlow::rejoin_point(unsigned branch) const {
  std::vector<unsigned> sides;
  for (const unsigned next : successors_[branch]) sides.push_back(rank_on_arrival(branch, next));
  const std::vector<Meeting> found = meetings(sides);
  return found.empty() ? std::nullopt : std::optional(found.front().pc);
}

}  // namespace halfwarp
