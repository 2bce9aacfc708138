#include <fmt/core.h>

#include <filesystem>
#include <set>

#include "emulator/launch/checked_run.hpp"
#include "emulator/observe/check/checker.hpp"
#include "emulator/support/text.hpp"
#include "emulator/toolchain/clang.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/recorded_launch.hpp"
#include "tests/support/testing.hpp"

namespace halfwarp::testing {
namespace {

Json checked(const std::string& words) { return Json::parse(run_command("run --check --json - " + words).out); }

std::string kinds_in(const Json& report) {
  std::set<std::string> kinds;
  for (const Json& defect : report["defects"]) kinds.insert(defect["kind"].get<std::string>());
  return join({kinds.begin(), kinds.end()});
}

TEST_CASE("each bug is found as what it is, and its twin is clean", "[check]") {
  const std::vector<std::string> lines = SourceFile::read("tests/data/bugs.cu").lines;
  unsigned bugs = 0;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    if (!lines[i].starts_with("KERNEL(")) continue;
    ++bugs;
    const std::string name = lines[i].substr(7, lines[i].find(')') - 7);
    const std::string wanted = lines[i - 1].substr(3);
    // The optimiser removes a use of an unset variable before anything can see it.
    const bool is_hidden = name == "set_on_one_side_only";
    const std::string flags = fmt::format(
        "tests/data/bugs.cu --gpu {} --grid 2 --block 64 --arg zeros:i32:128 --arg iota:i32:128 "
        "--arg empty:i32:128 --max-cycles 2e5 -O{} --kernel {}",
        name == "lock_inside_a_warp" ? "gtx1080" : "hopper", is_hidden ? 0 : 2,
        name);  // that is a bug only in lockstep
    CAPTURE(name);
    const Json twin = checked(flags + "_fixed");
    CHECK(twin["status"] == "ok");
    CHECK(kinds_in(twin).empty());

    const Json bug = checked(flags);
    if (const std::size_t colon = wanted.find(": "); colon != std::string::npos) {
      // These need no flag.
      for (const Json& report : {bug, Json::parse(run_command("run --json - " + flags).out)}) {
        CHECK(report["status"] == wanted.substr(0, colon));
        CHECK_CONTAINS(report.value("error", ""), wanted.substr(colon + 2));
        CHECK_CONTAINS(report.value("error", ""), "bugs.cu:");
      }
    } else {
      CHECK_CONTAINS(kinds_in(bug), wanted);
      const std::set<std::string> warnings = {"lockstep", "exit_before_barrier", "same_value", "atomic_seed",
                                              "volatile_race"};
      CHECK(bug["status"] == (warnings.contains(wanted) ? "ok" : "check"));
    }
  }
  CHECK(bugs >= 35);
}

TEST_CASE("a race is one defect, with both lines, both threads and a count, on every chip", "[check]") {
  for (const char* gpu : {"gt200", "hopper --scheduler lrr", "toy"}) {
    const Json report = checked(std::string("tests/data/race.asm --gpu ") + gpu);
    REQUIRE(report["defects"].size() == 1);
    const Json& race = report["defects"][0];
    CHECK(race["count"] == 64);
    CHECK(race["places"][0]["line"] == 15);
    CHECK(race["places"][1]["line"] == 10);
    CHECK(race["places"][0]["thread"][0].get<int>() + race["places"][1]["thread"][0].get<int>() == 63);
  }
  CHECK(run_command("run tests/data/race.asm --check").status == 1);
  CHECK(run_command("explain tests/data/race.asm --check").status == 1);
  const Json cured = checked("tests/data/race.asm -D BARRIER=1");
  CHECK(cured["status"] == "ok");
  CHECK(cured["cycles"] == Json::parse(run_command("run --json - tests/data/race.asm -D BARRIER=1").out)["cycles"]);
}

std::string kinds_for(const std::string& body, unsigned threads = 64) {
  const Scratch scratch;
  return kinds_in(
      checked(scratch.write("k.asm", ".kernel k(out: u32*)\n.shared tile: u32[64]\n.reg a, b: u32, p: pred\n" + body) +
              fmt::format(" --gpu fermi --block {} --arg zeros:u32:128", threads)));
}

TEST_CASE("an unwritten register is a defect where it comes to matter", "[check]") {
  CHECK(kinds_for("add.u32 a, a, 1\nst.global.u32 out[%tid.x], a") == "uninitialised_register");
  CHECK(kinds_for("ld.global.u32 b, out[a]") == "uninitialised_register");
  CHECK(kinds_for("@p exit") == "uninitialised_register");
  CHECK(kinds_for("setp.lt.u32 p, %tid.x, 5\n@p mov.u32 a, 1\nst.global.u32 out[%tid.x], a") ==
        "uninitialised_register");
  CHECK(
      kinds_for("setp.lt.u32 p, %tid.x, 5\n@p mov.u32 a, 1\nadd.u32 b, a, 1\n@p st.global.u32 out[%tid.x], b").empty());
}

TEST_CASE("a named barrier orders only the warps that meet at it", "[check]") {
  const auto handed_to = [](unsigned reader) {
    return kinds_for(fmt::format("setp.eq.u32 p, %warpid, 0\n@p st.shared.u32 tile[%tid.x], 1\n@p bar.arrive 1, 64\n"
                                 "setp.eq.u32 p, %warpid, 1\n@p bar 1, 64\n"
                                 "setp.eq.u32 p, %warpid, {}\n@p ld.shared.u32 a, tile[%laneid]",
                                 reader),
                     96);
  };
  CHECK(handed_to(1).empty());
  CHECK(handed_to(2) == "shared_race");
}

TEST_CASE("the optimiser moves no access across a barrier, and keeps an endless loop", "[check]") {
  const Scratch scratch;
  const std::string flags = " --gpu hopper --block 64 --arg out=zeros:i32:64 --arg ones:i32:1 --expect out=ones:i32:64";
  for (const char* barrier : {"__syncthreads()", "__syncthreads_or(1)"}) {
    const std::string source = fmt::format(
        "__global__ void k(int* out, const int* in) {{ __shared__ int first;"
        "if (threadIdx.x == 0) first = *in; {}; out[threadIdx.x] = first; }}",
        barrier);
    CHECK(checked(scratch.write("k.cu", source) + flags)["status"] == "ok");
  }
  CHECK(
      checked(scratch.write("k.cl",
                            "kernel void k(global int* out, global int* in) { local int first; int t = get_local_id(0);"
                            "if (t == 0) first = *in; barrier(CLK_LOCAL_MEM_FENCE); out[t] = first; }") +
              flags)["status"] == "ok");
  CHECK(checked(scratch.write(
                    "k.cu", "__global__ void k(int* out, int* in) { for (unsigned i = *in; i >= 0; --i) *out += i; }") +
                flags + " --max-cycles 9999")["status"] == "timeout");
}

TEST_CASE("OpenCL's local arguments have bounds, and padding is not a defect", "[check]") {
  const Scratch scratch;
  const std::string overrun =
      "kernel void k(local int* a, local int* b) { int t = get_local_id(0); b[t] = 2; a[t + 1] = 1; }";
  CHECK_CONTAINS(run_command("run --block 32 --arg 128 --arg 128 " + scratch.write("k.cl", overrun)).err,
                 "store at a[32]; a has 32 elements");
  const std::string flags = " --block 32 --arg zeros:f32:128";
  CHECK(checked(
            scratch.write(
                "k.cl", "kernel void k(global float3* out) { int t = get_local_id(0); out[t] = (float3)(t, 1, 2); }") +
            flags)["status"] == "ok");
  CHECK(checked(scratch.write(
                    "k.cu",
                    "struct S { char c; int i; }; __global__ void k(S* out) { __shared__ S s[32]; int t = threadIdx.x;"
                    "s[t].c = 1; s[t].i = t; __syncthreads(); out[t] = s[31 - t]; }") +
                flags)["status"] == "ok");
}

TEST_CASE("no example has an error", "[check][programs]") {
  unsigned examples = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator("programs")) {
    if (entry.path().extension() != ".yaml") continue;
    if (LaunchFile::read(entry.path().string()).is_whole_program) continue;  // it is checked as it is graded
    CAPTURE(entry.path().string());
    const CheckReport report = check_kernels({.path = entry.path().string(), .compiler = &kSystemClang}, {});
    CHECK_FALSE(report.fault);
    CHECK(report.failure().value_or(Error(Status::ok, {}, "")).what() == std::string());
    ++examples;
  }
  CHECK(examples > 25);
}

