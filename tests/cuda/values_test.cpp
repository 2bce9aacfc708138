// Whole programs must print what they would print with nvcc and a card.
#include "emulator/support/text.hpp"
#include "tests/cuda/exec.hpp"

namespace halfwarp::testing {
namespace {

TEST_CASE("votes, variables, casts, locks and nvcc's flags for floats give nvcc's values", "[exec][long]") {
  const Executed plain = execute("values", "");
  CHECK(plain.err.empty());
  std::string printed = plain.out;
  const Scratch scratch;
  for (const std::string flags : {"-fmad=false", "-ftz=true", "-use_fast_math -fmad=false"}) {
    const std::string program = scratch.path("values");
    printed +=
        run_shell("halfwarp cc " + flags + " tests/cuda/programs/values.cu -o " + program + " && " + program + " short")
            .out;
  }
  CHECK(printed == read_file("tests/cuda/programs/values.h100.txt"));
}

TEST_CASE("halves and tensor cores give a card's bits, but for the differences that the docs name", "[exec][long]") {
  std::vector<std::string> differing;
  for (const std::string name : {"halves", "matrices"}) {
    const std::string path = "tests/calibration/values/" + name;
    const std::vector<std::string> own = split(run_shell("halfwarp exec --functional " + path + ".cu").out, '\n');
    const std::vector<std::string> card = split(read_file(path + ".h100.txt"), '\n');
    REQUIRE(own.size() == card.size());
    for (std::size_t i = 0; i < card.size(); ++i) {
      if (own[i] != card[i]) differing.push_back(split(card[i], ' ').at(2));
    }
  }
  const std::string nans =
      "cvt.rn.f16.f64 cvt.f32.f16 cvt.f64.f16 cvt.rn.bf16.f64 cvt.f32.bf16 cvt.f64.bf16 "
      "cvt.rna.tf32.f32 st.v2.b32 ";
  const std::string last_bits =
      "ex2.approx.f16 tanh.approx.f16 ex2.approx.ftz.bf16 tanh.approx.bf16 ex2.approx.f16x2 "
      "tanh.approx.bf16x2 wmma wmma";
  CHECK(join(differing, " ") == nans + last_bits);
}

TEST_CASE("wrong arguments get the card's codes, and a reset leaves what the card's does", "[exec][long]") {
  CHECK(execute("arguments", "").out == read_file("tests/cuda/programs/arguments.h100.txt"));
}

TEST_CASE("nothing runs in a stream that has been destroyed, by a call or by a reset", "[exec][long]") {
  const Scratch scratch;
  const Output run = run_shell("halfwarp exec --report /dev/null " + scratch.write("streams.cu", R"(#include <cstdio>
__global__ void greet() { printf("ran\n"); }
int main() {
  cudaStream_t first, second;
  int* value;
  cudaStreamCreate(&first), cudaStreamCreate(&second), cudaMalloc(&value, 4);
  cudaStreamDestroy(first);
  greet<<<1, 1, 0, first>>>();
  printf("%d", cudaGetLastError());
  printf(" %d", cudaMemsetAsync(value, 0, 4, first));
  printf(" %d", cudaMemsetAsync(value, 0, 4, second));
  cudaDeviceReset();
  printf(" %d", cudaStreamSynchronize(second));
})"));
  CHECK(run.out == "400 400 0 400");
  CHECK_CONTAINS(run.err, "streams.cu:10: cudaMemsetAsync: the stream was never created, or has been destroyed");
}

TEST_CASE("cc splits a list of macros, and warns of flags that would have changed the kernels", "[exec][long]") {
  const Scratch scratch;
  const std::string source = scratch.write("flags.cu", R"(int main() { return ROWS + CHECKED + PAIR(1, 2); })");
  const Output run = run_shell("halfwarp cc '-DROWS=4,CHECKED,PAIR(a,b)=a*b' -G -Xptxas -O0,-v -arch=sm_90 " + source +
                               " -o " + scratch.path("flags") + " && " + scratch.path("flags"));
  CHECK(run.status == 7);
  CHECK_CONTAINS(run.err, "without -G, -Xptxas -O0, so they can differ");
}

}  // namespace
}  // namespace halfwarp::testing
