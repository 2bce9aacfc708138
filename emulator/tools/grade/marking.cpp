#include "emulator/tools/grade/marking.hpp"

#include <fmt/core.h>

#include "emulator/support/number.hpp"
#include "emulator/support/switch_words.hpp"

namespace halfwarp {
namespace {

std::string spelled_out(const InputValue& value) {
  std::string text = fmt::format("{}:{}{}:{}(", value.name.size(), value.name, value.text.size(), value.text);
  for (const InputValue& item : value.items) text += spelled_out(item);
  return text + ')';
}

}  // namespace

Marking marking_of(const LaunchFile& file) {
  const InputValue& keys = file.chosen_case;
  Marking marking = {file.has_cases ? keys.name : "the only case"};
  if (const InputValue* points = keys.find("points")) {
    marking.points = read_amount(*points);
    marking.states_points = true;
  }
  if (const InputValue* hint = keys.find("hint")) marking.hint = printable_lines(trim(hint->scalar()));
  if (const InputValue* hidden = keys.find("hidden")) {
    const std::optional<bool> is_on = parse_switch(hidden->scalar());
    if (!is_on) throw InputError(hidden->where, "expected true or false");
    marking.is_hidden = *is_on;
  }
  return marking;
}

std::string run_identity(const LaunchFile& file) {
  std::string identity;
  for (const InputValue& key : file.chosen_case.items) {
    if (key.name != "limits" && key.name != "points" && key.name != "hint" && key.name != "hidden")
      identity += spelled_out(key);
  }
  return identity;
}

double read_amount(const InputValue& entry) {
  constexpr double kMost = 1e6;
  const std::optional<Number> number = Number::parse(trim(entry.scalar()));
  if (!number || !(number->real >= 0 && number->real <= kMost))
    throw InputError(entry.where, "expected a number from 0 to 1e6, such as 2 or 0.5");
  return number->real;
}

std::string points_text(double points) { return fmt::format("{:.12g}", points); }

}  // namespace halfwarp
