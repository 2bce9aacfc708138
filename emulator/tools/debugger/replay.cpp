#include "emulator/tools/debugger/replay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "emulator/gpu/machine/files/gpu_loader.hpp"
#include "emulator/gpu/timing/watchdog.hpp"

namespace halfwarp::debug {
namespace {

constexpr Cycle kWatchedCycles = 20'000;

// A spin is left to run for a while, so that it can be stepped through.
constexpr Cycle kCyclesBeforeTrial = 1 << 16;

}  // namespace

Replay::Replay(Job& job, const RunOptions& options, std::shared_ptr<const Program> with_variables)
    : job_(job),
      with_variables_(std::move(with_variables)),
      max_cycles_(options.max_cycles),
      engine_(options.engine),
      first_contents_(job.device().memory()) {
  for (const Launch& each : job.launches()) job.device().fit(each);  // refused now, not in mid-session
  begin(0, 0, 0);
}

void Replay::restart(std::size_t launch, unsigned watched_sm, Cycle watched_from) {
  first_contents_.restore();
  earlier_output_.clear();
  for (std::size_t i = 0; i < launch; ++i) {
    const auto earlier = job_.device().start(
        job_.launches()[i], {.max_cycles = max_cycles_, .listeners = job_.listeners(), .engine = engine_});
    earlier->run();
    earlier_output_ += earlier->executor().output();
  }
  begin(launch, watched_sm, watched_from);
}

void Replay::begin(std::size_t launch, unsigned watched_sm, Cycle watched_from) {
  now_ = {launch, 0};
  launch_is_done_ = false;
  error_.reset();
  issues_.clear();
  started_.clear();
  uses_.clear();
  picks_.clear();
  watched_sm_ = watched_sm;
  watched_ = {watched_from, std::min(watched_from, max_cycles_) + kWatchedCycles};
  RunOptions options = {.max_cycles = max_cycles_, .listeners = job_.listeners(), .engine = engine_};
  options.listeners.push_back(this);
  running_ = job_.device().start(job_.launches()[launch], options);
  history_.assign(engine().sm_count(), std::vector<History>(running_->occupancy().warps_per_sm()));
}

bool Replay::advance() {
  if (error_ || job_is_done()) return false;
  if (launch_is_done_) {
    earlier_output_ = output();
    begin(now_.launch + 1, 0, 0);
    return true;
  }
  issues_.clear();
  try {
    launch_is_done_ = running_->engine().run_until(++now_.cycles);
    if (!launch_is_done_ && now_.cycles > max_cycles_) running_->run();  // throws the timeout
    if (!launch_is_done_ && now_.cycles >= kCyclesBeforeTrial && std::has_single_bit(now_.cycles))
      engine().make_watchdog().stop_a_spin(kCyclesBeforeTrial);
  } catch (const Error& error) {
    keep_error(error);
  }
  return true;
}

void Replay::keep_error(const Error& error) {
  const auto* fault = dynamic_cast<const KernelError*>(&error);
  const std::shared_ptr<Error> kept =
      fault != nullptr ? std::make_shared<KernelError>(*fault) : std::make_shared<Error>(error);
  if (fault != nullptr && fault->unsupported != nullptr)
    note_capable_presets(*kept, gpu(), [&](const Gpu& other) { return !other.lack_for(*fault->unsupported); });
  if (job_.launches().size() > 1)
    kept->add_note(fmt::format("in launch {} of {}", now_.launch + 1, job_.launches().size()));
  error_ = kept;
}

const Kernel* Replay::kernel_with_variables() const {
  if (kernel().source_variables) return &kernel();
  if (!with_variables_) return nullptr;
  const auto twin = std::ranges::find(with_variables_->kernels, kernel().symbol, &Kernel::symbol);
  return twin != with_variables_->kernels.end() && twin->source_variables ? &*twin : nullptr;
}

std::optional<WarpId> Replay::stuck_warp() const {
  const auto* fault = dynamic_cast<const KernelError*>(error_.get());
  if (fault == nullptr) return std::nullopt;
  const Dim3 grid = launch().grid;
  return find(fault->block.x + grid.x * (fault->block.y + std::uint64_t{grid.y} * fault->block.z), fault->warp);
}

std::optional<WarpId> Replay::find(std::uint64_t block, unsigned warp) const {
  for (unsigned index = 0; index < engine().sm_count(); ++index) {
    const SmView& sm = engine().sm(index);
    for (const unsigned slot : Members(sm.blocks().resident())) {
      const WarpId id = sm.blocks().id_of(slot);
      if (id.block == block && id.warp == warp) return id;
    }
  }
  return std::nullopt;
}

std::optional<Issue> Replay::last_user(const Pipeline& pipeline) const {
  const auto found = uses_.find(&pipeline);
  return found == uses_.end() ? std::nullopt : std::optional(found->second.issue);
}

bool Replay::knows_states(unsigned sm) const {
  return stopped_within_cycle() || watched_cycles(sm).contains(now_.cycles - 1);
}

WarpCycleEvent Replay::state_of(const WarpId& id) const {
  if (!stopped_within_cycle()) return states_.at(id.slot);
  // A cycle that faults is never reported, so the SM is asked as it stands.
  const Cycle cycle = now_.cycles - 1;
  if (const auto& last = last_issue(id); last && last->cycle == cycle) return {cycle, id, last->pc, WarpState::issued};
  if ((block_of(id).barriers.waiting() & bit(id.warp)) != 0)
    return {cycle, id, warp_of(id).barrier_pc, WarpState::barrier};
  return sm_of(id).state_of(id.slot, cycle);
}

std::vector<PickEvent> Replay::picks() const {
  std::vector<PickEvent> present;
  for (const auto& [scheduler, pick] : picks_) {
    if (pick.cycle + 1 == now_.cycles) present.push_back(pick);
  }
  return present;
}

void Replay::on_block_start(const BlockEvent& event) {
  if (started_.size() <= event.block) started_.resize(event.block + 1);
  started_[event.block] = true;
  const SmView& sm = engine().sm(event.sm);
  for (const unsigned slot : Members(sm.blocks().resident())) {
    const WarpId id = sm.blocks().id_of(slot);
    if (id.block == event.block) history_[id.sm][slot] = {.next_path = warp_of(id).stack.lanes()};
  }
}

void Replay::on_issue(const IssueEvent& event) {
  History& history = history_[event.warp.sm][event.warp.slot];
  Issue& issue = issues_.emplace_back(Issue{{}, event.cycle, event.warp, event.pc, event.lanes});
  if (kernel().code[event.pc].has_target() && event.lanes != 0) issue.parted = history.next_path & ~event.lanes;
  issue.path = event.path;
  issue.enters_line =
      !history.issue || history.issue->pc >= event.pc || kernel().lines[history.issue->pc] != kernel().lines[event.pc];
  if (kernel().source_variables) issue.enters_line = marks_line(kernel(), event.pc);
  if (event.access != nullptr) {
    issue.access = *event.access;
    issue.access->taps = {};  // they do not outlive the event
    history.access = issue;
  }
  history.issue = issue;
  history.scopes.note_issue(kernel(), event.pc, event.lanes, event.cycle);
  history.next_path = warp_of(event.warp).stack.lanes();

  // If its own pipeline was not taken, it was a multiply that went to the SFUs.
  const SmView& sm = sm_of(event.warp);
  const Pipeline* pipeline = &sm.pipeline_for(event.warp.slot, cost_at(event.pc).pipeline);
  if (uses_[pipeline].free_at == pipeline->free_at()) pipeline = &sm.pipeline_for(event.warp.slot, Unit::sfu);
  uses_[pipeline] = {issue, pipeline->free_at()};
}

}  // namespace halfwarp::debug
