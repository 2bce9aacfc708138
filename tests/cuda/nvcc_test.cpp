// `cc` in nvcc's place: its flags, its dialect, device code in several files, and CMake.
#include "emulator/toolchain/dialect/execution_spaces.hpp"
#include "emulator/toolchain/linking/device_linker.hpp"
#include "emulator/toolchain/program_builder.hpp"
#include "tests/cuda/exec.hpp"

namespace halfwarp::testing {
namespace {

using Strings = std::vector<std::string>;

constexpr const char* kLinkedPrints = "249 3001 4\n11 26\n";

/// Runs a script in a copy of the program whose device code is in several files.
Output in_linked(const Scratch& scratch, const std::string& script) {
  return run_shell("cp -n tests/cuda/programs/linked/* " + scratch.path("") + "; cd " + scratch.path("") +
                   " && export HALFWARP_FLAGS='--report /dev/null' && " + script);
}

TEST_CASE("cc splits lists as nvcc does, and reads files of options", "[nvcc]") {
  const Build lists =
      build_from_nvcc_words({"-Xcompiler", R"(,"-Wl,-rpath,a","-O2 -g",-Wl\,-z\,now)", "-mavx2", "-t4"});
  CHECK(lists.link_flags == Strings{"-Wl,-rpath,a", "-Wl,-z,now"});
  CHECK(lists.host_flags == Strings{"-O2", "-g", "-mavx2"});

  const Scratch scratch;
  const std::string options = scratch.write("options", "-I\"my folder\"\r\n-DTEXT=\\\"a\\\" a.cu");
  const Build read = build_from_nvcc_words({"--options-file", options, "b.cu"});
  CHECK(read.common_flags == Strings{"-Imy folder", "-DTEXT=\"a\""});
  CHECK(read.inputs == Strings{"a.cu", "b.cu"});
  const std::string endless = scratch.write("endless", "-optf " + scratch.path("endless"));
  CHECK_CONTAINS(error_of([&] { build_from_nvcc_words({"-optf=" + endless}); }).what(), "without end");

  CHECK(build_from_nvcc_words({"-pipe", "-forward-unknown-to-host-compiler"}).host_flags == Strings{"-pipe"});
  CHECK_CONTAINS(error_of([] { build_from_nvcc_words({"-pipe"}); }).what(), "no flag '-pipe'");
  CHECK_CONTAINS(error_of([] { build_from_nvcc_words({"-cubin"}); }).what(), "no machine code");
}

TEST_CASE("only declarations of one function share their execution spaces", "[nvcc]") {
  const auto lines_mended_in = [](const std::string& source) {
    const std::string text = "# 1 \"a.cu\"\n" + replace_all(source, "DEVICE", "__attribute__((device))");
    std::vector<unsigned> lines;
    for (const dialect::MissingSpaces& missing : dialect::missing_spaces_in(text)) lines.push_back(missing.line);
    return lines;
  };
  CHECK(lines_mended_in("DEVICE int f(const int, float* p = 0);\nint f(int n, float* q) {}") == std::vector{2U});
  CHECK(lines_mended_in("struct A { friend A operator<(A, A); };\nDEVICE A operator<(A a, A b) {}") == std::vector{1U});
  CHECK(lines_mended_in("struct A { DEVICE ~A(); A(); };\nA::A() {}\nA::~A() {}") == std::vector{3U});
  for (const char* other :
       {"DEVICE int f(unsigned int);\nint f(unsigned n) {}", "DEVICE int f(A);\nint f(B) {}",
        "namespace cpu { int f(); }\nnamespace gpu { DEVICE int f() {} }", "struct A { DEVICE int f(); };\nint f() {}",
        "struct A { DEVICE int f() const; int f(); };\nint A::f() {}"}) {
    CAPTURE(other);
    CHECK(lines_mended_in(other).empty());
  }
}

TEST_CASE("device code is not linked by a guess", "[nvcc]") {
  const auto image = [](const std::string& source, const std::string& ptx) {
    DeviceImage made;
    made.source = source;
    made.compiled.ptx = ptx;
    return made;
  };
  const DeviceImage user = image("user.cu", ".extern .global .align 4 .u32 count;\n");
  const DeviceImage first = image("first.cu", ".visible .global .align 4 .u32 count;\n");
  const DeviceImage second = image("second.cu", ".visible .const .align 4 .u32 count;\n");
  CHECK(linked_with({&first, &second}, 1) == std::vector<std::size_t>{1});
  CHECK(linked_with({&first, &user}, 0) == std::vector<std::size_t>{0, 1});
  CHECK_CONTAINS(error_of([&] {
                   link_device_code({&user, &first, &second});
                 }).what(),
                 "user.cu: its device code uses 'count', which both first.cu and second.cu define");
  CHECK_CONTAINS(error_of([&] { link_device_code({&user, &second}); }).what(), "another kind of memory");
}

TEST_CASE("what nvcc takes and clang refuses runs, and a call of the host faults", "[nvcc][long]") {
  const Executed run = execute("dialect", "");
  CHECK(run.out == "5 50 3 6 0 1 48 77 31 | 1 -6 0 9 8 6\n106 4 -2 0 7 0.1 0 5\n");
  CHECK(run.status == 0);
  const Executed faulted = execute("dialect", "negative");
  CHECK_CONTAINS(faulted.err, place_of("dialect", "host call"));
  CHECK_CONTAINS(faulted.err, "does not call the __host__ function 'complain'");
  CHECK(faulted.status == 1);
}

TEST_CASE("device code links from objects and archives", "[nvcc][long]") {
  const Scratch scratch;
  const Output made = in_linked(scratch,
                                "halfwarp cc -dc -MMD -MP -Xcompiler -fno-tree-loop-distribute-patterns main.cu && "
                                "halfwarp cc -dc parts.cu functions.cu && halfwarp cc -lib parts.o functions.o -o "
                                "libparts.a && halfwarp cc -dlink main.o -L. -lparts -o link.o && "
                                "halfwarp cc main.o link.o -L. -lparts -lcublas -lcudadevrt -run");
  CAPTURE(made.err);
  REQUIRE(made.out == kLinkedPrints);
  CHECK_CONTAINS(made.err, "does not know -fno-tree-loop-distribute-patterns");
  CHECK(read_file(scratch.path("main.d")) == "main.o : main.cu \\\n    parts.cuh\n\nparts.cuh:\n");

  const Output faulted = in_linked(scratch, "halfwarp cc main.o libparts.a -run -run-args past");
  CHECK_CONTAINS(faulted.err, "parts.cu:13: out-of-range");
  CHECK_CONTAINS(faulted.err, "in launch 1 at main.cu:24");
  CHECK(faulted.status == 1);
  CHECK_CONTAINS(in_linked(scratch, "halfwarp cc main.o parts.o").err, "`__device__ int squared<int>(int)'");
  CHECK_CONTAINS(in_linked(scratch, "halfwarp cc main.o parts.o parts.o functions.o").err,
                 "multiple definition of `__device__ calls'");

  const Output shared =
      in_linked(scratch, "halfwarp cc -shared main.o libparts.a -o all.so && halfwarp cc ./all.so -o from_shared -run");
  CHECK(shared.out == kLinkedPrints);

  const Output captured = in_linked(scratch, "halfwarp exec a.out --capture all >/dev/null && halfwarp run all/0001*");
  CHECK(captured.out.starts_with("249 3001 4\n"));
  CHECK_CONTAINS(captured.out, "parts.cu:12");

  const Output table = in_linked(scratch, "halfwarp exec a.out --gpu t4,hopper --json -");
  const Json runs = Json::parse(table.out).at("runs");
  REQUIRE(runs.size() == 2);
  CHECK(runs[0].at("values") != runs[1].at("values"));
  CHECK(times_in(table.err, kLinkedPrints) == 2);
}

TEST_CASE("exec links device code with no flag", "[nvcc][long]") {
  const Scratch scratch;
  CHECK(in_linked(scratch, "halfwarp exec main.cu parts.cu functions.cu").out == kLinkedPrints);
}

TEST_CASE("CMake takes the toolkit's folder for NVIDIA's", "[nvcc][long]") {
  const Scratch scratch;
  const Output made =
      in_linked(scratch, R"sh(cmake -B made --toolchain "$(dirname "$(command -v halfwarp)")/toolkit/toolchain.cmake" \
                    -DCMAKE_CUDA_ARCHITECTURES=native >&2 && cmake --build made >&2 && made/host && made/kernels)sh");
  CAPTURE(made.err);
  CHECK(made.out == std::string("warps of 32\n") + kLinkedPrints);
}

}  // namespace
}  // namespace halfwarp::testing
