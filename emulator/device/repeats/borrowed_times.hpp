// With --sample, a launch may take the time of an earlier one that did the same work on other data.
//
// Its values come from a functional run, which must give the same counts for every instruction. Counts do not show how
// well the caches serve, so the addresses must follow the same pattern too. They may not depend on data, and the
// arguments that they depend on must be equal, or point at the same places in buffers of the same sizes. L2 must
// hold about as much of each buffer.
#pragma once

#include <deque>

#include "emulator/device/launch_result.hpp"
#include "emulator/device/repeats/launch_key.hpp"
#include "emulator/device/repeats/steering.hpp"

namespace halfwarp::repeats {

/// Of one kernel.
class BorrowedTimes {
 public:
  /// What a launch has in common with those whose time it could take.
  struct Pattern {
    Key key;
    std::vector<std::uint64_t> pointers;      // that lead to its accesses; they may differ
    std::vector<std::uint64_t> warm_lines{};  // how much L2 holds of the buffer of each
  };

  explicit BorrowedTimes(const Kernel& kernel);

  /// Nothing if the kernel's time cannot be borrowed. `key` is the launch's.
  std::optional<Pattern> pattern_of(Key key, const Launch& launch, GlobalMemory& memory) const;

  /// That a functional run will earn a time. If that is sure, the run need never be undone.
  enum class Chance : std::uint8_t { none, some, sure };

  /// Each call counts as one launch. It completes the pattern for `borrow`.
  Chance chance_of(Pattern& pattern, const Launch& launch, GlobalMemory& memory, const RunOptions& options);

  /// The result of a functional run, with a time if its counts earn one.
  std::optional<LaunchResult> borrow(const Pattern& pattern, const LaunchResult& untimed, GlobalMemory& memory,
                                     const RunOptions& options);

  /// After a try. Failures make further tries ever rarer.
  void note_try(bool has_borrowed);

  /// `work` is the launch's true counts, if a functional run has given them.
  void add(Pattern pattern, const LaunchResult& timed, std::vector<Counters> work, GlobalMemory& memory,
           const RunOptions& options);

 private:
  struct Lender {
    Pattern pattern;
    LaunchResult result;
    std::vector<Counters> work;
    std::vector<std::vector<std::uint64_t>> served{};  // the pointers of launches that have had its time
  };

  /// The lenders of a launch's pattern. If one is sure to serve, it is the only one.
  struct Offers {
    std::vector<Lender*> lenders;
    bool is_sure = false;
  };

  Offers offers_for(const Pattern& pattern, const Launch& launch);
  bool may_take_other_paths(const Lender& lender, const Launch& launch) const;
  double margin_for(const Lender& lender, const Pattern& pattern, const Launch& launch) const;

  Steering addresses_;
  Steering paths_;
  std::deque<Lender> lenders_;  // the latest first
  std::uint64_t work_timed_ = 0;
  unsigned failures_ = 0;  // in a row
  unsigned launches_to_skip_ = 0;
};

}  // namespace halfwarp::repeats
