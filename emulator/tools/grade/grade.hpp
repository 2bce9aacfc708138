// Runs a submission's kernels on one case. Whatever the submission does is a verdict; only a failure of this computer
// is an error.
#pragma once

#include "emulator/report/explanation.hpp"
#include "emulator/tools/grade/verdict.hpp"

namespace halfwarp {

struct KernelJudge {
  RunOptions options{};
  bool always_checks = false;

  /// Says why a submission is slow. Without it, a missed limit gets no advice.
  std::function<Explanation(const Request&)> explain{};

  /// Sees the job before it runs, and may throw an Error to fail it.
  std::function<void(const Job&)> inspect{};

  /// Sees each failure before it is quoted, and may reword it.
  std::function<std::optional<Error>(const Error&)> censor{};

  /// The request's file has its case chosen.
  Verdict judge(const Request& request, const Marking& marking) const;
};

}  // namespace halfwarp