TEST_CASE("no recorded workload has an error", "[check][recorded]") {
  const Gpu hopper = gpu_named("hopper");
  for (Json entry : Json::parse(read_file("tests/data/h100/workloads.json"))["cases"]) {
    entry["grid"][0] = std::min(entry["grid"][0].get<unsigned>(), 4U);
    RecordedLaunch launch(entry, recorded_ptx("workloads", entry), hopper, false);
    Checker checker(hopper, launch.device().memory());
    checker.expect(launch.launch());
    launch.run({.functional = true, .listeners = {&checker}});
    const std::string name = entry["name"];
    CAPTURE(name);
    std::string kinds;
    for (const Defect& defect : checker.defects()) kinds += defect.name();
    const bool has_unrolled_warp = name.starts_with("reduce") && name >= "reduce5";
    CHECK(kinds == (has_unrolled_warp ? "lockstep" : ""));
  }
}

TEST_CASE("a wrong result shows where it is wrong, and who wrote it", "[check]") {
  const Scratch scratch;
  const std::string kernel = scratch.write("k.asm", R"(.kernel k(out: u32*)
    .reg i: u32, p: pred
    mad24.u32 i, %tid.y, 4, %tid.x
    setp.eq.u32 p, %tid.y, 2
    @!p st.global.u32 out[i], 1
    setp.eq.u32 p, i, 6
    @p st.global.u32 out[i], 7)");
  const std::string run = "run " + kernel + " --block 4,4 --arg out=zeros:u32:4x4 --expect out=";
  const Output output = run_command(run + "ones:u32:4x4");
  CHECK_CONTAINS(output.out, "  ....\n  ..#.\n  ####\n  ....\n");
  CHECK_CONTAINS(output.err, "out[1][2] is 7, expected 1\n  thread (2,1,0) of block (0,0,0) of k wrote it last, at " +
                                 kernel + ":7");
  const Json check = Json::parse(run_command(run + "ones:u32:4x4 --json -").out)["checks"][0];
  CHECK(check["first_wrong"]["index"] == 6);
  CHECK(check["first_wrong"]["writer"]["line"] == 7);
  CHECK_CONTAINS(run_command(run + scratch.write("e.txt", "1 1 1 1 1 1 7 1 5 0 0 0 1 1 1 1")).err,
                 "no thread wrote it");
}

