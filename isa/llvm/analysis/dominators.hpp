// Which blocks of a function lie on every path to which others.
#pragma once

#include <vector>

#include "isa/llvm/syntax.hpp"

namespace halfwarp::llvm {

class Dominators {
 public:
  explicit Dominators(const Function& function);

  /// The blocks that can be reached. Each is followed at once by all those that it dominates.
  const std::vector<unsigned>& order() const { return order_; }

  /// A block dominates itself. Both must be in `order`.
  bool dominates(unsigned first, unsigned second) const {
    return position_[first] <= position_[second] && position_[second] < position_[first] + dominated_[first];
  }

  /// The nearest other block that dominates it.
  unsigned immediate(unsigned block) const { return immediate_[block]; }

 private:
  std::vector<unsigned> order_;
  std::vector<unsigned> immediate_;
  std::vector<unsigned> position_;
  std::vector<unsigned> dominated_;
};

}  // namespace halfwarp::llvm
