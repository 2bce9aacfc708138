// The fast engine against the plain one, on random kernels and random machines, and on the examples.
#include <fmt/core.h>

#include <filesystem>

#include "emulator/device/running_launch.hpp"
#include "emulator/gpu/machine/files/presets.hpp"
#include "emulator/gpu/timing/fast/fast_chip.hpp"
#include "emulator/launch/request.hpp"
#include "emulator/support/text.hpp"
#include "tests/support/draw.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/random_kernels.hpp"
#include "tests/support/testing.hpp"

namespace halfwarp::testing {
namespace {

/// Takes down every event, and sums the states that it is told of.
class EventLog final : public Listener {
 public:
  void on_launch(const Kernel& kernel) override { by_instruction.resize(kernel.code.size()); }
  void on_block_start(const BlockEvent& event) override { events.push_back({0, event.cycle, event.sm, event.block}); }
  void on_block_end(const BlockEvent& event) override { events.push_back({1, event.cycle, event.sm, event.block}); }
  void on_issue(const IssueEvent& event) override {
    events.push_back({2, event.cycle, event.warp.sm, event.warp.slot, event.pc, event.lanes, event.released});
  }
  void on_cache(const CacheEvent& event) override {
    events.push_back(
        {20 + static_cast<unsigned>(event.kind), event.cycle, event.sm, event.slot, event.line, event.owner});
  }
  void on_pick(const PickEvent& event) override {
    events.push_back({30 + event.scheduler, event.cycle, event.sm, event.slot.value_or(~0U), event.ready,
                      event.active.value_or(0), std::hash<std::string>()(event.reason.text())});
  }
  CycleRange watched_cycles(unsigned /*sm*/) const override { return {0, kNever}; }
  void on_warp_cycle(const WarpCycleEvent& event) override {
    ++by_instruction[event.pc].in(event.state);
    const AwaitedResult awaited = event.awaited.value_or(AwaitedResult{~0U, ~0U});
    events.push_back({3 + static_cast<unsigned>(event.state), event.cycle, event.warp.sm, event.warp.slot, event.pc,
                      awaited.reg, awaited.from_pc});
  }

  std::vector<std::array<std::uint64_t, 7>> events;
  std::vector<Counters> by_instruction;
};

std::string difference(const RunCounts& got, const RunCounts& wanted) {
  if (got.cycles != wanted.cycles) return fmt::format("{} cycles, not {}", got.cycles, wanted.cycles);
  if (got.sm_active_cycles != wanted.sm_active_cycles) return "the SMs' active cycles differ";
  for (std::size_t pc = 0; pc < got.by_instruction.size(); ++pc) {
    if (got.by_instruction[pc].unit_cycles != wanted.by_instruction[pc].unit_cycles)
      return fmt::format("instruction {} uses the units differently", pc);
    for (const Metric& metric : all_metrics()) {
      const std::uint64_t value = metric.value(got.by_instruction[pc]);
      const std::uint64_t wanted_value = metric.value(wanted.by_instruction[pc]);
      if (value != wanted_value)
        return fmt::format("{} of instruction {} is {}, not {}", metric.name, pc, value, wanted_value);
    }
  }
  return {};
}

/// All that a launch leaves behind.
struct Outcome {
  RunCounts counts;
  std::string error;
  std::string memory;
};

std::string difference(const Outcome& got, const Outcome& wanted) {
  if (got.error != wanted.error) return fmt::format("the error is '{}', not '{}'", got.error, wanted.error);
  if (!got.error.empty()) return {};
  const std::string problem = difference(got.counts, wanted.counts);
  return problem.empty() && got.memory != wanted.memory ? "memory differs" : problem;
}

class RandomLaunch {
 public:
  explicit RandomLaunch(bool is_phased)
      : preset_(draw_from(preset_names())),
        settings_(random_settings()),
        gpu_(gpu_named(preset_, settings_)),
        source_(is_phased ? random_phased_kernel(gpu_.warp_size) : random_kernel()),
        block_{draw_chance(2) ? draw(1, 4) * gpu_.warp_size : draw(1, 4 * gpu_.warp_size)},
        grid_{draw(1, 6)} {}

  Outcome run(const RunOptions& options) const { return run_on(gpu_, options); }

