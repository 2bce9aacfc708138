// What the policies say of their picks, and the two that protect L1.
#include "emulator/gpu/timing/schedulers/checked_policy.hpp"
#include "emulator/gpu/timing/schedulers/registry.hpp"
#include "emulator/gpu/timing/schedulers/scheduler.hpp"
#include "emulator/support/text.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/testing.hpp"

namespace halfwarp::testing {
namespace {

struct PickWatcher final : Listener {
  CycleRange watched_cycles(unsigned /*sm*/) const override { return {0, kNever}; }
  void on_pick(const PickEvent& event) override {
    picks.push_back(event);
    said.push_back((event.slot ? "w" + std::to_string(*event.slot) : "-") + ": " + event.reason.text());
  }
  void on_issue(const IssueEvent& /*event*/) override { ++issues; }

  std::vector<PickEvent> picks;
  std::vector<std::string> said;
  std::size_t issues = 0;
};

PickWatcher picks_of(const std::string& body, const std::vector<std::string>& settings, unsigned warps) {
  PickWatcher watcher;
  Rig(".kernel k(data: u32*)\n.reg a: u32\n.reg f: f32\n" + body, gpu_named("toy", settings))
      .run({4 * warps}, {1}, {.listeners = {&watcher}});
  return watcher;
}

constexpr const char* kDependentAdd = "mov.u32 a, 1\nadd.u32 a, a, 1\nexit";

TEST_CASE("a reason puts its warps and numbers into words", "[schedulers]") {
  CHECK(Reason("{w} {is} behind {n}", 0b10, 7).text() == "w1 is behind 7");
  CHECK(Reason("{w} {is} late", 0b1011'1011).text() == "w0, w1, w3-w5, w7 are late");
  CHECK(Reason("{w}", ~WarpSet{0}).text() == "w0-w63");
  CHECK(Reason("{w}{n}{n}{n} {x} {", 0).text() == "no warp00{n} {x} {");
}

TEST_CASE("each policy gives its own reason for each pick", "[schedulers]") {
  using Said = std::vector<std::string>;
  const auto first = [](const std::string& policy, std::ptrdiff_t cycles, unsigned warps) {
    const Said said = picks_of(kDependentAdd, {"sm.scheduler=" + policy}, warps).said;
    return Said(said.begin(), said.begin() + cycles);
  };
  CHECK(first("lrr", 3, 2) == Said{"w0: the first ready", "w1: next after w0", "w0: next after w1"});
  CHECK(first("lrr", 3, 1) == Said{"w0: the first ready", "-: no warp is ready", "w0: the only one ready"});
  CHECK(first("gto", 5, 2) == Said{"w0: w0 is the oldest ready", "w1: w0 stalled; w1 is the oldest ready",
                                   "w0: w1 stalled; w0 is the oldest ready", "w0: w0 is still ready",
                                   "w1: w1 is the oldest ready"});
  CHECK(first("oldest", 2, 2) == Said{"w0: w0 is the oldest ready", "w1: w1 is the oldest ready"});
  CHECK(first("two-level", 2, 3).back() == "w1: next after w0; w2 is outside the active set");
}

TEST_CASE("a scheduler that has a ready warp and issues nothing says why", "[schedulers]") {
  const PickWatcher pending = picks_of(kDependentAdd, {"sm.scheduler=two-level", "sm.active_warps=1"}, 2);
  CHECK(pending.said.at(1) == "-: w1 is outside the active set");
  CHECK(pending.picks.at(1).ready == 0b10);
  CHECK(pending.picks.at(1).active == 0b01);
  CHECK(picks_of(kDependentAdd, {"sm.issue_interval=3"}, 2).said.at(2) ==
        "-: it issues once in 3 cycles, and did in cycle 0");
  CHECK(picks_of("rcp.f32 f, f", {"sm.schedulers=2"}, 2).said.at(1) == "-: another scheduler took what w1 needs");
}

TEST_CASE("every issue is one pick, of a ready warp in the active set", "[schedulers]") {
  const std::string body = "ld.global.u32 a, data[%tid.x]\nadd.u32 a, a, 1\nbar\nst.global.u32 data[%tid.x], a";
  for (const SchedulerEntry& entry : builtin_schedulers()) {
    CAPTURE(entry.name);
    const PickWatcher watcher = picks_of(body, {"sm.scheduler=" + entry.name, "sm.schedulers=2"}, 12);
    std::size_t picked = 0;
    for (const PickEvent& pick : watcher.picks) {
      CHECK_FALSE(pick.reason == Reason());
      if (!pick.slot) continue;
      ++picked;
      CHECK((pick.ready & pick.active.value_or(pick.ready) & bit(*pick.slot)) != 0);
    }
    CHECK(picked == watcher.issues);
  }
}

TEST_CASE("a static limit counts the whole SM's warps, and lets a block reach its barrier", "[schedulers]") {
  const std::vector<std::string> limited = {"sm.scheduler=swl", "schedulers.swl.limit=1", "sm.schedulers=2"};
  std::string order;
  for (const PickEvent& pick : picks_of("mov.u32 a, 1\nbar\nadd.u32 a, a, 1\nexit", limited, 3).picks)
    order += pick.slot ? std::to_string(*pick.slot) : "";
  CHECK(order == "001122001122");
}

TEST_CASE("a launch that a policy starves says so", "[schedulers]") {
  const std::string source = R"(.kernel k()
.shared flag: u32[1]
.reg a: u32
.reg p: pred
  setp.ge.u32 p, %tid.x, 4
  @p st.shared.volatile.u32 flag[0], 1
wait:
  ld.shared.volatile.u32 a, flag[0]
  setp.eq.u32 p, a, 0
  @p bra wait)";
  const auto run = [&](const char* limit) {
    Rig(source, gpu_named("toy", {"sm.scheduler=swl", limit})).run({8}, {1}, {.max_cycles = 5000});
  };
  CHECK_NOTHROW(run("schedulers.swl.limit=2"));
  CHECK_CONTAINS(error_of([&] { run("schedulers.swl.limit=1"); }).what(),
                 "scheduler 'swl' was still holding back ready warps on SM 0 (w1 is not among the oldest 1)");
}

TEST_CASE("a policy's own mistakes are errors that name it", "[schedulers]") {
  struct Mistaken final : Scheduler {
    Pick pick(const WarpPool& pool) override {
      if (mistake == 1) pool.next(40);
      if (mistake == 2) throw 3;  // NOLINT(hicpp-exception-baseclass)
      return Pick::idle_until(kNever, {"{n}", mistake});
    }
    int mistake = 0;
  };
  const auto error_with = [](int mistake) {
    const SchedulerFactory make = [=](const Gpu&) {
      auto policy = std::make_unique<Mistaken>();
      policy->mistake = mistake;
      return policy;
    };
    const SchedulerFactory checked = [&](const Gpu& gpu) { return std::make_unique<CheckedPolicy>("mine", make, gpu); };
    return error_of([&] { Rig(".kernel k()\nexit", gpu_named("toy")).run({4}, {1}, {.scheduler = checked}); });
  };
  CHECK_CONTAINS(error_with(0).what(), "would never be asked again");
  CHECK_CONTAINS(error_with(1).what(), "scheduler 'mine' threw an exception: pool.next needs a running warp");
  CHECK_CONTAINS(error_with(2).what(), "scheduler 'mine' threw an exception");
  constexpr Parameter kShare = {"share", 0.5, 0, 1, "", false};
  CHECK(kShare.of<double>(Gpu{}) == 0.5);
  CHECK_THROWS_WITH(kShare.of(Gpu{}), "'share' may be a fraction, so read it with of<double>");
}

TEST_CASE("ccws throttles only warps that lose their lines, and then gains hits", "[schedulers]") {
  // Each warp goes round its own eight lines, or reads a new one each time.
  const auto run = [](const std::string& policy, const std::string& line, const std::string& throttle = "8") {
    const std::string source =
        ".kernel k(data: u32*)\n.reg i, v, sum: u32\nmul.u32 i, %tid.x, 64\n.repeat 64, k\n"
        "ld.global.u32 v, data[i + 4 * (" +
        line + ")]\nadd.u32 sum, sum, v\n.end";
    const Gpu gpu = gpu_named("toy", {"sm.scheduler=" + policy, "l1.size=512", "l1.ways=32", "l1.fill_bytes=16",
                                      "memory.latency=200", "schedulers.ccws.throttle=" + throttle});
    return Rig(source, gpu, 1 << 16).run({32});
  };
  const auto hit_rate = [](const LaunchResult& result) { return result.totals.in(CacheKind::l1).hit_rate(); };
  CHECK(hit_rate(run("ccws", "k % 4", "50")) > hit_rate(run("gto", "k % 4")) + 0.3);
  CHECK(run("ccws", "k % 4", "0").counts.cycles == run("gto", "k % 4").counts.cycles);
  CHECK(run("ccws", "k * 200").counts.cycles == run("gto", "k * 200").counts.cycles);
}

TEST_CASE("a scheduler's parameters are checked, and one that has no effect gets a warning", "[schedulers][cli]") {
  const auto run = [](const std::string& flags) { return run_command("run programs/transpose4.asm " + flags); };
  CHECK_CONTAINS(run("--set schedulers.swl.limt=2").err, "has no parameter 'limt'; did you mean 'limit'?");
  CHECK_CONTAINS(run("--set schedulers.swl.limit=0").err, "must be a whole number from 1 to 64, not '0'");
  CHECK_CONTAINS(run("--set schedulers.swl.limit=1.5").err, "must be a whole number");
  CHECK_CONTAINS(run("--set schedulers.swl.limit=few").err, "must be a number, not 'few'");
  CHECK_CONTAINS(run("--set schedulers.mine.limit=1").err, "--plugin FILE adds your own");
  CHECK_CONTAINS(run("--set schedulers.swl=2").err, "is a section");
  CHECK_CONTAINS(run("--set schedulers.swl.limit=2").err, "is for --scheduler swl, and this run is under lrr");
  CHECK_CONTAINS(run("--set sm.active_warps=3").err, "is for --scheduler two-level");
  CHECK_CONTAINS(run("--scheduler ccws").err, "toy has no L1");
  CHECK(run("--scheduler swl --set schedulers.swl.limit=2").err.empty());

  const std::string both = " programs/transpose4.asm --scheduler gto,swl --vary schedulers.swl.";
  CHECK(run_command("compare" + both + "limit=1,2").err.empty());
  CHECK(run_command("sweep" + both + "limt=1,2").status == 2);

  const Scratch scratch;
  const std::string file = scratch.write("g.yaml", "extends: toy\nschedulers:\n  swl: {limit: 1}\n");
  CHECK(run("--gpu " + file).err.empty());
  CHECK(run("--scheduler swl --json - --gpu " + file).out != run("--scheduler swl --json - --gpu toy").out);
  CHECK_CONTAINS(run_command("gpus toy --diff " + file).out, "schedulers.swl.limit");
}

}  // namespace
}  // namespace halfwarp::testing
