// The method of Lengauer and Tarjan, whose time is nearly linear for any graph. It has no recursion here.
#include "isa/llvm/analysis/dominators.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace halfwarp::llvm {
namespace {

constexpr unsigned kNoNode = UINT32_MAX;

/// Nodes are numbered in the order in which a depth-first search finds their blocks.
struct SearchTree {
  std::vector<unsigned> blocks;
  std::vector<unsigned> parents;
  std::vector<std::vector<unsigned>> predecessors;
};

SearchTree search(const Function& function) {
  SearchTree tree;
  std::vector<unsigned> node_of(function.blocks.size(), kNoNode);
  for (std::vector<std::pair<unsigned, unsigned>> edges = {{kNoNode, 0}}; !edges.empty();) {
    const auto [from, block] = edges.back();
    edges.pop_back();
    if (node_of[block] == kNoNode) {
      node_of[block] = static_cast<unsigned>(tree.blocks.size());
      tree.blocks.push_back(block);
      tree.parents.push_back(from);
      tree.predecessors.emplace_back();
      for (const unsigned next : function.blocks[block].successors()) edges.emplace_back(node_of[block], next);
    }
    if (from != kNoNode) tree.predecessors[node_of[block]].push_back(from);
  }
  return tree;
}

std::vector<unsigned> immediate_dominators(const SearchTree& tree) {
  const auto count = static_cast<unsigned>(tree.blocks.size());
  std::vector<unsigned> semi(count);
  std::iota(semi.begin(), semi.end(), 0U);
  std::vector<unsigned> best = semi;
  std::vector<unsigned> ancestor(count, kNoNode);
  std::vector<unsigned> dominator(count);
  std::vector<std::vector<unsigned>> waiting(count);

  // The node with the least semidominator on the way up the links so far, which this also shortens.
  const auto least_above = [&](unsigned node) {
    std::vector<unsigned> path;
    for (unsigned at = node; ancestor[at] != kNoNode && ancestor[ancestor[at]] != kNoNode; at = ancestor[at])
      path.push_back(at);
    for (; !path.empty(); path.pop_back()) {
      const unsigned at = path.back();
      if (semi[best[ancestor[at]]] < semi[best[at]]) best[at] = best[ancestor[at]];
      ancestor[at] = ancestor[ancestor[at]];
    }
    return best[node];
  };
  for (unsigned node = count - 1; node > 0; --node) {
    for (const unsigned from : tree.predecessors[node]) semi[node] = std::min(semi[node], semi[least_above(from)]);
    waiting[semi[node]].push_back(node);
    const unsigned parent = ancestor[node] = tree.parents[node];
    for (const unsigned other : std::exchange(waiting[parent], {})) {
      const unsigned least = least_above(other);
      dominator[other] = semi[least] < semi[other] ? least : parent;
    }
  }
  for (unsigned node = 1; node < count; ++node) {
    if (dominator[node] != semi[node]) dominator[node] = dominator[dominator[node]];
  }
  return dominator;
}

}  // namespace

Dominators::Dominators(const Function& function)
    : immediate_(function.blocks.size()), position_(function.blocks.size()), dominated_(function.blocks.size(), 1) {
  const SearchTree tree = search(function);
  const std::vector<unsigned> dominator = immediate_dominators(tree);
  const std::vector<unsigned>& blocks = tree.blocks;
  for (std::size_t node = blocks.size() - 1; node > 0; --node)
    dominated_[blocks[dominator[node]]] += dominated_[blocks[node]];

  order_.resize(blocks.size());
  std::vector<unsigned> next_free(blocks.size(), 1);
  for (std::size_t node = 1; node < blocks.size(); ++node) {
    const unsigned block = blocks[node];
    immediate_[block] = blocks[dominator[node]];
    position_[block] = next_free[dominator[node]];
    next_free[dominator[node]] += dominated_[block];
    next_free[node] = position_[block] + 1;
    order_[position_[block]] = block;
  }
}

}  // namespace halfwarp::llvm
