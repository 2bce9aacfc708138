// Builds a whole program, runs it on a case in a folder of its own, and judges what it did. Its figures come from
// the runtime's report, which is a file apart, so nothing that it prints can stand in for them.
#pragma once

#include <variant>

#include "emulator/grader/program_case.hpp"
#include "emulator/report/explanation.hpp"
#include "emulator/tools/grade/verdict.hpp"

namespace halfwarp {

struct ProgramRun {
  ProcessResult process;  // with its standard error as the output
  std::string printed{};
  std::string report{};  // empty if there is none
};

class ProgramJudge {
 public:
  explicit ProgramJudge(std::vector<std::string> sources) : sources_(std::move(sources)) {}

  /// Whatever the program does is a verdict. `explain` is for a limit that is missed, and may be empty.
  Verdict judge(const ProgramCase& test, const Marking& marking,
                const std::function<Explanation(const Request&)>& explain);

  /// Runs it as the reference, and completes the case from that run. Returns its own verdict, and its seconds.
  /// Throws if it does not run to its end.
  std::pair<Verdict, double> set_standard(ProgramCase& test, const LaunchFile& file, const Marking& marking);

 private:
  const std::string& built_for(const ProgramCase& test);
  ProgramRun run(const ProgramCase& test, const TemporaryFolder& folder, cli::Arguments flags);
  std::vector<Explanation> explanations(const ProgramCase& test,
                                        const std::function<Explanation(const Request&)>& explain);

  std::vector<std::string> sources_;
  TemporaryFolder folder_;
  std::map<std::vector<std::string>, std::variant<std::string, InputError>> builds_;  // by their flags
  std::vector<std::string> warnings_;                                                 // of the first build
};

/// For a case that has no reference.
void read_program_limits(ProgramCase& test, const LaunchFile& file);

}  // namespace halfwarp
