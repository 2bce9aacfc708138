// Where diverged lanes meet again.
//
// Instructions are ranked so that every edge leads to a higher rank, except the edge back to a
// loop's head, and so that a loop's instructions are ranked together. A warp always runs its
// lowest-ranked lanes, and lanes that reach the same rank are one path again. So lanes rejoin at
// the first instruction that they share, and those that leave a loop wait after it. Post-dominators
// would not do: one `exit` or break in a loop moves the join of all its branches out of the loop.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "isa/instruction.hpp"

namespace halfwarp {

/// Whether some lane may go on to the next instruction.
bool falls_through(const Instruction& instruction);

class ControlFlow {
 public:
  explicit ControlFlow(const std::vector<Instruction>& code);

  /// Of any graph, given each node's successors. Of those, the last is ranked first.
  explicit ControlFlow(std::vector<std::vector<unsigned>> successors);

  /// The nodes by rank.
  std::vector<unsigned> order() const;

  unsigned rank_of(unsigned pc) const { return rank_[pc]; }

  /// The rank of lanes that go from `from` to `to`. Lanes that go round a loop again are ranked
  /// after its whole body, so that they wait for the rest of this iteration.
  unsigned rank_on_arrival(unsigned from, unsigned to) const {
    return rank_[to] > rank_[from] ? rank_[to] : loop_end_rank_[to];
  }

  struct Meeting {
    unsigned pc;
    unsigned rank;
    std::uint64_t parties;     // a bit for each of the ranks that were asked about
    std::uint64_t unsure = 0;  // those of them that may go round it, as lanes do that take another way out of a loop
  };

  /// Groups of lanes, up to 64, are at these ranks. These are the first places at which some of them can meet, in
  /// order. Those that have met go on as one.
  std::vector<Meeting> meetings(const std::vector<unsigned>& ranks) const;

  /// The first instruction at which lanes from the two sides of a guarded branch can meet.
  std::optional<unsigned> rejoin_point(unsigned branch) const;

  /// The head of the innermost loop that holds this instruction.
  std::optional<unsigned> loop_of(unsigned pc) const { return loop_of_[pc]; }

  /// The head of the loop around the one with this head.
  std::optional<unsigned> loop_around(unsigned head) const { return loop_around_[head]; }

  /// Whether the guard of `instruction`, which is at `pc`, decides if lanes stay in its innermost loop.
  bool is_loop_test(const Instruction& instruction, unsigned pc) const;

 private:
  std::vector<std::vector<unsigned>> successors_;  // the next instruction, then a branch's target
  std::vector<unsigned> rank_;
  std::vector<unsigned> loop_end_rank_;  // for a loop's head
  std::vector<unsigned> pc_of_rank_;     // for a loop's end, its head
  std::vector<std::optional<unsigned>> loop_of_;
  std::vector<std::optional<unsigned>> loop_around_;
};

}  // namespace halfwarp
