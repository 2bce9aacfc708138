// What the lecturer sees of a class, hidden cases and all: a table, CSV and JSON.
//
//   submission   score  first problem
//   attempt.cu       6  ragged edge: attempt.cu:8: out-of-range 4-byte global store at result[2750]
//   solution.cu     10
#pragma once

#include "emulator/grader/class_grades.hpp"
#include "emulator/report/terminal.hpp"

namespace halfwarp {

/// It can be printed a row at a time.
class ClassTable {
 public:
  explicit ClassTable(const ClassGrades& results);

  std::string heading(const Terminal& terminal) const;
  std::string line(const ClassRow& row, const Terminal& terminal) const;

 private:
  std::string padded(const std::string& name) const;

  std::size_t name_width_;
};

/// How many passed each case, and the mean score.
std::string class_summary(const ClassGrades& results, const Terminal& terminal);

std::string class_csv(const ClassGrades& results);
std::string class_json(const ClassGrades& results, const std::optional<Error>& failure);

}  // namespace halfwarp
