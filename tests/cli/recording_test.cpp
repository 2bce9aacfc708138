// `--trace`, and the flags that it shares with `--html`. tests/page drives the page itself.
#include <map>
#include <nlohmann/json.hpp>

#include "tests/support/harness.hpp"
#include "tests/support/testing.hpp"

namespace halfwarp::testing {
namespace {

using Json = nlohmann::json;

struct Traced {
  Output output;
  Json report;
  Json events;
  Json recordings;
};

Traced trace(const std::string& line) {
  const Scratch scratch;
  const std::string path = scratch.write("trace.json", "");
  const Output output = run_command(line + " --json - --trace " + path);
  INFO(output.err);
  const Json json = Json::parse(read_file(path));
  return {output, Json::parse(output.out), json["traceEvents"], json["otherData"]["recordings"]};
}

std::size_t count_of(const Traced& traced, const char* key, const char* value) {
  std::size_t found = 0;
  for (const Json& event : traced.events) found += event.value(key, "") == value ? 1 : 0;
  return found;
}

TEST_CASE("a trace's slices never overlap, and add up to the run's warp cycles", "[long][recording]") {
  for (const std::string line : {"run programs/transpose4.asm", "explain programs/shared_stride8.yaml",
                                 "run programs/transpose_tiled.asm -D N=64 --gpu fermi --set clusters=1 "
                                 "--set sms_per_cluster=1"}) {
    CAPTURE(line);
    const Traced traced = trace(line);
    std::map<std::string, Cycle> cycles;
    std::map<unsigned, Cycle> ends;
    bool overlaps = false;
    for (const Json& event : traced.events) {
      if (event["ph"] != "X") continue;
      Cycle& end = ends[event["tid"]];
      overlaps = overlaps || event["ts"].get<Cycle>() < end;
      end = event["ts"].get<Cycle>() + event["dur"].get<Cycle>();
      cycles[event["cat"]] += event["dur"].get<Cycle>();
    }
    CHECK_FALSE(overlaps);
    for (const auto& state : traced.report["launches"][0]["warp_cycles"].items())
      CHECK(cycles[state.key()] == state.value().get<Cycle>());
    CHECK(traced.output.err.empty());
    CHECK(traced.output.out == run_command(line + " --json -").out);  // watching changes nothing
  }
}

TEST_CASE("a wait in a trace names its register and the instruction that writes it", "[recording]") {
  std::vector<std::string> waits;
  const Traced traced = trace("run programs/transpose4.asm");
  for (const Json& event : traced.events) {
    if (event["name"] == "global")
      waits.push_back(event["args"].value("waits_for", "") + ": " + event["args"].value("written_by", ""));
  }
  CHECK(waits == std::vector<std::string>(4, "v: ld.global.f32 v, in[i]"));
}

TEST_CASE("a recording stops at its window or its cap, and says so", "[recording]") {
  const Traced window = trace("run programs/transpose4.asm --cycles 10:20");
  CHECK_CONTAINS(window.output.err, "cycles 10 to 19");
  CHECK_CONTAINS(window.output.err, "cut at the end of its window; --cycles 20:");
  CHECK(count_of(window, "name", "recording cut") == 1);
  CHECK(count_of(trace("run programs/transpose4.asm --cycles 0:52"), "name", "recording cut") == 0);
  CHECK(count_of(trace("run programs/transpose4.asm --cycles 0:51"), "name", "recording cut") == 1);
  CHECK_CONTAINS(trace("run programs/transpose4.asm --cycles 60:").output.err, "No warp of SM 0 was recorded");

  const Traced capped = trace("compare programs/transpose4.asm --scheduler lrr,gto --max-events 60");
  CHECK_CONTAINS(capped.output.err, "cut at its share of --max-events");
  CHECK(count_of(capped, "name", "recording cut") == 2);
  CHECK(count_of(capped, "ph", "X") >= 60);
  CHECK(count_of(capped, "ph", "X") < 60 + 2 * 4);  // each finishes its last cycle, of four warps
}

TEST_CASE("the SM and the launch to record can be chosen", "[recording]") {
  const Traced traced = trace("run programs/cuda/transpose.yaml -D N=64 --launch-index 1 --sm 3");
  for (std::size_t launch = 0; launch < 3; ++launch) CHECK((traced.recordings[launch]["events"] != 0) == (launch == 1));
  CHECK(traced.events.back()["args"]["block"].dump() == "3");
  CHECK(traced.output.err.empty());
}

TEST_CASE("a fault is traced up to its end, and reported as without a trace", "[recording]") {
  const std::string line = "run programs/transpose4.asm --block 4,5";
  const Traced traced = trace(line);
  CHECK(traced.output.status == 1);
  CHECK(traced.output.out == run_command(line + " --json -").out);
  CHECK(count_of(traced, "cat", "issued") > 0);
  CHECK(count_of(traced, "name", "fault") == 1);

  const Traced checked = trace(line + " --check");
  CHECK(checked.output.out == run_command(line + " --check --json -").out);
  CHECK(count_of(checked, "name", "fault") == 1);
}

TEST_CASE("a recording follows a fault to its SM and its last cycles, unless the user chose others", "[recording]") {
  const Scratch scratch;
  const std::string kernel = scratch.write("late.asm", R"(.kernel late(out: u32*)
.reg v: u32
.reg more: pred
again:
  ld.global.u32 v, out[%ctaid.x]
  add.u32 v, v, 1
  st.global.u32 out[%ctaid.x], v
  setp.lt.u32 more, v, 20
  @more bra again
  add.u32 v, %ctaid.x, 1
  mul.u32 v, v, %ctaid.x
  and.u32 v, v, 4
  st.global.u32 out[v], 20
)");
  const std::string line = "run " + kernel + " --gpu fermi --grid 3 --block 1 --arg zeros:u32:3";
  const Traced whole = trace(line + " --html " + scratch.path("page.html"));
  CHECK(whole.output.out == run_command(line + " --json -").out);
  CHECK(whole.recordings[0]["sm"] == 2);
  CHECK(count_of(whole, "cat", "issued") == 20 * 5 + 3);  // it began from the first run's memory

  const Traced capped = trace(line + " --max-events 100");
  CHECK(capped.recordings[0]["from"] > 0);
  CHECK(capped.recordings[0]["to"] == whole.recordings[0]["to"]);
  CHECK(trace(line + " --sm 1").recordings[0]["sm"] == 1);
}

TEST_CASE("wrong recording flags are refused before the run, and no file is touched", "[recording]") {
  const Scratch scratch;
  const std::string old = scratch.write("old.html", "kept");
  const std::string source = scratch.write("kernel.asm", "kept");
  const std::string folder = path_beside(old, "");
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"--html " + source, "will not write over a .asm file"},
      {"--html " + folder, "Is a directory"},
      {"--html " + old + " --trace " + folder + "missing/t.json", "No such file or directory"},
      {"--html " + old + " --trace " + folder + "./old.html", "writes this file too"},
      {"--html " + old + " --sm 1", "SM 1 runs no block"},
      {"--html " + old + " --launch-index 1", "there is no launch 1"},
      {"--html " + old + " --cycles 9:3", "expected FROM:TO"},
      {"--html " + old + " --max-events 0", "from 1 to 2000000"},
      {"--trace " + old + " --functional", "no cycles to trace"},
      {"--cycles 0:9", "needs --html or --trace"}};
  for (const std::string command : {"run", "compare"}) {
    const std::string start = command + " programs/transpose4.asm ";
    for (const auto& [flags, message] : cases) {
      const Output output = run_command(start + flags);
      CHECK(output.status == 2);
      CHECK(output.out.empty());
      CHECK_CONTAINS(output.err, message);
    }
  }
  CHECK(read_file(old) == "kept");
  CHECK(read_file(source) == "kept");
}

}  // namespace
}  // namespace halfwarp::testing