  /// No block starts before `start`, which must leave time to hand out the first ones. Cycles count from there.
  Outcome run_from(Cycle start, EngineKind engine) const {
    Gpu late = gpu_;
    late.launch.cold_start = static_cast<unsigned>(start);
    late.dram.refresh_interval = 0;  // refreshes keep to the clock, wherever the launch starts
    Outcome outcome = run_on(late, {.max_cycles = kNever, .engine = engine});
    outcome.counts.cycles -= start;
    outcome.counts.sm_active_cycles -= start * outcome.counts.sms_used;
    return outcome;
  }

  std::string describe(const std::string& way, const std::string& problem) const {
    return fmt::format("{}: {} on {} {}, grid {}, block {}:\n{}", way, problem, preset_, join(settings_), grid_.x,
                       block_.x, source_);
  }

 private:
  Outcome run_on(const Gpu& gpu, const RunOptions& options) const {
    Rig rig(source_, gpu, 1024);
    for (unsigned i = 0; i < 1024; ++i) rig.buffer().set_bits(i, i * 7 + 1);
    Outcome outcome;
    try {
      outcome.counts = rig.run(block_, grid_, options).counts;
    } catch (const Error& error) {
      if (error.status() != Status::deadlock) throw;
      outcome.error = error.cause();
    }
    for (const Buffer* buffer : rig.buffers)
      outcome.memory.append(reinterpret_cast<const char*>(buffer->data.bytes().data()), buffer->data.bytes().size());
    return outcome;
  }

  std::string preset_;
  std::vector<std::string> settings_;
  Gpu gpu_;
  std::string source_;
  Dim3 block_;
  Dim3 grid_;
};

void check_against_plain_engine(bool are_phased) {
  unsigned tried = 0;
  unsigned deadlocked = 0;
  CHECK(holds_always("fast engine equals plain", [&]() -> std::string {
    const RandomLaunch launch(are_phased);
    const auto spared =
        draw_from<ProblemSet>({{}, {}, {}, {Problem::bank_conflicts, Problem::coalescing, Problem::contended_atomics}});
    EventLog plain_log;
    const Outcome plain = launch.run({.listeners = {&plain_log}, .spared = spared, .engine = EngineKind::plain});
    ++tried;
    deadlocked += plain.error.empty() ? 0U : 1U;
    EventLog log;
    const std::vector<std::pair<std::string, RunOptions>> ways = {
        {"fast", {.spared = spared}},
        {"fallback", {.vector_target = VectorTarget::fallback, .spared = spared}},
        {"watched", {.listeners = {&log}, .spared = spared}}};
    for (const auto& [way, options] : ways) {
      const std::string problem = difference(launch.run(options), plain);
      if (!problem.empty()) return launch.describe(way, problem);
    }
    if (log.events != plain_log.events) return launch.describe("watched", "the events differ");
    for (std::size_t pc = 0; pc < plain.counts.by_instruction.size(); ++pc) {
      if (log.by_instruction[pc].warp_cycles != plain.counts.by_instruction[pc].warp_cycles)
        return launch.describe("watched", fmt::format("the listener's states of instruction {} differ", pc));
    }
    return {};
  }));
  CHECK(deadlocked < tried / 4);
}

TEST_CASE("the two engines agree on every count, value and event", "[timing][engines]") {
  check_against_plain_engine(false);
}

TEST_CASE("running ahead between barriers changes no count and no value", "[timing][engines]") {
  check_against_plain_engine(true);
}

TEST_CASE("a launch counts the same when the fast engine's 32-bit times run out in the middle of it",
          "[timing][engines]") {
  CHECK(holds_always("late start", []() -> std::string {
    const RandomLaunch launch(draw_chance(2));
    const Outcome plain = launch.run_from(2000, EngineKind::plain);
    const auto into_the_run = draw(1, plain.error.empty() ? static_cast<unsigned>(plain.counts.cycles) : 1);
    for (const Cycle edge : {FastChip::kLastWithReadyTimes, Cycle{1} << 30U, Cycle{1} << 31U, Cycle{1} << 32U}) {
      const std::string problem = difference(launch.run_from(edge - into_the_run, EngineKind::fast), plain);
      if (!problem.empty()) return launch.describe(fmt::format("from {}", edge - into_the_run), problem);
    }
    return {};
  }));
}

TEST_CASE("a multiply that goes to the SFUs as another scheduler's load takes its SPs is counted alike",
          "[timing][engines]") {
  const Gpu gpu = gpu_named("gt200", {"sm.schedulers=2"});
  const auto counts_by = [&](EngineKind engine) {
    Rig rig(R"(.kernel k()
      .shared tile: u32[256]
      .reg v: u32, f, g: f32
      .repeat 8
      ld.shared.u32 v, tile[%tid.x]
      mul.f32 f, 2, 3
      mul.f32 g, 2, 3
      .end)",
            gpu);
    return rig.run({256}, {}, {.engine = engine});
  };
  const LaunchResult plain = counts_by(EngineKind::plain);
  CHECK(plain.totals.on(Unit::sfu) > 0);
  CHECK(difference(counts_by(EngineKind::fast).counts, plain.counts).empty());
}

TEST_CASE("--engine plain and the default give the same JSON for every example", "[engines][programs]") {
  unsigned examples = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator("programs")) {
    if (entry.path().extension() != ".yaml") continue;
    ++examples;
    const std::string path = entry.path().string();
    const LaunchFile file = LaunchFile::read(path);
    const std::string program = file.has_cases ? fmt::format("{} --case '{}'", path, file.case_names.at(1)) : path;
    for (const std::string flags : {"", "--functional"}) {
      if (file.is_whole_program && !flags.empty()) continue;  // it is only graded, and that is always timed
      const char* size = contains(path, "benchmarks") ? "--grid 3" : contains(path, "laps") ? "-D LOADS=512" : "";
      const std::string command = fmt::format("run {} {} {} --json -", program, size, flags);
      const Output fast = run_command(command);
      INFO(command << '\n' << fast.err);
      CHECK(contains(fast.out, "warp_instructions"));
      CHECK((run_command(command + " --engine plain").out == fast.out));
    }
  }
  CHECK(examples >= 30);
  CHECK_CONTAINS(run_command("run programs/transpose4.asm --engine plane").err, "did you mean 'plain'");
}

