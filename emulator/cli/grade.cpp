#include "emulator/cli/commands.hpp"
#include "emulator/cli/common/common_flags.hpp"
#include "emulator/tools/grade/grade_report.hpp"

namespace halfwarp::cli {

bool is_graded(const LaunchFile& file) { return !file.case_names.empty(); }

int grade_cases(const Arguments& arguments, const Request& request, const LaunchFile& file, Console& console) {
  for (const char* flag : {"html", "trace", "svg", "print", "save", "functional"}) {
    if (arguments.has(flag))
      throw InputError(arguments.require(flag).where,
                       "this is for one run: choose it with --case, one of " + join(file.case_names));
  }
  const Grades grades = grade(request, file, options_from(arguments, console), arguments.has("check"));
  for (const std::string& warning : grades.warnings) console.warn(warning);
  console.report([&](const Terminal& terminal) { return grades_text(grades, terminal); },
                 [&] { return grades_json(grades); });
  return grades.failure() ? exit_code(Status::failed) : 0;
}

}  // namespace halfwarp::cli
