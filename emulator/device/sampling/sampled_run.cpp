#include "emulator/device/sampling/sampled_run.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "emulator/device/engines.hpp"
#include "emulator/device/functional_run.hpp"
#include "emulator/device/l2_guess.hpp"
#include "emulator/device/sampling/estimated_counts.hpp"
#include "emulator/device/sampling/l2_reuse.hpp"
#include "emulator/device/sampling/obstacles.hpp"
#include "emulator/device/sampling/scaled_gpu.hpp"
#include "emulator/device/specials_read.hpp"
#include "emulator/gpu/execute/memory_journal.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp::sampling {
namespace {

// In budgets.
constexpr double kSurveyWork = 0.25;
constexpr double kPilotWork = 0.3;
constexpr double kSampleOverrun = 1.5;  // its blocks may be longer than the survey thought
constexpr double kSecondTryWork = 2.5;

/// A scale model that starts further off than this lacks something that matters, such as camping on a partition.
constexpr double kMostSlowdown = 1.3;

/// Blocks that camp together may drift apart, so a start whose speed is still changing says little of the rest.
constexpr double kMostUnsteadiness = 0.2;

/// Puts back what is written while it lives. Any journal that was listening still learns which buffers were used.
class Rehearsal {
 public:
  explicit Rehearsal(GlobalMemory& memory) : outer_(memory.journal), journal_(memory) {}
  Rehearsal(const Rehearsal&) = delete;
  Rehearsal& operator=(const Rehearsal&) = delete;

  ~Rehearsal() {
    journal_.undo();
    if (outer_ == nullptr) return;
    for (const auto& [buffer, use] : journal_.buffers()) outer_->note_use(*buffer, use.is_read);
  }

 private:
  MemoryJournal* outer_;
  MemoryJournal journal_;
};

class SampledRun {
 public:
  SampledRun(Executor& executor, Engine& exact, std::vector<std::string>& warnings)
      : executor_(executor), exact_(exact), warnings_(warnings) {}

  RunCounts run() {
    if (options_.on_progress) options_.on_progress({.kernel = launch_.kernel, .blocks = blocks_});
    if (reads_clock_or_sm(*launch_.kernel))
      return time_in_full("reads the clock or its SM's number, which only a timed run can give it");
    if (launch_.syncs_grid()) return time_in_full("has blocks that wait for one another at grid.sync()");
    if (options_.host_has_threads && std::ranges::any_of(launch_.kernel->code, polls_memory))
      return time_in_full("polls memory that another thread of the host may write");
    try {
      take_survey();
    } catch (const KernelError& error) {
      if (!is_dependent_ || error.status() != Status::timeout) return time_until_fault(error);
      return time_in_full("has blocks that may wait for one another, and they did not end when run one at a time");
    }
    if (survey_->total() <= (1 + kPilotWork) * budget_) return time_in_full();
    return is_dependent_ || gpu_.launch.dispatcher != LaunchConfig().dispatcher ? estimate_from_start()
                                                                                : estimate_from_sample();
  }

 private:
  RunOptions trial_options(bool has_listeners) const {
    RunOptions trial = options_;
    std::erase_if(trial.listeners, [&](const Listener* each) { return !has_listeners || each->follows_values(); });
    trial.on_progress = {};
    if (l2_use_ && l2_use_->overflows) trial.warm_l2 = nullptr;  // a part would find what the whole pushes out
    return trial;
  }

  /// A share of 0 says that nobody can tell.
  void tell(double share) const {
    if (options_.on_progress)
      options_.on_progress({.kernel = launch_.kernel, .blocks = blocks_, .share_done = share, .work = 1});
  }

  /// Calls it with an executor whose printing is not kept, and then puts memory back.
  template <class Trial>
  void try_out(Trial trial) {
    const Rehearsal rehearsal(executor_.memory());
    const std::unique_ptr<Executor> executor = make_executor(gpu_, launch_, executor_.memory(), options_);
    trial(*executor);
    for (const auto& [pc, warning] : executor->warnings()) trial_warnings_.try_emplace(pc, warning);
  }

