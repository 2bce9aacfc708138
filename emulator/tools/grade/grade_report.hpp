// One submission's verdicts: in words, as JSON, and as Gradescope's results.json.
//
//   pass  whole tiles (3,336 cycles): 2 of 2 points
//   FAIL  ragged edge: 0 of 2 points
//       attempt.cu:8: out-of-range 4-byte global store at result[2750]; result has 2500 elements
//       hint: The last tile of a row may hang over the edge.
#pragma once

#include "emulator/report/terminal.hpp"
#include "emulator/tools/grade/verdict.hpp"

namespace halfwarp {

std::string grades_text(const Grades& grades, const Terminal& terminal);
std::string grades_json(const Grades& grades);

/// The list `cases` of that document.
std::string cases_json(const Grades& grades);

/// The format is that of Gradescope's "Autograder Specifications". It conceals the hidden cases by itself.
std::string gradescope_json(const Grades& grades);

/// With no score, so that Gradescope takes it for a failure of the autograder.
std::string gradescope_json_without_grade(const std::string& message);

}  // namespace halfwarp