TEST_CASE("a shared load does not run ahead of another warp's store, however that is reached", "[timing][ahead]") {
  const std::string store = "st.shared.u32 tile[0], 7\n";
  const std::vector<std::string> writers = {
      "bar\n" + store,
      "bar\nred.shared.max.u32 tile[0], 7",
      "bar\nst.generic.u32 [generic], 7",
      "bar\n@p bar\n" + store,
      "bar\nbar.arrive 1, 64\n" + store,
      "bar\nbar 1, 32\n" + store,
      "bar\nbra far\nexit\nfar:\n" + store,
      "bar\ncall write\nexit\nwrite:\n" + store + "ret",
      "setp.lt.u32 p, %tid.x, 16\n@p bra wait\n" + store + "bra done\nwait: bar\ndone: nop"};
  for (const std::string& writer : writers) {
    Rig rig(fmt::format(R"(.kernel k(out: u32*)
      .shared tile: u32[1]
      .reg v: u32, f: f32, generic: u64, p: pred
      mov.u64 generic, 1 << 40
      setp.ge.u32 p, %tid.x, 32
      @p bra reader
      {}
      exit
      reader: bar
      .repeat 8
      sqrt.f32 f, f
      .end
      ld.shared.u32 v, tile[0]
      st.global.u32 out[0], v)",
                        writer),
            gpu_named("fermi"));
    rig.run({64});
    INFO(writer);
    CHECK(rig.values(1).front() == 7);
  }
}

TEST_CASE("a functional run is the same in both engines", "[timing][engines]") {
  CHECK(holds_always("functional", []() -> std::string {
    const RandomLaunch launch(draw_chance(2));
    const Outcome plain = launch.run({.functional = true, .engine = EngineKind::plain});
    for (const VectorTarget target : {VectorTarget::best, VectorTarget::fallback}) {
      const std::string problem = difference(launch.run({.functional = true, .vector_target = target}), plain);
      if (!problem.empty()) return launch.describe("functional", problem);
    }
    return {};
  }));
}

TEST_CASE("a run that is stopped and resumed ends as one that is not", "[timing]") {
  Rig rig(read_file("programs/matmul_tiled.asm"), gpu_named("fermi"), 16384);
  const LaunchResult whole = rig.run({16, 16}, {2, 2});

  for (const EngineKind engine : {EngineKind::fast, EngineKind::plain}) {
    const auto running = rig.device.start(whole.launch, {.engine = engine});
    Cycle stops = 0;
    while (!running->engine().run_until(stops * 37)) ++stops;
    CHECK(stops == whole.counts.cycles / 37 + 1);
    CHECK(difference(running->run(), whole.counts).empty());
  }
}

}  // namespace
}  // namespace halfwarp::testing
