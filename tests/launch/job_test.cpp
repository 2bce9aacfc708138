#include "emulator/launch/job.hpp"
#include "emulator/launch/compiled_sources.hpp"

#include <fmt/core.h>

#include "emulator/data/data_files.hpp"
#include "emulator/data/npy.hpp"
#include "emulator/gpu/machine/files/presets.hpp"
#include "emulator/gpu/timing/schedulers/registry.hpp"
#include "emulator/support/text.hpp"
#include "emulator/toolchain/clang.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/testing.hpp"

namespace halfwarp::testing {
namespace {

std::string all_bytes(const Job& job) {
  std::string bytes;
  for (const Buffer& buffer : job.device().buffers()) bytes += format_npy(buffer.data);
  return bytes;
}

std::string values_of(const Array& array) {
  std::vector<std::string> values;
  for (std::uint64_t i = 0; i < array.size(); ++i) values.push_back(array.text_at(i));
  return join(values, " ");
}

TEST_CASE("every example is checked, and gives the same output on every preset and scheduler", "[programs]") {
  for (const std::string& program : files_in("programs", ".asm"))
    CHECK(file_exists("programs/" + stem_of(program) + ".yaml"));
  std::vector<std::string> paths = files_in("programs", ".yaml");
  paths.insert(paths.end(),
               {"programs/cuda/transpose.yaml", "programs/cuda/reduction.yaml", "programs/cuda/rotate.yaml",
                "programs/opencl/transpose.yaml", "programs/opencl/edges.yaml"});
  for (const std::string& path : paths) {
    CAPTURE(path);
    const auto sources = std::make_shared<CompiledSources>();
    Job functional({.path = path, .compiler = &kSystemClang, .sources = sources});
    const JobResult checked = functional.run({.functional = true});
    REQUIRE_FALSE(checked.checks.empty());
    CHECK_FALSE(checked.failure());
    const std::string wanted = all_bytes(functional);

    for (const std::string& preset : preset_names()) {
      const bool needs_full_warps = path == "programs/cuda/reduction.yaml";
      if (needs_full_warps && gpu_named(preset).warp_size != 32) continue;
      for (const SchedulerEntry& scheduler : builtin_schedulers()) {
        CAPTURE(preset, scheduler.name);
        Job job({.path = path,
                 .gpu = InputValue::of_scalar(preset, {}),
                 .settings = {{"sm.scheduler", std::string(scheduler.name)}},
                 .compiler = &kSystemClang,
                 .sources = sources});
        const bool lacks_doubles = !job.device().gpu().can_run(TimingClass::double_precision) &&
                                   job.device().buffers().front().data.type() == Type::f64;
        CHECK(error_of([&] { job.run(); }).status() == (lacks_doubles ? Status::fault : Status::ok));
        CHECK((lacks_doubles || all_bytes(job) == wanted));
      }
    }
  }
}

TEST_CASE("the examples for today's GPUs are right, and have no defects", "[programs]") {
  for (const std::string& path : files_in("programs/modern", ".yaml")) {
    CAPTURE(path);
    const Output run = run_command("run " + path + " --check --gpu hopper");
    CHECK(run.status == 0);
    CHECK_CONTAINS(run.out, ": as expected");
    CHECK(run.err.empty());
  }
}

TEST_CASE("every counter is non-zero in some run", "[programs]") {
  Counters seen;
  for (const std::string& path : files_in("programs", ".yaml")) seen += Job({path}).run().totals();
  seen += Rig(R"(.kernel k(out: u32*)
    .shared sum: u32[1]
    .local own: u32[2]
    .constant step: u32[1] = {3}
    .reg v: u32
    ld.const.u32 v, step[0]
    st.local.u32 own[1], v
    ld.local.u32 v, own[1]
    atom.shared.add.u32 v, sum[0], v
    red.global.max.u32 out[0], v)",
              gpu_named("fermi"))
              .run({32})
              .totals;
  seen += Rig(".kernel k()\nnop", gpu_named("hopper")).run({32}).totals;  // only it waits for instructions
  for (const Metric& metric : all_metrics()) {
    CAPTURE(metric.name);
    CHECK(metric.value(seen) != 0);
  }
}

TEST_CASE("the examples show what they say", "[programs]") {
  const auto run = [](const std::string& name) { return Job({"programs/" + name + ".yaml"}).run(); };
  const Cycle free_of_conflicts = run("shared_stride1").cycles();
  for (const char* name : {"shared_stride3", "shared_permutation", "shared_broadcast"})
    CHECK(run(name).cycles() == free_of_conflicts);
  CHECK(run("shared_stride2").totals().shared.loads.passes == 2 * run("shared_stride1").totals().shared.loads.passes);
  CHECK(run("shared_stride8").cycles() > 2 * run("shared_stride2").cycles());
  const auto speed_up = [](const std::string& name, const std::string& flags, const std::string& better) {
    const auto cycles = [](const std::string& words) {
      const std::string json = run_command("run --json - programs/" + words).out;
      return std::stod(json.substr(json.find("\"cycles\": ") + 10));
    };
    return cycles(name + ".yaml " + flags) / cycles(better);
  };
  CHECK(speed_up("l1_thrash", "--scheduler lrr", "l1_thrash.yaml --scheduler gto") > 2);
  CHECK(speed_up("l1_split", "", "l1_split.yaml --set l1.split=prefer_l1") > 2);
  CHECK(speed_up("constant_filter", "-D SKEW=1", "constant_filter.yaml") > 2);
  CHECK(speed_up("transpose_padded", "-D N=512", "transpose_diagonal.yaml") > 1.5);
  CHECK(run("transpose_naive").cycles() > run("transpose_tiled").cycles());
  CHECK(run("transpose_tiled").cycles() > run("transpose_padded").cycles());
  CHECK(run("transpose_padded").totals().in(WarpState::bank_conflict) == 0);
  CHECK(run("sfu_throughput").launches[0].use_of(Unit::sfu) > 0.9);
  CHECK(run("dpu_throughput").launches[0].use_of(Unit::dpu) > 0.9);
}

const char* const kScale = R"(.kernel scale(out, in: f32*, by: f32)
  .reg v: f32
  ld.global.f32 v, in[%tid.x]
  mul.f32 v, v, by
  st.global.f32 out[%tid.x], v
)";

