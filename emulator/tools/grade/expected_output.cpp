#include "emulator/tools/grade/expected_output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "emulator/support/floats/real_text.hpp"
#include "emulator/support/plain_text.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp {
namespace {

/// The lines that count, each with single spaces between its words.
class PrintedLines {
 public:
  PrintedLines(std::string_view text, const std::vector<std::string>& ignored) : rest_(text), ignored_(ignored) {}

  std::optional<std::string> next() {
    while (!rest_.empty()) {
      ++number_;
      const std::string_view line = take_line(rest_);
      const auto is_in_line = [&](const std::string& words) { return line.find(words) != std::string_view::npos; };
      std::string spaced;
      for (const char letter : trim(line)) {
        const bool is_space = letter == ' ' || letter == '\t' || letter == '\r';
        if (!is_space || !spaced.ends_with(' ')) spaced += is_space ? ' ' : letter;
      }
      if (!trim(spaced).empty() && std::ranges::none_of(ignored_, is_in_line)) return std::string(trim(spaced));
    }
    return std::nullopt;
  }

  std::size_t number() const { return number_; }

 private:
  std::string_view rest_;
  const std::vector<std::string>& ignored_;
  std::size_t number_ = 0;
};

/// Removes a finite number from the start of the text, if there is one.
std::optional<double> take_number(std::string_view& text) {
  std::string_view rest = text;
  const std::optional<double> value = take_real(rest);
  if (!value || !std::isfinite(*value)) return std::nullopt;
  text = rest;
  return value;
}

bool agree_within(double tolerance, std::string_view got, std::string_view wanted) {
  while (!got.empty() && !wanted.empty()) {
    if (const std::optional<double> expected = take_number(wanted)) {
      const std::optional<double> value = take_number(got);
      if (!value || std::abs(*value - *expected) > tolerance * std::max(1.0, std::abs(*expected))) return false;
    } else {
      if (got.front() != wanted.front()) return false;
      got.remove_prefix(1);
      wanted.remove_prefix(1);
    }
  }
  return got.empty() && wanted.empty();
}

/// A long line is shown from a little before `place`.
std::string quoted_from(const std::string& line, std::size_t place) {
  constexpr std::size_t kShown = 100;
  const std::size_t first = place < kShown ? 0 : place - kShown / 2;
  return fmt::format("'{}{}{}'", first != 0 ? "..." : "", printable(line.substr(first, kShown)),
                     line.size() > first + kShown ? "..." : "");
}

}  // namespace

std::optional<std::string> ExpectedOutput::difference_from(std::string_view printed) const {
  PrintedLines got_lines(printed, ignored);
  PrintedLines wanted_lines(text, ignored);
  while (true) {
    const std::optional<std::string> got = got_lines.next();
    const std::optional<std::string> wanted = wanted_lines.next();
    if (!got)
      return wanted ? std::optional("the output ends where " + quoted_from(*wanted, 0) + " is expected") : wanted;
    if (!wanted)
      return fmt::format("line {} of the output is {}, but nothing more is expected", got_lines.number(),
                         quoted_from(*got, 0));
    if (*got == *wanted || (tolerance && agree_within(*tolerance, *got, *wanted))) continue;
    const auto place = static_cast<std::size_t>(std::ranges::mismatch(*got, *wanted).in1 - got->begin());
    return fmt::format("line {} of the output is {}, expected {}", got_lines.number(), quoted_from(*got, place),
                       quoted_from(*wanted, place));
  }
}

}  // namespace halfwarp
