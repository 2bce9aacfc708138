#include "emulator/grader/class_report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "emulator/report/json_parts.hpp"
#include "emulator/support/plain_text.hpp"
#include "emulator/tools/grade/grade_report.hpp"
#include "emulator/tools/sweep/sweep_files.hpp"

namespace halfwarp {
namespace {

constexpr std::string_view kNameHeading = "submission";

std::string in_one_line(const std::string& message) { return SweepRow{.error = message}.reason(); }

std::string first_problem(const ClassRow& row) {
  if (!row.grades) return in_one_line(row.why_not);
  const std::vector<Verdict>& verdicts = row.grades->verdicts;
  const auto failed = std::ranges::find_if_not(verdicts, &Verdict::passed);
  if (failed == verdicts.end()) return {};
  // The row and the case say where it is, so the folders are left out.
  std::string reason = in_one_line(failed->reason);
  const std::string place = reason.substr(0, reason.find(": "));
  if (const std::size_t slash = place.rfind('/'); slash != std::string::npos && place != reason)
    reason.erase(0, slash + 1);
  return failed->status == Status::invalid ? reason : failed->marking.name + ": " + reason;
}

double most_points(const ClassGrades& results) {
  Grades full;
  for (const Marking& marking : results.cases) full.verdicts.push_back({marking});
  return full.out_of();
}

void add_grades(json_parts::Json& json, const Grades& grades) {
  json["score"] = grades.score();
  json["warnings"] = grades.warnings();
  json["cases"] = json_parts::Json::parse(cases_json(grades));
}

}  // namespace

ClassTable::ClassTable(const ClassGrades& results) : name_width_(kNameHeading.size()) {
  constexpr std::size_t kWidest = 40;
  for (const ClassRow& row : results.rows)
    name_width_ = std::max(name_width_, std::min(display_width(printable(row.submission.name)), kWidest));
}

std::string ClassTable::padded(const std::string& name) const {
  return name + std::string(name_width_ - std::min(display_width(name), name_width_), ' ');
}

std::string ClassTable::heading(const Terminal& terminal) const {
  return terminal.paint(padded(std::string(kNameHeading)) + "  score  first problem", Colour::dim) + '\n';
}

std::string ClassTable::line(const ClassRow& row, const Terminal& terminal) const {
  constexpr std::size_t kLeastRoom = 60;
  const Colour colour = !row.grades ? Colour::yellow : row.grades->failure() ? Colour::red : Colour::green;
  const std::string problem = (row.grades ? "" : "NOT GRADED: ") + first_problem(row);
  const std::size_t room = std::max<std::size_t>(terminal.width, name_width_ + 9 + kLeastRoom) - name_width_ - 9;
  return fmt::format("{}  {}{}\n", padded(printable(row.submission.name)),
                     terminal.paint(fmt::format("{:>5}", row.grades ? points_text(row.grades->score()) : "-"), colour),
                     problem.empty() ? "" : "  " + printable(shorten(problem, room)));
}

std::string class_summary(const ClassGrades& results, const Terminal& terminal) {
  std::vector<std::size_t> passed(results.cases.size());
  double sum = 0;
  std::size_t warned = 0;
  for (const ClassRow& row : results.rows) {
    if (!row.grades) continue;
    const Grades& grades = *row.grades;
    sum += grades.score();
    if (!grades.warnings().empty()) ++warned;
    for (std::size_t i = 0; i < passed.size(); ++i) passed[i] += grades.verdicts[i].passed() ? 1U : 0U;
  }
  Table table("lr");
  table.add_heading({"case", "points", "passed"});
  for (std::size_t i = 0; i < passed.size(); ++i) {
    const Marking& marking = results.cases[i];
    table.add({marking.name + (marking.is_hidden ? " (hidden)" : ""), points_text(marking.points),
               std::to_string(passed[i])});
  }
  const std::size_t graded = results.graded();
  std::string text = fmt::format("\n{}\n{} of {} graded", table.render(terminal, ""), graded,
                                 plural(results.rows.size(), "submission"));
  if (graded != 0)
    text += fmt::format(", with a mean of {:.1f} out of {}", sum / static_cast<double>(graded),
                        points_text(most_points(results)));
  if (warned != 0) text += fmt::format("; {} with warnings, which --csv, --json and --feedback give", warned);
  return text + '\n';
}

std::string class_csv(const ClassGrades& results) {
  std::string text = "submission,score,out_of,status";
  for (const Marking& marking : results.cases) text += ',' + csv_cell(marking.name);
  text += ",reason,warning\n";
  const std::string out_of = points_text(most_points(results));
  for (const ClassRow& row : results.rows) {
    const Grades* grades = row.grades ? &*row.grades : nullptr;
    text += fmt::format("{},{},{},{}", csv_cell(row.submission.name), grades ? points_text(grades->score()) : "",
                        out_of, grades ? "graded" : "not graded");
    for (std::size_t i = 0; i < results.cases.size(); ++i)
      text += ',' + (grades ? points_text(grades->verdicts[i].score()) : "");
    const std::vector<std::string> warnings = grades ? grades->warnings() : std::vector<std::string>();
    text += fmt::format(",{},{}\n", csv_cell(first_problem(row)),
                        csv_cell(warnings.empty() ? "" : in_one_line(warnings.front())));
  }
  return text;
}

std::string class_json(const ClassGrades& results, const std::optional<Error>& failure) {
  using namespace json_parts;
  Json submissions = Json::array();
  for (const ClassRow& row : results.rows) {
    Json json = {{"name", row.submission.name}, {"path", row.submission.path}, {"graded", row.grades.has_value()}};
    if (const std::optional<Grades>& grades = row.grades) {
      add_grades(json, *grades);
    } else {
      json.update({{"score", nullptr}, {"reason", row.why_not}});
    }
    submissions.push_back(std::move(json));
  }
  return document({{"versions", versions_json(results.compiler)},
                   {"out_of", most_points(results)},
                   {"submissions", std::move(submissions)}},
                  failure ? &*failure : nullptr);
}

}  // namespace halfwarp
