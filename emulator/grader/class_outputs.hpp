// Prints and writes a class's grades as they come, so that stopping loses none of them.
#pragma once

#include <chrono>

#include "emulator/cli/common/command.hpp"
#include "emulator/grader/class_report.hpp"

namespace halfwarp {

class ClassOutputs {
 public:
  /// Takes --csv, --json, --gradescope and --feedback, and makes their folders.
  ClassOutputs(const cli::Arguments& arguments, const ClassGrades& results, cli::Console& console);

  void add(const ClassRow& row);

  /// `stop` is what ended the grading early. Returns the exit status.
  int finish(const std::optional<Error>& stop);

  /// Whether --gradescope names the file of one submission, and not a folder.
  static bool wants_one_result(const cli::Arguments& arguments);

 private:
  std::string new_lines(bool skips_gaps, const Terminal& terminal);
  void write_for_student(const ClassRow& row);
  void try_to_write(const std::string& path, const std::string& text);

  const ClassGrades& results_;
  cli::Console& console_;
  ClassTable table_;
  std::string csv_;
  std::string json_;
  std::string gradescope_;
  std::string feedback_;
  bool wants_one_result_;
  std::size_t lines_shown_ = 0;
  std::chrono::steady_clock::time_point next_save_;
  std::optional<Error> write_failure_;  // the first; the other files are still written
};

}  // namespace halfwarp
