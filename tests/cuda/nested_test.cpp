// Kernels that launch kernels.
#include "tests/cuda/exec.hpp"

namespace halfwarp::testing {
namespace {

TEST_CASE("children get their arguments, and run in the order of their streams", "[nested][long]") {
  for (const char* flags : {"", "--functional", "--check", "--sample --sample-work 10"}) {
    CAPTURE(flags);
    const Executed run = execute("nested", "results", flags);
    CHECK(run.out.empty());
    CHECK(run.status == 0);
    CHECK(run.json["child_launches"] == 2 + 5 + 6 + 48 + 32 + 39 + 40);
    CHECK_CONTAINS(run.report, "Kernels made 172 of the launches.");
    const Json& sequence = run.json["sequence"];
    CHECK(!sequence[0].contains("parent"));
    CHECK(sequence[1]["kernel"] == "shapes::scale<3, float>");
    CHECK(sequence[2]["parent"] == 0);
    CHECK(sequence[5]["parent"] == 4);
  }
}

TEST_CASE("a child follows its parent on the card's clock, and those of different streams overlap", "[nested][long]") {
  // An H100 took 234 us for the chain, and 71 us for the blocks.
  CHECK(execute("nested", "chain").json["timeline"]["seconds"].get<double>() == Approx(234e-6).epsilon(0.3));
  const Json blocks = execute("nested", "blocks").json["timeline"];
  CHECK(blocks["seconds"].get<double>() == Approx(71e-6).epsilon(0.3));
  CHECK(blocks["overlapped_seconds"] > 0);
}

TEST_CASE("a parent that repeats an earlier launch still has its children", "[nested][long]") {
  const Executed run = execute("nested", "repeats");
  CHECK(run.out.empty());
  CHECK(run.json["repeats"] > 0);
  CHECK(run.json["child_launches"] == 6);
}

TEST_CASE("children of different blocks can race, but not for the queue that they launch through", "[nested][long]") {
  CHECK(execute("nested", "tree", "--check").status == 0);
  const Executed run = execute("nested", "race", "--check");
  CHECK(run.status == 1);
  CHECK_CONTAINS(run.report + run.err, "race between the streams of kernels' launches");
}

TEST_CASE("a launch of a wrong shape fails in its own thread alone", "[nested][long]") {
  const Executed run = execute("nested", "shape", "--check");
  CHECK(run.out.empty());
  CHECK(run.status == 0);
  CHECK_CONTAINS(run.err, "in kernel launch_badly, count<<<0, 1>>> did not run");
  CHECK(run.json["failed_calls"][0]["code"] == "cudaErrorInvalidConfiguration");
}

TEST_CASE("mistakes with children are named", "[nested][long]") {
  const auto fault_of = [](const char* scenario, const char* flags = "--functional") {
    const Executed run = execute("nested", scenario, flags);
    CHECK(run.status == 3);
    return run.err;
  };
  for (const char* scenario : {"deep", "wide"})
    CHECK_CONTAINS(fault_of(scenario), "33 launches would be pending at once, and the limit is 32");
  CHECK_CONTAINS(fault_of("flood"), "fan launches too many kernels: its launches and their arguments take");
  CHECK_CONTAINS(fault_of("null"), "which the kernel of launch 0 made");
  CHECK_CONTAINS(fault_of("chain", "--gpu fermi"), "needs compute capability 3.5; fermi has 2.0");
  CHECK_CONTAINS(execute("nested", "shared").err, "seems to point at its parent's shared or local memory");
}

TEST_CASE("a parent cannot run alone, or wait for its children", "[nested][long]") {
  const Scratch scratch;
  write_file(scratch.path("alone.cu"), "__global__ void again(int n) { if (n > 0) again<<<1, 1>>>(n - 1); }\n");
  const Output alone = run_command("run " + scratch.path("alone.cu") + " --grid 1 --block 1 --arg n=1");
  CHECK(alone.status != 0);
  CHECK_CONTAINS(alone.err, "dynamic parallelism works only in a whole CUDA program");

  write_file(scratch.path("waits.cu"), "__global__ void waits() { cudaDeviceSynchronize(); }\nint main() {}\n");
  CHECK_CONTAINS(run_shell("halfwarp exec " + scratch.path("waits.cu")).err, "CUDA 12 removed cudaDeviceSynchronize");
}

TEST_CASE("linked files share kernels and inline functions' addresses, but not static kernels", "[nested][long]") {
  const Scratch scratch;
  const std::string common = "inline __device__ int twice(int n) { return 2 * n; } using Call = int (*)(int);";
  write_file(scratch.path("other.cu"), common + R"(
    static __global__ void own() { printf("other's "); }
    __global__ void open(int n) { printf("%d", n); }
    __device__ void launch_own() { own<<<1, 1>>>(); }
    __device__ Call kept = twice;
    __device__ Call given() { return twice; })");
  write_file(scratch.path("main.cu"), common + R"(
    static __global__ void own() { printf("main's "); }
    __global__ void open(int n);
    __device__ void launch_own();
    extern __device__ Call kept;
    __device__ Call given();
    __global__ void parent() {
      printf("%d %d ", given() == twice, kept == twice);
      own<<<1, 1>>>();
      launch_own();
      open<<<1, 1>>>(given()(4));
    }
    int main() { parent<<<1, 1>>>(); return cudaDeviceSynchronize(); })");
  const Output run = run_shell("halfwarp cc -rdc=true " + scratch.path("main.cu") + ' ' + scratch.path("other.cu") +
                               " -lcudadevrt -o " + scratch.path("program") + " -run");
  CHECK(run.out == "1 1 main's other's 8");
}

}  // namespace
}  // namespace halfwarp::testing
