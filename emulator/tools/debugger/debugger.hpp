// Moves through a job, either way, and keeps the breakpoints and the warp that the user has chosen.
// It always stops between cycles, so an instruction that has issued has had its effect.
#pragma once

#include <atomic>

#include "emulator/tools/debugger/breakpoints.hpp"

namespace halfwarp::debug {

/// How far one step goes.
enum class Stride : std::uint8_t {
  instruction,  // of the chosen warp
  line,
  issue,  // of any warp on its SM
  cycle,
  breakpoint,
};

class Debugger {
 public:
  /// Setting `interrupted` ends a move early. It and the job must outlive the debugger.
  Debugger(Job& job, const RunOptions& options, const std::atomic<bool>& interrupted,
           std::shared_ptr<const Program> with_variables = {})
      : replay_(job, options, std::move(with_variables)), interrupted_(interrupted) {}

  Stop forward(Stride stride, std::uint64_t steps);
  Stop backward(Stride stride, std::uint64_t steps);

  /// Stops at the launch's end, if the moment lies past it.
  Stop go_to(Moment target);

  Stop where() { return describe(StopReason::stepped); }

  const Replay& replay() const { return replay_; }
  WarpName chosen() const { return chosen_; }
  void choose(WarpName name);

  /// The SM of the chosen warp, or the last that had one.
  unsigned sm() const { return sm_; }

  /// Throws an InputError that says why, if the warp is on no SM.
  WarpId resident(WarpName name) const;

  /// Replays, if need be, so that `Replay::state_of` answers for this SM.
  void record_states(unsigned sm);

  const std::vector<Breakpoint>& breakpoints() const { return breakpoints_; }
  const Breakpoint& add(Breakpoint breakpoint);
  void remove(std::uint64_t number);
  void remove_all() { breakpoints_.clear(); }

  /// The first fault or wrong result that the session has met, or null.
  const std::shared_ptr<const Error>& failure() const { return failure_; }

 private:
  bool advance();
  void seek(Moment target);
  void restart(std::size_t launch, Cycle watched_from = 0);
  void follow(const WarpId& id);
  bool chosen_has_exited() const;
  std::vector<Hit> hits() const;
  std::optional<WarpId> arrival(Stride stride) const;
  Stop describe(StopReason reason);

  Replay replay_;
  const std::atomic<bool>& interrupted_;
  WarpName chosen_;
  unsigned sm_ = 0;
  std::vector<Breakpoint> breakpoints_;
  unsigned breakpoints_made_ = 0;
  std::size_t output_shown_ = 0;
  std::shared_ptr<const Error> failure_;
};

}  // namespace halfwarp::debug
