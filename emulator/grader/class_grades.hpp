// Grades many submissions at once, each in a process of its own.
#pragma once

#include "emulator/grader/assignment.hpp"
#include "emulator/grader/submissions.hpp"

namespace halfwarp {

struct ClassRow {
  Submission submission;

  /// None if halfwarp or this computer failed, or the submission's turn has not come. That is not a score of 0.
  std::optional<Grades> grades{};
  std::string why_not = "grading stopped before its turn";
  bool is_done = false;
};

struct ClassGrades {
  std::vector<Marking> cases;
  std::vector<ClassRow> rows;
  std::string compiler{};

  std::size_t graded() const;

  /// An Error unless every submission has its grades.
  std::optional<Error> failure() const;
};

/// Fills in each row as its submission ends, and then calls `on_row`.
void grade_class(const Assignment& assignment, ClassGrades& results, unsigned at_once,
                 const std::function<void(const ClassRow&)>& on_row, const std::function<void()>& on_wait);

}  // namespace halfwarp
