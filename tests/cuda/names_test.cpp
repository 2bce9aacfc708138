// The rarer names of CUDA and OpenCL C.
#include "tests/cuda/exec.hpp"
#include "tests/support/harness.hpp"

namespace halfwarp::testing {
namespace {

TEST_CASE("the rarer intrinsics, groups and queries keep their promises", "[names][long]") {
  const Executed run = execute("names", "");
  CHECK(run.out == "41 claims hold\n");
  CHECK_CONTAINS(run.err, "an access policy window changes nothing");
  CHECK_CONTAINS(run.err, "a memory pool's settings change nothing here");
}

TEST_CASE("surfaces keep to their edges, and an array of one row serves a 1D fetch", "[names][long]") {
  const Executed run = execute("surfaces", "", "--check");
  CHECK(run.out == "13 4 0 3 14 0\n");
  CHECK(run.status == 0);
  CHECK_CONTAINS(run.err, "a surface is read and written as global memory here");
  const Executed outside = execute("surfaces", "outside");
  CHECK_CONTAINS(outside.err, place_of("surfaces", "the write"));
  CHECK_CONTAINS(outside.err, "the place is within the surface");
}

TEST_CASE("the packed intrinsics give a card's values", "[names][recorded][long]") {
  CHECK(execute("packed", "", "--functional").out == read_file("tests/cuda/programs/packed.h100.txt"));
}

TEST_CASE("OpenCL shuffles vectors, saturates long products, and gives the sign of gamma", "[names]") {
  const Scratch scratch;
  const std::string source = scratch.write("rare.cl", R"(
__kernel void rare(__global int* out, int one) {
  const int4 low = (int4)(10, 11, 12, 13), high = low + 10;
  vstore2(shuffle(low, (uint2)(3, 4 + one)), 0, out);
  vstore2(convert_int2(shuffle2(convert_float4(low), convert_float4(high), (uint2)(6 + one, 10))), 1, out);
  out[4] = mad_sat(LONG_MAX, 2L * one, LONG_MIN) == LONG_MAX - 1;
  out[5] = mad_sat(LONG_MAX, -2L * one, 5L) == LONG_MIN && mad_sat(LONG_MAX, (long)one, 1L) == LONG_MAX;
  out[6] = mad_sat(1UL << 63, 2UL * one, 0UL) == ULONG_MAX && mad_sat(3UL, 4UL * one, 5UL) == 17;
  lgamma_r(-0.5f * one, &out[7]);
  lgamma_r(-1.5f * one, &out[8]);
})");
  const Output run = run_command("run " + source + " --block 1 --arg zeros:i32:9 --arg 1 --print out");
  CHECK_CONTAINS(run.out, "13 11 23 12 1 1 1 -1 1");
}

}  // namespace
}  // namespace halfwarp::testing
