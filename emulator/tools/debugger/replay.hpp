// A job that runs one cycle at a time and can be looked at in between. Runs are deterministic, so
// going back is starting again from the buffers as they first were.
#pragma once

#include <compare>
#include <map>
#include <memory>

#include "emulator/device/running_launch.hpp"
#include "emulator/launch/job.hpp"
#include "emulator/tools/debugger/memory_image.hpp"
#include "emulator/tools/debugger/variables/scopes.hpp"

namespace halfwarp::debug {

struct Moment {
  std::size_t launch = 0;
  Cycle cycles = 0;  // that have run, so the present cycle is one less

  auto operator<=>(const Moment&) const = default;
};

/// An instruction that a warp issued.
struct Issue {
  std::optional<WarpAccess> access{};
  Cycle cycle = 0;
  WarpId warp;
  unsigned pc = 0;
  LaneMask lanes = 0;        // that ran it
  LaneMask parted = 0;       // of a divergent branch, the lanes that went the other way
  bool enters_line = false;  // the warp came from another source line, or round a loop
  LaneMask path = 0;         // the lanes that reached it, whatever its guard
};

class Replay final : private Listener {
 public:
  /// The job must outlive it. Of the options it takes the engine and the limit on cycles.
  /// `with_variables` is the same source, compiled to keep its variables. It is only read, and never run.
  Replay(Job& job, const RunOptions& options, std::shared_ptr<const Program> with_variables = {});

  /// Goes to the start of a launch that has been reached before. Recording every warp's state is
  /// slow, so that is done for one SM, for a while from the given cycle.
  void restart(std::size_t launch, unsigned watched_sm = 0, Cycle watched_from = 0);

  /// Runs a cycle, or sets up the next launch. Returns false if nothing is left to run.
  bool advance();

  Moment now() const { return now_; }
  bool launch_is_done() const { return launch_is_done_; }
  bool job_is_done() const { return launch_is_done_ && now_.launch + 1 == job_.launches().size(); }

  /// The fault, deadlock or timeout that stopped it, or null.
  const std::shared_ptr<const Error>& error() const { return error_; }

  /// The warp that the error names.
  std::optional<WarpId> stuck_warp() const;

  const Job& job() const { return job_; }
  const Gpu& gpu() const { return job_.device().gpu(); }
  const Launch& launch() const { return job_.launches()[now_.launch]; }
  const Kernel& kernel() const { return *launch().kernel; }

  /// The running kernel if it keeps its variables, or else its twin that does, or null.
  const Kernel* kernel_with_variables() const;

  const Engine& engine() const { return running_->engine(); }
  const InstructionCost& cost_at(unsigned pc) const { return engine().launch().costs[pc]; }
  const Executor& executor() const { return running_->executor(); }
  std::string output() const { return earlier_output_ + executor().output(); }

  /// What issued in the present cycle, on every SM.
  const std::vector<Issue>& issues() const { return issues_; }

  bool has_started(std::uint64_t block) const { return block < started_.size() && started_[block]; }
  std::optional<WarpId> find(std::uint64_t block, unsigned warp) const;

  // These are for resident warps.
  const SmView& sm_of(const WarpId& id) const { return engine().sm(id.sm); }
  const Block& block_of(const WarpId& id) const { return sm_of(id).blocks().block_in(id.slot).state; }
  const Warp& warp_of(const WarpId& id) const { return block_of(id).warps[id.warp]; }
  const std::optional<Issue>& last_issue(const WarpId& id) const { return history_[id.sm][id.slot].issue; }
  const std::optional<Issue>& last_access(const WarpId& id) const { return history_[id.sm][id.slot].access; }
  const WarpScopes& scopes_of(const WarpId& id) const { return history_[id.sm][id.slot].scopes; }

  /// The last instruction that went down the pipeline.
  std::optional<Issue> last_user(const Pipeline& pipeline) const;

  /// What the warp did with the present cycle, if `knows_states` of its SM.
  WarpCycleEvent state_of(const WarpId& id) const;
  bool knows_states(unsigned sm) const;

  /// What that SM's schedulers did with it. A cycle that faults has no picks.
  std::vector<PickEvent> picks() const;

 private:
  struct History {
    std::optional<Issue> issue{};
    std::optional<Issue> access{};
    LaneMask next_path = 0;
    WarpScopes scopes{};
  };

  struct Use {
    Issue issue;
    Cycle free_at = 0;
  };

  void begin(std::size_t launch, unsigned watched_sm, Cycle watched_from);
  void keep_error(const Error& error);
  bool stopped_within_cycle() const { return error_ && error_->status() != Status::timeout; }

  void on_block_start(const BlockEvent& event) override;
  void on_issue(const IssueEvent& event) override;
  CycleRange watched_cycles(unsigned sm) const override { return sm == watched_sm_ ? watched_ : CycleRange{}; }
  void on_pick(const PickEvent& event) override { picks_[event.scheduler] = event; }
  void on_warp_cycle(const WarpCycleEvent& event) override { states_.at(event.warp.slot) = event; }

  Job& job_;
  std::shared_ptr<const Program> with_variables_;
  Cycle max_cycles_;
  EngineKind engine_;
  MemoryImage first_contents_;
  std::unique_ptr<RunningLaunch> running_;
  Moment now_;
  bool launch_is_done_ = false;
  std::shared_ptr<const Error> error_;
  std::string earlier_output_;
  std::vector<Issue> issues_;
  std::vector<bool> started_;                  // by block
  std::vector<std::vector<History>> history_;  // by SM and slot
  std::map<const Pipeline*, Use> uses_;
  unsigned watched_sm_ = 0;
  CycleRange watched_;
  std::array<WarpCycleEvent, kMaxWarpsPerSm> states_;
  std::map<unsigned, PickEvent> picks_;  // the last of each scheduler
};

}  // namespace halfwarp::debug