  void take_survey() {
    RunOptions trial = trial_options(false);
    // Only a survey of every block in order knows how far it has got.
    if (options_.on_progress)
      trial.on_progress = is_dependent_ ? options_.on_progress : [this](const Progress&) { tell(0); };
    try_out([&](Executor& executor) {
      survey_ = std::make_unique<Survey>(executor, trial,
                                         is_dependent_ ? std::nullopt : std::optional(kSurveyWork * budget_));
      if (options_.warm_l2 != nullptr && survey_->total() > budget_)
        l2_use_ = guess_l2_use(*options_.warm_l2, *executor.memory().journal);
    });
  }

  TimedPart time(const ScaleModel* model, Places places, Work expected, Work limit, double share_at_end) {
    TimedPart part;
    try_out([&](Executor& executor) {
      const RunOptions trial = trial_options(model == nullptr);
      const std::unique_ptr<Engine> engine = make_engine(executor, exact_.launch().occupancy, trial, model);
      part = time_part(*engine, places, expected, limit,
                       [&](double share) { tell(std::lerp(share_told_, share_at_end, share)); });
    });
    share_told_ = share_at_end;
    return part;
  }

  TimedPart time_start(Work limit, double share_at_end) {
    return time(nullptr, chip_, survey_->total(), limit, share_at_end);
  }

  RunCounts time_in_full(const std::string& obstacle = {}) {
    if (!obstacle.empty() && time_part(exact_, chip_, budget_, budget_, [this](double) { tell(0); }).work() >= budget_)
      warnings_.push_back(fmt::format("--sample timed {} in full, since it {}", launch_.kernel->name, obstacle));
    return exact_.run();
  }

  /// A fault near the start is reported as it would be without sampling.
  RunCounts time_until_fault(const KernelError& error) {
    if (time_part(exact_, chip_, budget_, budget_, [this](double) { tell(0); }).is_finished) return exact_.run();
    KernelError noted = error;
    noted.add_note("--sample met this in a block that it ran out of turn; an earlier block may fail too");
    throw KernelError(noted);
  }

  RunCounts estimate_from_start() {
    TimedPart start = time_start((1 + kPilotWork) * budget_, 1);
    // Polling is work that gets nothing done, so where blocks are short, they are the better measure.
    const std::uint64_t ended = start.steady_to.blocks_done - start.steady_from.blocks_done;
    if (is_dependent_ && ended >= 2 * chip_.all()) {
      for (Moment* moment : {&start.steady_from, &start.steady_to, &start.history.back()}) {
        moment->work = 0;
        for (std::uint64_t block = 0; block < std::min(blocks_, moment->blocks_done + chip_.all() / 2); ++block)
          moment->work += survey_->of_block(block);
      }
    }
    warn(std::string("rests on the start of the launch alone, since ") +
         (is_dependent_ ? "its blocks may depend on one another" : "no block can be left out under this dispatcher"));
    return conclude(start, {}, nullptr);
  }

  ScaleModel model_with(unsigned sms) const {
    return {scaled_gpu(gpu_, chip_.sms, sms), sampled_blocks(*survey_, chip_, sms, budget_), ratio(sms, chip_.sms)};
  }

  TimedPart time_model(const ScaleModel& model, unsigned sms, Work limit, double share_at_end) {
    const Work expected = survey_->of_blocks(model.blocks);
    // One that cannot finish need not overrun.
    return time(&model, {sms, chip_.per_sm}, expected, expected > limit ? std::min(limit, budget_) : limit,
                share_at_end);
  }

