// Sources that the system's clang compiles only as far as IR, against the card and against clang's own PTX.
#include <fmt/core.h>

#include <cmath>

#include "emulator/support/files.hpp"
#include "emulator/support/installation.hpp"
#include "emulator/support/text.hpp"
#include "emulator/toolchain/ir/ir_steps.hpp"
#include "emulator/toolchain/ir_route.hpp"
#include "emulator/toolchain/rewrites/rewrites.hpp"
#include "isa/ptx/architecture.hpp"
#include "tests/differential/line_of_results.hpp"
#include "tests/llvm/ir_kernels.hpp"
#include "tests/support/recorded_launch.hpp"

namespace halfwarp::testing {
namespace {

std::string ir_from_clang(const std::string& path, const std::string& level = "-O2") {
  using namespace clang_driver;
  const bool is_opencl = extension_of(path) == ".cl";
  const Words common = Words{require_clang(path), level} +
                       split(
                           "--cuda-path=/nonexistent -Xclang -target-feature -Xclang +ptx63 -S -emit-llvm "
                           "-fno-discard-value-names -fno-strict-aliasing -fno-strict-float-cast-overflow",
                           ' ');
  const Words target = {"-march=sm_70", "-target", is_opencl ? "nvptx64-nvidia-nvcl" : "nvptx64-nvidia-cuda"};
  const Words language =
      is_opencl ? target + split("-x cl -cl-std=CL1.2 -cl-no-stdinc -fgnu89-inline -include opencl.h", ' ') +
                      Words{"-I", path_of(OwnFile::cuda_headers)}
                : cuda_flags() + Words{"--cuda-device-only", architecture::flag_for(90)};
  Compilation compilation(path);
  return with_native_casts(
      optimised_ir(compilation, {common + language + Words{"-gline-tables-only", "-Xclang", "-disable-llvm-passes"},
                                 common + target + Words{"-w", "-x", "ir"}})
          .ir);
}

Program program_through_ir(const std::string& path) {
  return lower(read_ir_route(path, {}, {{path}, {ir_from_clang(path), "", ""}}), path);
}

TEST_CASE("each workload gives the card's output through IR, in about the cycles of clang's PTX", "[llvm][recorded]") {
  const Json cases = Json::parse(read_file("tests/data/h100/workloads.json"))["cases"];
  REQUIRE(cases.size() == 40);
  const Gpu hopper = gpu_named("hopper");
  std::map<std::string, std::pair<Program, Program>> programs;
  double differences = 0;
  for (const Json& entry : cases) {
    const std::string source = entry["source"];
    if (!programs.contains(source))
      programs[source] = {program_through_ir("tests/data/workloads/" + source), recorded_source("workloads", entry)};
    RecordedLaunch own(entry, programs[source].first, hopper);
    RecordedLaunch native(entry, programs[source].second, hopper);
    differences += std::abs(ratio(own.run().counts.cycles, native.run().counts.cycles) - 1);
    CAPTURE(entry["name"].dump());
    CHECK(own.wrong_outputs(entry).empty());
  }
  CHECK(differences / 40 < 0.1);
}

TEST_CASE("random kernels give the card's answers through IR", "[llvm][recorded]") {
  const Scratch scratch;
  const Program program = program_through_ir(scratch.write("random.cu", random_cuda_program(25)));
  const std::vector<std::string> on_card = split(read_file("tests/data/random/25.txt"), '\n');
  for (unsigned i = 0; i < kRandomKernels; ++i)
    CHECK(line_of_results(program, fmt::format("k{}", i), gpu_named("hopper")) == on_card.at(i));
}

/// What the command prints of the kernel's own doing.
std::string outcome_of(const std::string& command) {
  const Output output = run_command(command + " --functional --print out");
  CAPTURE(command, output.err);
  REQUIRE(output.status == 0);
  return output.out.substr(output.out.rfind("[0]"));
}

TEST_CASE("the features of C++ give the same results from a .ll file as from their source", "[llvm][clang]") {
  const Scratch scratch;
  const std::string source = "tests/data/language.cu";
  for (const std::string level : {"-O0", "-O2"}) {
    const std::string ir = scratch.write("language.ll", ir_from_clang(source, level));
    const std::string out = " --arg out=zeros:i32:4";
    for (const std::string& kernel :
         {"recursion" + out, "pointers" + out, "maths" + out, "'scaled<int,3>' --arg by=1" + out,
          "variables --symbol taps=ones:f32:2 --symbol scale=-7" + out,
          std::string("structure --arg {i8:-1,f32:1,f32:1.5,f32:2,f32:4,out=zeros:i32:4}")}) {
      CHECK(outcome_of(fmt::format("run {} --block 4 --kernel {}", ir, kernel)) ==
            outcome_of(fmt::format("run {} --block 4 --kernel {}", source, kernel)));
    }
    const Output failed = run_command(fmt::format("run {} --block 4 --kernel talks --arg limit=3{}", ir, out));
    CHECK_CONTAINS(failed.err, "language.cu:82: assertion 'threadIdx.x < limit' failed");
    CHECK_CONTAINS(failed.err, "[ 3|cd  | 1.00|");
  }
}

TEST_CASE("textures are fetched from a .ll file as from their source", "[llvm][clang]") {
  const Scratch scratch;
  const std::string ir = scratch.write("textures.ll", ir_from_clang("tests/data/textures.cu"));
  const std::string launch = scratch.write("launch.yaml", R"(
buffers: {floats: 'iota:f32:2x4', flat: 'iota:u8:8', out: 'zeros:f32:4'}
textures: {plane: {buffer: floats, filter: linear}, pairs: {buffer: flat, channels: 2}})");
  CHECK_CONTAINS(outcome_of("run " + ir + " --block 4 --kernel references --launch " + launch), "3 5.5 8.5 11.5");
}

TEST_CASE("a .ll file takes its source's launch file, and its report points at the source", "[llvm][clang]") {
  const Scratch scratch;
  for (const std::string name : {"cuda/transpose.cu", "opencl/transpose.cl"}) {
    const std::string source = "programs/" + name;
    const Output run = run_command(fmt::format("run {} --launch {}", scratch.write("k.ll", ir_from_clang(source)),
                                               path_beside(source, "transpose.yaml")));
    CAPTURE(run.err);
    CHECK(run.status == 0);
    CHECK_CONTAINS(run.out, "as expected");
    CHECK_CONTAINS(run.out, "transpose" + extension_of(name) + ':');
  }
}

}  // namespace
}  // namespace halfwarp::testing
