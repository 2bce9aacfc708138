// Random CUDA kernels must give the answers that a card gave. README.md says how to record more.
#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "emulator/support/files.hpp"
#include "emulator/toolchain/clang.hpp"
#include "emulator/toolchain/process.hpp"
#include "isa/ptx/ptx.hpp"
#include "tests/differential/line_of_results.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/testing.hpp"

namespace halfwarp::testing {
namespace {

/// The two chips get different passes of the compiler.
void check_answers(const Program& program, const std::filesystem::path& answers) {
  std::ifstream lines(answers);
  for (unsigned i = 0; i < kRandomKernels; ++i) {
    std::string on_card;
    std::getline(lines, on_card);
    for (const char* preset : {"hopper", "fermi"}) {
      CAPTURE(answers, preset);
      CHECK(line_of_results(program, fmt::format("k{}", i), gpu_named(preset, {"features.shuffles=true"})) == on_card);
    }
  }
}

std::vector<std::filesystem::path> recorded_files(std::string_view extension) {
  const char* chosen = std::getenv("HALFWARP_RANDOM_KERNELS");
  std::vector<std::filesystem::path> paths;
  for (const auto& entry : std::filesystem::directory_iterator(chosen != nullptr ? chosen : "tests/data/random"))
    if (entry.path().extension() == extension) paths.push_back(entry.path());
  REQUIRE(!paths.empty());
  return paths;
}

TEST_CASE("random kernels give the card's answers, from source", "[recorded][differential]") {
  const TemporaryFolder scratch;
  for (const std::filesystem::path& answers : recorded_files(".txt")) {
    const std::string seed = answers.stem();
    const std::string path = scratch.path(seed + ".cu");
    write_file(path, random_cuda_program(static_cast<unsigned>(std::stoul(seed))));
    check_answers(ptx::read(SourceFile::from_text(path, compile_source(path, {}).ptx)), answers);
  }
}

TEST_CASE("random kernels give the card's answers, from nvcc's PTX", "[recorded][differential]") {
  for (std::filesystem::path path : recorded_files(".ptx")) {
    const Program program = ptx::read(SourceFile::read(path));
    check_answers(program, path.replace_extension(".txt"));
  }
}

}  // namespace
}  // namespace halfwarp::testing
