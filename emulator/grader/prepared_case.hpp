// One case, made ready to grade with: its reference has run, and the lecturer's solution has been tried on it.
#pragma once

#include "emulator/grader/program_judge.hpp"
#include "emulator/grader/secret_files.hpp"

namespace halfwarp {

struct GradingOptions {
  RunOptions run{};
  bool always_checks = false;

  /// If so, every case has a time limit, and one that the lecturer's solution fails is an error and not a warning.
  bool is_for_class = false;
};

/// Whole programs by their sources, so that each is built once for all the cases.
using ProgramJudges = std::map<std::vector<std::string>, ProgramJudge>;

class PreparedCase {
 public:
  /// The request's file has its case chosen, and its path is that of the only submission, if there is just one.
  /// A mistake in the file or in its reference is thrown.
  PreparedCase(Request request, Marking marking, const GradingOptions& options, ProgramJudges& judges);

  Verdict judge(const std::vector<std::string>& sources, const GradingOptions& options, ProgramJudges& judges,
                const std::optional<SecretFiles>& secrets) const;

  const LaunchFile& file() const { return *request_.file; }
  const std::vector<std::string>& warnings() const { return warnings_; }

  /// The lecturer's programs. With none, nothing shows that the case is sound.
  const std::vector<std::string>& solutions() const { return solutions_; }

  /// The most that one run may take.
  double seconds() const { return seconds_; }
  std::uint64_t bytes() const { return bytes_; }

 private:
  std::optional<Verdict> prepare_kernels(const GradingOptions& options, double& seconds);
  std::optional<Verdict> prepare_program(const GradingOptions& options, ProgramJudges& judges, double& seconds);
  void require_passable(const Verdict& of_reference, const GradingOptions& options, ProgramJudges& judges);

  Request request_;
  Marking marking_;
  std::optional<ProgramCase> program_;
  std::vector<std::string> solutions_;  // the reference first
  double seconds_ = std::numeric_limits<double>::infinity();
  std::uint64_t bytes_ = 0;
  std::vector<std::string> warnings_;
};

}  // namespace halfwarp
