// The loops of a function that have one way in, and how they nest.
#pragma once

#include <optional>

#include "isa/llvm/analysis/dominators.hpp"

namespace halfwarp::llvm {

class Loops {
 public:
  Loops(const Function& function, const Dominators& dominators);

  /// The last block before the innermost loop round `block`, if what `source` computes is there by then.
  std::optional<unsigned> before_loop(unsigned block, unsigned source) const;

  /// Whether the branch from one block to another ends the loop that it is in.
  bool leaves_loop(unsigned from, unsigned to) const {
    return innermost_[from] && innermost_[to] != innermost_[from] && outer_[to] != innermost_[from];
  }

 private:
  const Dominators& dominators_;
  std::vector<std::optional<unsigned>> innermost_;  // by block, as the first block of that loop
  std::vector<std::optional<unsigned>> outer_;      // by the first block of a loop
};

}  // namespace halfwarp::llvm
