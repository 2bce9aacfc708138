// Surface objects.
#include "tests/cuda/exec.hpp"

namespace halfwarp::testing {
namespace {

TEST_CASE("kernels read and write arrays through surfaces", "[surfaces][long]") {
  const Executed run = execute("surfaces", "2", "--check");
  CHECK(run.out.empty());
  CHECK(run.status == 0);
  CHECK_CONTAINS(run.err, "surfaces are ordinary loads and stores");

  const Executed outside = execute("surfaces", "3");
  CHECK(outside.status == 3);
  CHECK_CONTAINS(outside.err, "the place is within the surface");
}

}  // namespace
}  // namespace halfwarp::testing