TEST_CASE("a launch file chains launches over buffers written in any form", "[host]") {
  const Scratch scratch;
  scratch.write("scale.asm", kScale);
  scratch.write("in.csv", "1,2\r\n3,4\r\n");
  Job job({scratch.write("chain.yaml", R"(format: 1
program: scale.asm
gpu: toy
scheduler: gto
set: {sm: {sps: 2}, shared.banks: 5}
constants: {nx: 2, SIZE: nx * nx}
buffers:
  a: in.csv
  b: zeros:f32:nxxnx
  c: [0, 0, 0, 1/2.0]
  d: {type: i8, values: [[-1], [2]]}
  e: {type: u16, shape: [nx, 3], formula: "10 * row + col + d[1]"}
  f: ones:u64:0x2
launches:
  - {block: SIZE, args: [b, a, 2]}
  - {kernel: scale, block: 3, args: {in: b, out: c, by: -nx}}
expect:
  b: [[2, 4], [6, 8]]
  c: {values: [-4.01, -8, -12, 0.5], tolerance: 0.01}
)")});
  const JobResult result = job.run();
  CHECK_FALSE(result.failure());
  CHECK(result.launches.size() == 2);
  CHECK(fmt::format("{} {} {}", result.gpu.sm.scheduler, result.gpu.sm.sps, result.gpu.shared.banks) == "gto 2 5");
  CHECK(job.device().buffer("b").data.shape() == Shape{2, 2});
  CHECK(values_of(job.device().buffer("c").data) == "-4 -8 -12 0.5");
  CHECK(values_of(job.device().buffer("e").data) == "2 3 4 12 13 14");
  CHECK(values_of(job.device().buffer("f").data) == "1 1");
}

TEST_CASE("a wrong launch file names the place and the cause", "[host]") {
  const Scratch scratch;
  scratch.write("scale.asm", kScale);
  const std::string good = "buffers: {in: 'iota:f32:4', out: 'zeros:f32:4'}\nlaunches: [{block: 4, args: {by: 1}}]\n";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"launch: []", "l.yaml:2:1: unknown key 'launch'; did you mean 'launches'?"},
      {"launches: [{blocks: 4}]", "did you mean 'block'?"},
      {"launches: [{grid: 4}]", "the launch of scale has no size"},
      {"launches: [{block: 4}]", "parameter 'out' of scale has no value"},
      {"launches: [{block: 0}]", "l.yaml:2:20: a size must be from 1"},
      {"launches: [{block: 1x2x3x4}]", "at most three dimensions"},
      {"launches: [{block: 4, kernel: scal}]", "did you mean 'scale'?"},
      {"launches: [{block: 4, args: {bye: 1}}]", "scale has no parameter 'bye'; did you mean 'by'?"},
      {"launches: [{block: 4, args: [a, b, 1, 2]}]", "too many arguments for scale(out, in, by)"},
      {"buffers:\n  in: zero:f32:4", "l.yaml:3:7: unknown fill 'zero'; did you mean 'zeros'?"},
      {"buffers:\n  in: zeros:float:4", "unknown type 'float'"},
      {"buffers:\n  in: zeros:f32:4xM", "l.yaml:3:19: unknown constant 'M'"},
      {"buffers:\n  in: iota:f32:100000x100000", "bytes of global memory"},
      {"buffers:\n  in: missing.npy", "l.yaml:3:7: cannot read"},
      {"buffers:\n  in: [[1, 2], [3]]", "expected a list of 2 values"},
      {"buffers:\n  x: [1]", "'x' needs a type"},
      {"buffers:\n  x: {type: u8, values: [-1]}", "-1 does not fit u8"},
      {good + "print: [ou]", "unknown buffer 'ou'; did you mean 'out'?"},
      {good + "expect: {out: [1, 2]}", "out has 4 elements, but 2 are expected here"},
      {good + "expect: {out: {formula: 'in[i + 1]'}}", "an index of in must be from 0 to 3, not 4"}};
  for (const auto& entry : cases) {
    CHECK_CONTAINS(error_of([&] { Job({scratch.write("l.yaml", "program: scale.asm\n" + entry.first)}); }).what(),
                   entry.second);
  }
}

