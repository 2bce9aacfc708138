#include <fmt/core.h>

#include <filesystem>

#include "tests/support/shell.hpp"
#include "tests/support/testing.hpp"

namespace halfwarp::testing {
namespace {

TEST_CASE("the benchmarks drive a stand-in for GPGPU-Sim, and check its result", "[bench][long]") {
  const Scratch tree;
  const std::string bench = "halfwarp_bench halfwarp --only chase --gpgpu-sim " + tree.path("");
  CHECK_CONTAINS(run_shell(bench).err, "but there is no");

  std::filesystem::create_directories(tree.path("configs/tested-cfgs/SM2_GTX480"));
  tree.write("configs/tested-cfgs/SM2_GTX480/gpgpusim.config", "");
  tree.write("setup_environment", "echo 'no toolkit'; return");
  CHECK_CONTAINS(run_shell(bench).err, "no toolkit");

  tree.write("setup_environment",
             fmt::format("[[ $# == 0 ]] && export PATH={}:$PATH GPGPUSIM_SETUP_ENVIRONMENT_WAS_RUN=1", tree.path("")));
  const auto with_nvcc = [&](const std::string& first) {
    const std::string nvcc = tree.write("nvcc", "#!/bin/sh\n" + first + " && exec halfwarp cc \"$@\"\n");
    std::filesystem::permissions(nvcc, std::filesystem::perms::owner_all);
    return run_shell(bench);
  };
  const Output right = with_nvcc("test -f gpgpusim.config");
  INFO(right.err);
  CHECK(right.status == 0);
  CHECK_CONTAINS(right.out, "| GPGPU-Sim, s | GPGPU-Sim / timed |\n");
  CHECK_CONTAINS(right.out, "\n| `chase` | ");

  CHECK_CONTAINS(with_nvcc("echo out of $((6 * 7)) && false").err, "out of 42");

  const Output wrong = with_nvcc("sed -i 's/last.i. = at/last[i] = -1/' kernels.cu");
  CHECK(wrong.status == 1);
  CHECK_CONTAINS(wrong.err, "GPGPU-Sim and the native chase differ: last[0] is -1");
  CHECK_CONTAINS(run_shell("halfwarp_bench halfwarp --only chas").err, "did you mean 'chase'");
}

}  // namespace
}  // namespace halfwarp::testing
