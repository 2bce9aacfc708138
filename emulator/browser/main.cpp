// The engine of the playground. The file `words` says what an instance is for, and its output goes to `out` and `err`:
//
//   run WORD...              the command line
//   compile SOURCE FLAG...   compiles a source that a run has asked for
//   precompile LANGUAGE      precompiles halfwarp's headers for cuda or opencl
#include <chrono>
#include <fstream>

#include "emulator/browser/compiler.hpp"
#include "emulator/browser/host.hpp"
#include "emulator/cli/cli.hpp"
#include "emulator/cli/common/progress.hpp"
#include "emulator/support/files.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp::browser {
namespace {

void show_progress(const Progress& progress) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds kBetweenReports(50);
  static Clock::time_point next_report;
  if (progress.blocks == 0 || Clock::now() < next_report) return;
  next_report = Clock::now() + kBetweenReports;
  host_show_progress(static_cast<double>(progress.blocks_done), static_cast<double>(progress.blocks),
                     cli::state_of(progress).c_str());
}

int serve() {
  const std::vector<std::string> words = split(read_file(own_path("words")), kSeparator);
  std::ofstream out(own_path("out"));
  std::ofstream err(own_path("err"));
  try {
    if (words.front() == "run")
      return cli::run({words.begin() + 1, words.end()}, out, err, {}, {.watch_progress = show_progress});
    if (words.front() == "compile") return compile_for_run(words.at(1), {words.begin() + 2, words.end()}, out);
    precompile_headers(words.at(1) == "opencl");
    return 0;
  } catch (const std::exception& error) {
    err << error.what() << '\n';
    return kInternalFailure;
  }
}

}  // namespace
}  // namespace halfwarp::browser

int main() { return halfwarp::browser::serve(); }