TEST_CASE("random fills are fixed, and differ between buffers", "[host]") {
  const Job job({"programs/vector_add.yaml"});
  const Array& a = job.device().buffer("a").data;
  CHECK(a.text_at(0) == "0.71354747");
  CHECK(a.bits(0) != job.device().buffer("b").data.bits(0));
}

TEST_CASE("arrays survive a trip through each kind of file", "[host]") {
  const Scratch scratch;
  for (const Type type : kDataTypes.members()) {
    Array array(type, {2, 3});
    for (std::uint64_t i = 0; i < 6; ++i) array.set_bits(i, 0x9E3779B97F4A7C15 * (i + 1) >> 1U << (i % 2));
    for (const char* name : {"a.npy", "a.txt", "a.csv"}) {
      write_array(scratch.path(name), array);
      const Array back = read_array(scratch.path(name), type);
      CHECK(back.shape() == array.shape());
      CHECK(values_of(back) == values_of(array));
      if (is_in_numpy(type)) CHECK(format_npy(back) == format_npy(array));  // the others lose a NaN's payload
    }
  }
}

TEST_CASE("NumPy's other layouts are read, and damage is refused", "[host]") {
  const auto file = [](const std::string& header, const std::string& data) {
    return std::string("\x93NUMPY\x02\0", 8) + static_cast<char>(header.size()) + std::string(3, '\0') + header + data;
  };
  const std::string six("\0\1\0\2\0\3\0\4\0\5\0\6", 12);
  CHECK(values_of(parse_npy(file("{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3), }", six), "")) ==
        "1 3 5 2 4 6");
  CHECK_CONTAINS(error_of([&] { parse_npy(file("{'descr': '<c8', 'shape': (6,)}", six), "x"); }).what(),
                 "cannot use NumPy type '<c8'");
  CHECK_CONTAINS(error_of([&] { parse_npy(file("{'descr': '<f4', 'shape': (6,)}", six), "x"); }).what(),
                 "promises 24 bytes of data, but 12 follow");
  CHECK_CONTAINS(error_of([] { parse_npy("1 2 3 4 5 6 7 8", "x"); }).what(), "not a .npy file");
}

TEST_CASE("ambiguous text data is refused, not guessed", "[host]") {
  const Scratch scratch;
  const auto problem = [&](const std::string& text) {
    return std::string(error_of([&] { read_array(scratch.write("d.csv", text), Type::i32); }).what());
  };
  CHECK_CONTAINS(problem("1,500;2,500"), "d.csv:1:1: '1,500' may be 1500 or 1.500");
  CHECK_CONTAINS(problem("1,,3"), "d.csv:1:3: this cell is empty");
  CHECK_CONTAINS(problem("a,b,c\n1,2,\n3,4,"), "d.csv:2: this row has 2 values, but the header above it has 3 names");
  CHECK_CONTAINS(problem("1\n#DIV/0!\n3"), "d.csv:2:1: '#DIV/0!' is not a number");
  CHECK_CONTAINS(problem("1 2\n3"), "d.csv:2: this row has 1 value, but the first has 2");
  CHECK_CONTAINS(problem("1 2.5"), "2.5 does not fit i32");
}

}  // namespace
}  // namespace halfwarp::testing
