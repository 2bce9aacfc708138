#include "isa/llvm/analysis/loops.hpp"

#include <numeric>

namespace halfwarp::llvm {

/// Inner loops are found first, by walking back from their closing branches. Each then counts as its first block.
Loops::Loops(const Function& function, const Dominators& dominators)
    : dominators_(dominators), innermost_(function.blocks.size()), outer_(function.blocks.size()) {
  std::vector<std::vector<unsigned>> predecessors(function.blocks.size());
  for (const unsigned block : dominators.order()) {
    for (const unsigned next : function.blocks[block].successors()) predecessors[next].push_back(block);
  }
  std::vector<unsigned> counts_as(function.blocks.size());
  std::iota(counts_as.begin(), counts_as.end(), 0U);
  for (std::size_t at = dominators.order().size(); at-- > 0;) {
    const unsigned first = dominators.order()[at];
    for (std::vector<unsigned> work = predecessors[first]; !work.empty();) {
      unsigned block = work.back();
      work.pop_back();
      if (!dominators.dominates(first, block)) continue;
      innermost_[first] = first;
      while (counts_as[block] != block) block = counts_as[block] = counts_as[counts_as[block]];
      if (block == first) continue;
      (innermost_[block] ? outer_ : innermost_)[block] = counts_as[block] = first;
      work.insert(work.end(), predecessors[block].begin(), predecessors[block].end());
    }
  }
}

std::optional<unsigned> Loops::before_loop(unsigned block, unsigned source) const {
  const std::optional<unsigned> first = innermost_[block];
  if (!first) return std::nullopt;
  const unsigned before = dominators_.immediate(*first);
  // That block may be the end of another loop.
  return innermost_[before] == outer_[*first] && dominators_.dominates(source, before) ? std::optional(before)
                                                                                       : std::nullopt;
}

}  // namespace halfwarp::llvm
