#include "emulator/tools/grade/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "emulator/support/plain_text.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp {
namespace {

/// So that 0.1 and 0.2 points make 0.3.
double rounded_points(double sum) { return std::round(sum * 1e6) / 1e6; }

}  // namespace

void Verdict::fail(const Error& error) {
  status = error.status();
  reason = error.what();
  where = {error.where().file, error.where().line, error.where().column};
}

std::size_t Grades::passed() const {
  return static_cast<std::size_t>(std::ranges::count_if(verdicts, &Verdict::passed));
}

double Grades::score() const {
  double sum = 0;
  for (const Verdict& verdict : verdicts) sum += verdict.score();
  return rounded_points(sum);
}

double Grades::out_of() const {
  double sum = 0;
  for (const Verdict& verdict : verdicts) sum += verdict.marking.points;
  return rounded_points(sum);
}

std::vector<std::string> Grades::warnings() const {
  std::set<std::string> known;
  std::vector<std::string> all;
  for (const Verdict& verdict : verdicts) {
    for (const std::string& warning : verdict.warnings) {
      if (known.insert(warning).second) all.push_back(warning);
    }
  }
  return all;
}

std::optional<Error> Grades::failure() const {
  if (passed() == verdicts.size()) return std::nullopt;
  return Error(Status::failed, {},
               fmt::format("{} of {} failed", verdicts.size() - passed(), plural(verdicts.size(), "case")));
}

Grades Grades::for_student() const {
  Grades shown = *this;
  unsigned hidden = 0;
  for (Verdict& verdict : shown.verdicts) {
    const Marking& own = verdict.marking;
    if (!own.is_hidden) continue;
    Verdict concealed = {{fmt::format("hidden case {}", ++hidden), own.points, own.states_points, "", true}};
    if (!verdict.passed()) concealed.fail(Error(Status::failed, {}, "this case is hidden"));
    verdict = std::move(concealed);
  }
  return shown;
}

std::string abridged(std::string_view text) {
  constexpr unsigned kMostLines = 40;
  constexpr std::size_t kMostBytesInLine = 400;
  std::vector<std::string> lines;
  while (!text.empty() && lines.size() < kMostLines) {
    const std::string_view line = take_line(text);
    lines.push_back(printable_lines(line.substr(0, kMostBytesInLine)) + (line.size() > kMostBytesInLine ? "..." : ""));
  }
  if (!text.empty()) lines.emplace_back("...");
  return join(lines, "\n");
}

}  // namespace halfwarp
