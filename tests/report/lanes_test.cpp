// The figure of lanes against time, its stack, and the picks and the active set beside a timeline.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "emulator/observe/timeline.hpp"
#include "emulator/support/text.hpp"
#include "emulator/tools/timeline/lanes_report.hpp"
#include "tests/support/draw.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/random_kernels.hpp"
#include "tests/support/testing.hpp"

namespace halfwarp::testing {
namespace {

TimelineRecord lanes_recorded(const std::string& source, const std::string& preset = "toy") {
  TimelineRecorder recorder({.slots = 1, .cycles = {0, kNever}, .has_lanes = true});
  const Gpu gpu = gpu_named(preset, {"features.shared_operands=true"});
  Rig rig(source, gpu, 1024);
  rig.run({gpu.warp_size}, {1}, {.listeners = {&recorder}});
  return recorder.take();
}

/// The stack as the instruction first issued, as "pc>rejoin:mask" from the top.
std::string stack_at(const std::string& body, unsigned pc) {
  const TimelineRecord record = lanes_recorded(".kernel k()\n.reg p, q: pred\n.reg n: u32\n" + body);
  const std::vector<LaneStep>& steps = record.lane_steps.at(0);
  const auto step = std::ranges::find(steps, pc, &LaneStep::pc);
  REQUIRE(step != steps.end());
  std::vector<std::string> entries;
  for (const auto& entry : record.stacks.at(step->stack).entries) {
    entries.push_back(fmt::format("{}>{}:{:04b}", entries.empty() ? pc : entry.pc, rejoin_text(entry), entry.lanes));
  }
  return join(entries, " ");
}

TEST_CASE("the stack is drawn as textbooks draw it", "[lanes]") {
  const std::string nested = R"(setp.lt.u32 p, %tid.x, 3
    setp.lt.u32 q, %tid.x, 1
    @p bra outer
    bra done
    outer: @q bra inner
    bra joined
    inner: nop
    joined: nop
    done: exit)";
  CHECK(stack_at(nested, 2) == "2>-:1111");
  CHECK(stack_at(nested, 4) == "4>8:0111 3>8:1000 8>-:1111");
  CHECK(stack_at(nested, 6) == "6>7:0001 5>7:0110 7>8:0111 3>8:1000 8>-:1111");
  CHECK(stack_at(nested, 3) == "3>8:1000 8>-:1111");
  CHECK(stack_at(nested, 8) == "8>-:1111");

  // Lane 0 breaks out at once. The others could follow it on a later trip, or leave at the loop's end.
  const std::string breaking = R"(again: setp.eq.u32 p, %tid.x, 0
    @p bra broken
    add.u32 n, n, 1
    setp.lt.u32 q, n, 2
    @q bra again
    bra done
    broken: nop
    done: exit)";
  CHECK(stack_at(breaking, 2) == "2>6?:1110 6>-:1111");
  CHECK(stack_at(breaking, 5) == "5>7:1110 7>-:1111");

  // Lanes that skip an `if` wait at its end, and need no entry of their own.
  CHECK(stack_at("setp.lt.u32 p, %tid.x, 1\n@p bra end\nnop\nend: exit", 2) == "2>3:1110 3>-:1111");
  CHECK(stack_at("setp.lt.u32 p, %tid.x, 1\n@p bra other\nexit\nother: exit", 3) == "3>-:0001 2>-:1110");
  CHECK(stack_at("setp.lt.u32 p, %tid.x, 2\n@p call f\nexit\nf: nop\nret", 3) == "3>2:0011 2>-:1111");
}

TEST_CASE("the stack's top is the running path, and each entry rejoins one below it", "[lanes]") {
  unsigned tried = 0;
  unsigned deadlocked = 0;
  CHECK(holds_always("stacks nest", [&]() -> std::string {
    const std::string source = random_kernel();
    TimelineRecord record;
    const Error error = error_of([&] { record = lanes_recorded(source, draw_from<std::string>({"toy", "hopper"})); });
    ++tried;
    deadlocked += error.status() == Status::deadlock ? 1U : 0U;
    if (error.status() != Status::ok) return error.status() == Status::deadlock ? "" : error.what();
    for (const LaneStep& step : record.lane_steps.at(0)) {
      const auto& entries = record.stacks.at(step.stack).entries;
      if (entries.front().lanes != step.path) return fmt::format("the top at pc {} of\n{}", step.pc, source);
      for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
        const auto below = std::find_if(entry + 1, entries.end(),
                                        [&](const auto& other) { return (other.lanes & entry->lanes) != 0; });
        const bool fits = below == entries.end()
                              ? !entry->rejoins_at
                              : entry->rejoins_at == below->pc && (entry->lanes & ~below->lanes) == 0;
        if (!fits) return fmt::format("an entry at pc {} of\n{}", step.pc, source);
      }
    }
    return {};
  }));
  CHECK(4 * deadlocked < tried);
}

TEST_CASE("timeline gives the lanes, the picks and the active set as text, JSON and SVG", "[lanes][cli]") {
  const Scratch scratch;
  const std::string picture = scratch.path("p.svg");
  const std::string lanes = "timeline programs/lessons/digits.asm --lanes ";
  CHECK_CONTAINS(run_command(lanes + "--svg " + picture).out, "34  .#o.");
  CHECK_CONTAINS(read_file(picture), R"(data-stack="D")");
  const nlohmann::json issue =
      nlohmann::json::parse(run_command(lanes + "--json -").out)["timelines"][0]["warps"][0]["issues"][6];
  CHECK(issue["path"] == nlohmann::json{1, 2});
  CHECK(issue["stack"].dump() ==
        R"([{"lanes":[1,2],"pc":2,"rejoins_at":6},{"lanes":[0,1,2,3],"pc":6,"rejoins_at":null}])");
  CHECK_CONTAINS(run_command(lanes + "--cycles 5:9").err, "none of the chosen warps issues");

  const std::string phases = "timeline programs/lessons/phases.asm --cycles 0:14 --scheduler ";
  const std::string text = run_command(phases + "two-level --picks --svg " + picture).out;
  CHECK_CONTAINS(text, "in the active set\nw0    ***********\nw1    ************\nw2               ***\n");
  CHECK_CONTAINS(text, "next after w1; w2-w7 are outside the active set");
  CHECK_CONTAINS(read_file(picture), R"(data-active="true" data-from="11" data-to="14")");
  CHECK_CONTAINS(read_file(picture), "waits to be selected");
  const nlohmann::json runs = nlohmann::json::parse(run_command(phases + "gto,two-level --json -").out)["timelines"];
  CHECK(runs[0]["picks"][6]["reason"] == "w0 stalled; w1 is the oldest ready");
  CHECK_FALSE(runs[0]["picks"][6].contains("active"));
  CHECK(runs[1]["picks"][11]["active"] == nlohmann::json{1, 2});
}

TEST_CASE("the debugger gives the policy's reason", "[lanes][debug]") {
  const std::string said =
      run_command("debug programs/lessons/phases.asm --scheduler two-level --do 'tick 2' --do 'why 5' --do warps").out;
  CHECK_CONTAINS(said, "It is in slot w5 and is ready, but two-level picked w1: next after w0; w2-w7 are outside");
  CHECK_CONTAINS(said, "; active: w0, w1\n");
}

}  // namespace
}  // namespace halfwarp::testing
