// Grades a made-up class of the transpose homework, with an empty cache of compiled kernels.
#include <fmt/core.h>

#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "emulator/support/files.hpp"
#include "emulator/support/host_resources.hpp"
#include "emulator/support/plain_text.hpp"
#include "emulator/toolchain/process.hpp"
#include "tests/bench/measure.hpp"
#include "tests/bench/tables.hpp"

namespace halfwarp::bench {
namespace {

struct SubmissionKind {
  std::string name;
  unsigned count;
  double score;
  std::string source;
};

/// Each macro is twice the one before it, and the preprocessor has to add up the last.
std::string endless_preprocessing() {
  constexpr unsigned kDoublings = 60;
  std::string text = "#define SUM0 1\n";
  for (unsigned i = 1; i <= kDoublings; ++i) text += fmt::format("#define SUM{0} SUM{1} + SUM{1}\n", i, i - 1);
  return text + fmt::format("#if SUM{}\n#endif\n", kDoublings);
}

std::vector<SubmissionKind> submission_kinds() {
  const std::string right = read_file("programs/homework/solution.cu");
  const std::string direct = R"(__global__ void transpose(float* out, const float* in, int n) {
  int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 32;
  for (int row = threadIdx.y; row < 32; row += 8)
    if (x < n && y + row < n) out[x * n + y + row] = in[(y + row) * n + x];
})";
  const std::string with_barriers =
      replace_all(replace_all(right, "  for (int k = 0; k < 4; ++k) {\n    int row = threadIdx.y + 8 * k;",
                              "  for (unsigned k = 0; k != 5; k += 2) {\n    __syncthreads();\n"
                              "    int row = threadIdx.y + 8 * (k % 4);"),
                  "float tile", "volatile float tile");
  return {{"right", 70, 10, right},
          {"bank conflicts, and no bounds", 30, 6, read_file("programs/homework/attempt.cu")},
          {"uncoalesced", 30, 6, direct},
          {"a race", 15, 0, replace_all(right, "__syncthreads();", "")},
          {"a wrong result", 15, 0, replace_all(right, "tile[threadIdx.x][row]", "tile[row][threadIdx.x]")},
          {"does not compile", 15, 0, replace_all(right, "int y =", "y =")},
          {"is not text", 3, 0, std::string("PK\3\4\0\0\377", 7)},
          {"hangs in a loop", 10, 0, replace_all(direct, "row += 8", "row + 8")},
          {"hangs round a barrier", 10, 0, with_barriers},
          {"hangs the compiler", 2, 0, endless_preprocessing() + right}};
}

}  // namespace

std::string class_table(const std::string& program) {
  const TemporaryFolder folder;
  setenv("XDG_CACHE_HOME", folder.path("cache").c_str(), 1);
  std::filesystem::create_directory(folder.path("class"));
  const std::vector<SubmissionKind> kinds = submission_kinds();
  std::map<std::string, const SubmissionKind*> kind_of;
  for (const SubmissionKind& kind : kinds) {
    for (unsigned copy = 0; copy < kind.count; ++copy) {
      // The kinds are spread through the class, and no two sources are alike even after preprocessing.
      const std::size_t number = kind_of.size();
      const std::string name = fmt::format("{:04}-{}.cu", 1000 * copy / kind.count, number);
      write_file(folder.path("class/" + name), fmt::format("{}\n__device__ int student_{};\n", kind.source, number));
      kind_of[name] = &kind;
    }
  }
  const auto start = std::chrono::steady_clock::now();
  const Cost cost =
      measure({{program, "grade", "programs/homework/homework.yaml", folder.path("class"), "--json", "-"}}, 1).front();
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;

  const nlohmann::json results = nlohmann::json::parse(cost.output);
  for (const nlohmann::json& row : results.at("submissions")) {
    const SubmissionKind& kind = *kind_of.at(row.at("name"));
    const bool has_hung =
        row.at("cases").at(0).at("status") == "timeout" ||
        row.at("cases").at(0).at("reason").get<std::string>().find("was stopped") != std::string::npos;
    if (row.at("score") != kind.score || has_hung != kind.name.starts_with("hangs"))
      throw InputError(fmt::format("a submission of the kind '{}' was graded so: {}", kind.name, row.dump()));
  }
  std::string table = "| submissions | of this kind | score |\n|---|--:|--:|\n";
  for (const SubmissionKind& kind : kinds)
    table += fmt::format("| {} | {} | {} |\n", kind.name, kind.count, kind.score);
  return table + fmt::format("\n{} submissions took {:.0f} s on {} cores, and {:.0f} s of CPU time with clang's.\n",
                             results.at("submissions").size(), wall.count(), usable_cores(), cost.seconds);
}

}  // namespace halfwarp::bench
