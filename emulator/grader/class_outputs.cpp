#include "emulator/grader/class_outputs.hpp"

#include <algorithm>
#include <filesystem>

#include "emulator/support/interrupts.hpp"
#include "emulator/tools/grade/grade_report.hpp"

namespace halfwarp {
namespace {

// The cause stays with the lecturer, since it could tell of a hidden case.
constexpr const char* kNotGraded =
    "This submission could not be graded, which is not a score of 0. Tell your lecturer.\n";

std::string flag_text(const cli::Arguments& arguments, const std::string& flag) {
  return arguments.get(flag).value_or(InputValue{}).text;
}

void make_output_folder(const InputValue& flag) {
  std::error_code error;
  std::filesystem::create_directories(flag.text, error);
  if (error) throw InputError(flag.where, "cannot make this folder: " + error.message());
  check_output_path(flag.text + "/results.json", flag.where);
}

std::string feedback_text(const Grades& grades) {
  const Grades shown = grades.for_student();
  std::string text;
  for (const std::string& warning : shown.warnings()) text += "warning: " + warning + "\n\n";
  return text + grades_text(shown, {});
}

}  // namespace

bool ClassOutputs::wants_one_result(const cli::Arguments& arguments) {
  return extension_of(flag_text(arguments, "gradescope")) == ".json";
}

ClassOutputs::ClassOutputs(const cli::Arguments& arguments, const ClassGrades& results, cli::Console& console)
    : results_(results),
      console_(console),
      table_(results),
      csv_(flag_text(arguments, "csv")),
      json_(flag_text(arguments, "json")),
      gradescope_(flag_text(arguments, "gradescope")),
      feedback_(flag_text(arguments, "feedback")),
      wants_one_result_(wants_one_result(arguments)) {
  if (const auto flag = arguments.get("feedback")) make_output_folder(*flag);
  const auto flag = arguments.get("gradescope");
  if (!flag) return;
  if (!wants_one_result_) {
    make_output_folder(*flag);
    return;
  }
  if (results.rows.size() > 1)
    throw InputError(flag->where, "this file is for one submission; name a folder, to get a results.json for each");
  for (const std::string& other : {csv_, json_}) {
    if (!other.empty() && std::filesystem::weakly_canonical(std::filesystem::absolute(other)) ==
                              std::filesystem::weakly_canonical(std::filesystem::absolute(gradescope_)))
      throw InputError(flag->where, "another flag writes this file too");
  }
  check_output_path(gradescope_, flag->where);
}

void ClassOutputs::try_to_write(const std::string& path, const std::string& text) try {
  std::error_code ignored;
  std::filesystem::create_directories(std::filesystem::path(path).parent_path(), ignored);
  write_file(path, text);
} catch (const InputError& error) {
  if (!write_failure_) write_failure_ = error;
}

void ClassOutputs::write_for_student(const ClassRow& row) {
  const std::string& name = row.submission.name;
  if (!feedback_.empty())
    try_to_write(feedback_ + '/' + name + ".txt", row.grades ? feedback_text(*row.grades) : kNotGraded);
  if (gradescope_.empty()) return;
  try_to_write(wants_one_result_ ? gradescope_ : gradescope_ + '/' + name + "/results.json",
               row.grades ? gradescope_json(*row.grades) : gradescope_json_without_grade(kNotGraded));
}

std::string ClassOutputs::new_lines(bool skips_gaps, const Terminal& terminal) {
  std::string text;
  for (; lines_shown_ < results_.rows.size(); ++lines_shown_) {
    const ClassRow& row = results_.rows[lines_shown_];
    if (!row.is_done && !skips_gaps) break;
    if (lines_shown_ == 0) text += table_.heading(terminal);
    if (row.is_done) text += table_.line(row, terminal);
  }
  return text;
}

void ClassOutputs::add(const ClassRow& row) {
  const Uninterrupted keeping;
  write_for_student(row);
  // In case we are killed. A pipe or a device can be written only once.
  std::error_code ignored;
  const auto now = std::chrono::steady_clock::now();
  if (!csv_.empty() && csv_ != "-" && !csv_.starts_with("/dev/") && !std::filesystem::is_other(csv_, ignored) &&
      now >= next_save_) {
    try_to_write(csv_, class_csv(results_));
    next_save_ = now + std::chrono::seconds(1);
  }
  if (csv_ != "-") console_.say([&](const Terminal& terminal) { return new_lines(false, terminal); });
}

int ClassOutputs::finish(const std::optional<Error>& stop) {
  const Uninterrupted keeping;
  // An earlier run's files are worth more than a table of nothing.
  if (stop && std::ranges::none_of(results_.rows, &ClassRow::is_done)) throw Error(*stop);
  const std::optional<Error> failure = stop ? stop : results_.failure();
  if (!csv_.empty() && csv_ != "-") try_to_write(csv_, class_csv(results_));
  if (!json_.empty() && json_ != "-") try_to_write(json_, class_json(results_, failure));
  const auto rest_of_text = [&](const Terminal& terminal) {
    if (csv_ == "-") return class_csv(results_);
    const std::string lines = new_lines(true, terminal);
    // The lecturer who asks about one submission wants all that is known of it.
    const std::optional<Grades>& only = results_.rows.front().grades;
    return lines + (results_.rows.size() == 1 && only ? '\n' + grades_text(*only, terminal)
                                                      : class_summary(results_, terminal));
  };
  console_.report(rest_of_text, [&] { return class_json(results_, failure); });
  const int status = write_failure_ ? console_.fail(*write_failure_) : 0;
  return failure ? console_.fail(*failure) : status;
}

}  // namespace halfwarp
