// The report on a whole program: each kernel as `run` shows it, with its launches summed, and then a summary.
//
//   halfwarp: 12 launches on hopper, 1.02 ms of simulated time
//     work    calls   cycles       time  share
//     saxpy      12  120,456  82.44 us      8%
#pragma once

#include "emulator/cuda/runtime/program_result.hpp"
#include "emulator/report/explanation.hpp"
#include "emulator/report/terminal.hpp"

namespace halfwarp {

std::string program_text(const cuda::ProgramResult& result, const Terminal& terminal);
std::string program_json(const cuda::ProgramResult& result);

/// The kernels in such a document, none of them explained yet. Throws if the program went wrong.
ProgramExplanation read_program_json(const std::string& text);

/// For a program that ended with no chance to report.
std::string lost_program_json(const Error& error, int exit_status);

/// The runs of one program under `exec --vary`.
struct ProgramRuns {
  struct Run {
    std::vector<std::string> values;  // one for each heading
    std::string json;
  };

  std::vector<std::string> headings;
  std::vector<Run> runs;
};

std::string program_runs_text(const ProgramRuns& runs, const Terminal& terminal);
std::string program_runs_json(const ProgramRuns& runs);

/// If what was varied changed nothing, as a mistyped macro would not.
std::optional<std::string> warning_about(const ProgramRuns& runs);

}  // namespace halfwarp
