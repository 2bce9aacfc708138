// CUDA and OpenCL sources, through the system's clang.
#include <cstdlib>
#include <filesystem>

#include "emulator/support/text.hpp"
#include "emulator/toolchain/clang.hpp"
#include "emulator/toolchain/clang_versions.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/testing.hpp"

namespace halfwarp::testing {
namespace {

/// The printed values of `out`, or the error.
std::string printed(const std::string& line) {
  const Output output = run_command(line + " --print out");
  const std::size_t row = output.out.rfind("[0]");
  return row == std::string::npos ? output.err : std::string(trim(output.out.substr(row + 3)));
}

TEST_CASE("C++ kernels give the right results at any level, with and without the passes", "[clang]") {
  for (const std::string level : {"-O0", "-O2", "-O2 --no-passes"}) {
    CAPTURE(level);
    const std::string run = "run tests/data/language.cu --block 4 " + level + " --kernel ";
    const std::string out = " --arg out=zeros:i32:4";
    CHECK(printed(run + "recursion" + out) == "13010 21119 34238 55377");
    CHECK(printed(run + "pointers" + out) == "2 -1 10 -5");
    CHECK(printed(run + "structure --arg {i8:-1,f32:1,f32:1.5,f32:2,f32:4,out=zeros:i32:4}") == "1 2 3 7");
    CHECK(printed(run + "variables --symbol taps=iota:f32:4" + out) == "97 100 103 106");
    CHECK(printed(run + "variables --symbol taps=ones:f32:2 --symbol scale=-7" + out) == "90 91 99 100");
    CHECK(printed(run + "'scaled<int,3>' --arg by=1" + out) == "0 3 6 9");
    CHECK(printed(run + "'demo::scaled<int, 5>' --arg by=-2" + out) == "0 -10 -20 -30");
    CHECK(printed(run + "maths" + out) == "2184 7232 20187 54124");
    CHECK_CONTAINS(printed(run + "too_deep" + out), "stack overflow");
    CHECK_CONTAINS(printed(run + "scaled" + out), "several kernels could be meant");

    CHECK_CONTAINS(run_command(run + "talks --arg limit=4" + out).out,
                   "[ 0|ab  | 0.00|10000000000|a%][ 1|cd  | 0.33|10000000000|b%]");
    const Output failed = run_command(run + "talks --arg limit=3" + out);
    CHECK(failed.status == 1);
    for (const char* part : {"language.cu:82: assertion 'threadIdx.x < limit' failed", "lane 3", "[ 3|cd  | 1.00|"})
      CHECK_CONTAINS(failed.err, part);
  }
}

TEST_CASE("the report points at lines of the source", "[clang]") {
  const Output output = run_command("run programs/cuda/transpose.cu --kernel transpose_tiled");
  CHECK_CONTAINS(output.out, "transpose.cu:27");
  CHECK_CONTAINS(output.out, "16.0x passes");
  CHECK_CONTAINS(output.out, "tiled: as expected");
  CHECK_CONTAINS(run_command("disasm programs/cuda/transpose.cu --kernel transpose_naive").out,
                 "; transpose.cu:12  out[col * n + row + k]");
  CHECK_CONTAINS(run_command("run programs/cuda/transpose.cu --kernel transpose_naive --arg n=417").err,
                 "transpose.cu:12: out-of-range");
}

TEST_CASE("OpenCL takes global and local sizes, and __local and __constant arguments", "[clang]") {
  const Scratch scratch;
  const std::string run = "run --arg out=zeros:i32:6 --arg " + std::string("i32:") + scratch.write("add.txt", "10 20") +
                          " --arg 12 --arg zeros:i32:3 " + scratch.write("k.cl", R"(
    kernel void flip(global int* out, constant int* add, local int* a, local int* b) {
      a[get_local_id(0)] = get_global_id(0);
      b[get_local_id(0)] = add[get_group_id(0)];
      barrier(CLK_LOCAL_MEM_FENCE);
      out[get_global_id(0)] = a[get_local_size(0) - 1 - get_local_id(0)] + b[0];
    })");
  CHECK(printed(run + " --global 6 --local 3") == "12 11 10 25 24 23");
  CHECK_CONTAINS(printed(run + " --global 6 --local 4"), "the global size 6 is not a multiple of the local size 4");
}

TEST_CASE("OpenCL kernels can call the maths library and their own inline functions", "[clang]") {
  const Scratch scratch;
  const std::string source = scratch.write("k.cl",
                                           "inline float f(float x) { return exp2(x) + pow(x, 2); }\nkernel void "
                                           "k(global float* out) { out[3] = f(out[3]); }");
  for (const char* level : {" -O0", " -O2"})
    CHECK(printed("run --global 1 --arg iota:f32:4 " + source + level) == "0 1 2 17");
}

TEST_CASE("-D and -I reach clang, and the cache follows the headers", "[clang]") {
  const Scratch scratch;
  const Scratch headers;
  const std::string source =
      scratch.write("my kernel.cu", "#include <value.h>\n__global__ void k(TYPE* out) { *out = VALUE + EXTRA; }");
  const std::string run =
      "run '" + source + "' --block 1 --arg zeros:i32:1 -D 'TYPE=unsigned int' -I " + headers.path("") + " -D EXTRA=";
  headers.write("value.h", "#define VALUE 10");
  CHECK(printed(run + "1") == "11");
  CHECK(printed(run + "2") == "12");
  headers.write("value.h", "#define VALUE 20");
  CHECK(printed(run + "1") == "21");
}

TEST_CASE("clang's errors reach the user, and a missing clang says what to install", "[clang]") {
  const Scratch scratch;
  const std::string run = "run --block 1 " + scratch.write("k.cu", "__global__ void k() { oops = 1; }");
  const Output output = run_command(run);
  CHECK(output.status == 2);
  CHECK_CONTAINS(output.err, "\n" + scratch.path("k.cu") + ":1:23: error: use of undeclared identifier 'oops'\n");

  const std::string search_path = std::getenv("PATH");
  setenv("PATH", scratch.path("").c_str(), 1);
  CHECK_CONTAINS(run_command(run).err, "apt-get install clang");
  CHECK(run_command("disasm tests/data/workloads/matmul.ptx").status == 0);
  setenv("PATH", search_path.c_str(), 1);
}

TEST_CASE("a clang that is too old is passed over, or named", "[clang]") {
  const Scratch scratch;
  const auto add = [&](const std::string& name, const std::string& version) {
    std::filesystem::permissions(scratch.write(name, "#!/bin/sh\necho Some clang version " + version + "\n"),
                                 std::filesystem::perms::owner_all);
  };
  const WithVariable path("PATH", scratch.path(""));
  add("clang", "13.0.1");
  CHECK_CONTAINS(run_command("run --block 1 " + scratch.write("k.cu", "__global__ void k() {}")).err,
                 "version 14 or later, not Some clang version 13.0.1: install it (");
  add("clang-23", "23.1.0");
  CHECK_CONTAINS(compiler_version(), "23.1.0");
  add("clang-14", "14.0.0");
  CHECK_CONTAINS(compiler_version(), "14.0.0");
}

TEST_CASE("the command that installs clang is the system's own", "[clang]") {
  using clang_driver::command_for_clang;
  CHECK(command_for_clang("ID=ubuntu\nID_LIKE=debian\nUBUNTU_CODENAME=jammy\n") == "apt-get install clang");
  CHECK(command_for_clang("VERSION_CODENAME=bullseye\nID=debian\n") == "apt-get install clang-16");
  CHECK(command_for_clang("ID=\"rocky\"\nID_LIKE=\"rhel centos fedora\"\n") == "dnf install clang");
}

TEST_CASE("a .cuh file is CUDA", "[clang]") {
  const Scratch scratch;
  const std::string text = "#pragma once\n__global__ void k(int* out) { *out = 7; }";
  const Output output = run_command("run --block 1 --arg zeros:i32:1 --print out " + scratch.write("k.cuh", text));
  CHECK_CONTAINS(output.out, "[0] 7");
  CHECK(output.err.empty());
  CHECK_CONTAINS(run_command("run --block 1 " + scratch.write("k.hpp", text)).err, "must end in .cu or .cuh");
}

}  // namespace
}  // namespace halfwarp::testing