TEST_CASE("lanes may store one value at once, but not two", "[check]") {
  for (const std::string store : {"st.shared.u32 tile[0], ", "st.global.u32 out[0], "}) {
    CHECK(kinds_for(store + "5", 32) == "same_value");
    CHECK_CONTAINS(kinds_for("shr.u32 a, %tid.x, 4\n" + store + "a", 32), "_race");
  }
  // The last warp's second value races with the first warp's store, although an equal store came between.
  CHECK_CONTAINS(kinds_for("setp.eq.u32 p, %laneid, 0\n@p st.global.u32 out[0], 1\n"
                           "setp.eq.u32 p, %tid.x, 32\n@p st.global.u32 out[0], 2"),
                 "global_race");
}

TEST_CASE("buffers that lie 4 GB apart do not race", "[check]") {
  const Scratch scratch;
  const std::string kernel = scratch.write("k.asm",
                                           ".kernel k(a: u32*, b: u32*)\nst.global.u32 a[%tid.x], 1\n.reg i: u32\n"
                                           "xor.b32 i, %tid.x, 32\nst.global.u32 b[i], 2");
  CHECK(checked(kernel + " --gpu hopper --block 64 --arg zeros:u32:1073741824 --arg zeros:u32:64")["defects"].empty());
}

TEST_CASE("a release in PTX orders what came before it", "[check]") {
  const Scratch scratch;
  const auto kinds_with = [&](const std::string& ordering) {
    const std::string ptx =
        ".version 7.0\n.target sm_70\n.address_size 64\n.entry k(.param .u64 out) {\n.reg .pred %p;\n.reg .b32 %r;\n"
        ".reg .b64 %a;\nld.param.u64 %a, [out];\nmov.u32 %r, %ctaid.x;\nsetp.ne.u32 %p, %r, 0;\n@%p bra wait;\n"
        "st.global.u32 [%a + 4], 7;\nst." +
        ordering +
        ".gpu.global.u32 [%a], 1;\nret;\n"
        "wait:\nld.acquire.gpu.global.u32 %r, [%a];\nsetp.eq.u32 %p, %r, 0;\n@%p bra wait;\n"
        "ld.global.u32 %r, [%a + 4];\nst.global.u32 [%a + 8], %r;\nret;\n}";
    return kinds_in(checked(scratch.write("k.ptx", ptx) + " --gpu hopper --grid 2 --block 1 --arg zeros:u32:4"));
  };
  CHECK(kinds_with("release").empty());
  CHECK(kinds_with("relaxed") == "global_race");
}

}  // namespace
}  // namespace halfwarp::testing