  RunCounts estimate_from_sample() {
    const unsigned sms = affordable_sms(gpu_, *survey_, chip_, budget_);
    const bool needs_pilot = sms < chip_.sms || !trial_options(true).listeners.empty();
    const TimedPart pilot = needs_pilot ? time_start(kPilotWork * budget_, 0.4) : TimedPart{};
    if (sms < chip_.sms) {
      ScaleModel model = model_with(sms);
      model.l2_miss_rates = l2_miss_rates(gpu_, *survey_, pilot);
      const double slowdown = slowdown_at_start(pilot, time_model(model, sms, pilot.work() * sms / chip_.sms, 0.45));
      if (slowdown < kMostSlowdown && slowdown > 1 / kMostSlowdown) {
        if (may_hide_camping(gpu_, *survey_, pilot))
          warn("may miss partition camping, since it began too few of its accesses on the whole chip");
        return conclude(time_model(model, sms, kSampleOverrun * budget_, 1), model.blocks, &pilot);
      }
    }
    const ScaleModel whole = model_with(chip_.sms);
    TimedPart sample = time_model(whole, chip_.sms, kSampleOverrun * budget_, 0.9);
    if (!sample.is_finished && sample.unsteadiness() > kMostUnsteadiness)
      sample = time(&whole, chip_, survey_->of_blocks(whole.blocks), kSecondTryWork * budget_, 1);
    return conclude(sample, whole.blocks, nullptr);
  }

  void warn(const std::string& flaw) {
    warnings_.push_back(fmt::format("the estimate for {} {}", launch_.kernel->name, flaw));
  }

  void warn_of_long_blocks() { warn("may be far too low, since some blocks do more work than any that were surveyed"); }

  RunCounts conclude(const TimedPart& sample, const std::vector<std::uint64_t>& blocks, const TimedPart* pilot) {
    RunOptions untimed = options_;
    untimed.functional = true;
    std::erase_if(untimed.listeners, [](const Listener* each) { return !each->follows_values(); });
    const bool has_values = options_.needs_values || !untimed.listeners.empty() ||
                            std::ranges::count(launch_.kernel->code, Opcode::print, &Instruction::opcode) != 0;
    if (has_values) {
      const Work most_expected = survey_->total() * (1 + 4 * survey_->uncertainty());
      survey_->learn_totals(run_functional(executor_, untimed).by_instruction);
      // One block that held all the rest would run alone for a quarter of the launch.
      if ((survey_->total() - most_expected) * static_cast<double>(chip_.all()) > survey_->total() / 4)
        warn_of_long_blocks();
    } else {
      for (const auto& [pc, warning] : trial_warnings_) warnings_.push_back(warning);
    }
    if (!sample.is_finished && !blocks.empty() && sample.work() > 1.2 * survey_->of_blocks(blocks))
      warn_of_long_blocks();
    const Findings findings = {gpu_, chip_, *survey_, sample, blocks, pilot};
    const EstimatedCycles cycles = extrapolate(findings);
    if (options_.max_cycles != kDefaultMaxCycles && cycles.least > static_cast<double>(options_.max_cycles)) {
      throw Error(Status::timeout, {},
                  fmt::format("by estimate, {} would still be running after {}, the limit; --max-cycles raises it",
                              launch_.kernel->name, plural(options_.max_cycles, "cycle")));
    }
    RunCounts counts = estimated_counts(findings, cycles, has_values);
    counts.l2_use = l2_use_;
    return counts;
  }

  Executor& executor_;
  Engine& exact_;
  std::vector<std::string>& warnings_;
  const Gpu& gpu_ = executor_.gpu();
  const Launch& launch_ = executor_.launch();
  const RunOptions& options_ = exact_.launch().options;
  const std::uint64_t blocks_ = launch_.grid.volume();
  const Places chip_ = places_of(gpu_, exact_.launch().occupancy, blocks_);
  const Work budget_ = static_cast<Work>(std::max<std::uint64_t>(options_.sample_work, 1));
  const bool is_dependent_ = blocks_ > 1 && std::ranges::any_of(launch_.kernel->code, hears_other_blocks);
  std::unique_ptr<Survey> survey_;
  std::shared_ptr<const L2Use> l2_use_;
  std::map<unsigned, std::string> trial_warnings_;
  double share_told_ = 0.1;
};

}  // namespace

RunCounts run_sampled(Executor& executor, Engine& exact, std::vector<std::string>& warnings) {
  return SampledRun(executor, exact, warnings).run();
}

}  // namespace halfwarp::sampling
