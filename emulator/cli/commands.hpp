// The commands. Each is defined in the file of its name.
#pragma once

#include "emulator/cli/common/command.hpp"

namespace halfwarp {
struct LaunchFile;
struct Request;
}  // namespace halfwarp

namespace halfwarp::cli {

Command run_command();
Command explain_command();
Command compare_command();
Command sweep_command();
Command merge_command();
Command grade_command();
Command timeline_command();
Command debug_command();
Command banks_command();
Command coalesce_command();
Command occupancy_command();
Command gpus_command();
Command schedulers_command();
Command disasm_command();
Command exec_command();
Command cc_command();
std::vector<Command> all_commands();

/// Whether `run` gives verdicts for this file, which it leaves to `grade_cases`, in place of one run's report.
bool is_graded(const LaunchFile& file);
int grade_cases(const Arguments& arguments, const Request& request, const LaunchFile& file, Console& console);

}  // namespace halfwarp::cli
