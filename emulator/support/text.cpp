#include "emulator/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <numeric>

namespace halfwarp {
namespace {

constexpr std::array<std::string_view, 4> kSizeUnits = {"B", "KB", "MB", "GB"};

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

/// The bytes of the character that starts the text, or 0 if it is a control or is broken.
std::size_t printable_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return lead >= ' ' && lead != 0x7F ? 1 : 0;
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (lead < 0xC2 || length > 4 || length > text.size()) return 0;
  if (!std::ranges::all_of(text.substr(1, length - 1), is_continuation)) return 0;
  const bool is_c1_control = lead == 0xC2 && static_cast<unsigned char>(text[1]) < 0xA0;
  return is_c1_control ? 0 : length;
}

/// Edits between two names, where swapping two neighbours is one edit.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  for (std::size_t i = 1; i <= from.size(); ++i) {
    const std::vector<std::size_t> two_above = above;
    above = row;
    row[0] = i;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kBlanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kBlanks) - first + 1);
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lowered;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    parts.emplace_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

std::vector<std::string> arguments_in(const std::string& line, std::size_t open) {
  std::vector<std::string> arguments;
  for (std::size_t i = open + 1, start = i, depth = 1; i < line.size() && depth != 0; ++i) {
    if (std::string_view("(<{[").find(line[i]) != std::string_view::npos) ++depth;
    if (std::string_view(")>}]").find(line[i]) != std::string_view::npos) --depth;
    if (i == start || (depth != 0 && (depth != 1 || line[i] != ','))) continue;
    arguments.emplace_back(trim(std::string_view(line).substr(start, i - start)));
    start = i + 1;
  }
  return arguments;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string joined;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (i != 0) joined += separator;
    joined += parts[i];
  }
  return joined;
}

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    if (length != 0) {
      safe += text.substr(0, length);
    } else {
      safe += text.front() == '\t' ? ' ' : '?';
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return safe;
}

std::string printable_lines(std::string_view text) {
  std::string safe;
  for (std::size_t end = 0; (end = text.find_first_of("\n\t")) != std::string_view::npos; text.remove_prefix(end + 1)) {
    safe += printable(text.substr(0, end)) + text[end];
  }
  return safe + printable(text);
}

std::size_t display_width(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, is_continuation));
}

std::string with_commas(std::uint64_t value) {
  std::string digits = std::to_string(value);
  for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, 1, ',');
  return digits;
}

std::string percent(double fraction) {
  return fraction > 0 && fraction < 0.005 ? "<1%" : fmt::format("{:.0f}%", 100 * fraction);
}

double ratio(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

std::string plural(std::uint64_t count, std::string_view noun) {
  std::string phrase = std::to_string(count) + ' ' + std::string(noun);
  if (count != 1) phrase += noun.ends_with("ss") ? "es" : "s";
  return phrase;
}

std::string suggest(std::string_view wrong, const std::vector<std::string>& choices) {
  constexpr std::size_t kLongestName = 100;
  constexpr std::size_t kShortList = 12;
  const std::string typed = lower_case(wrong.substr(0, kLongestName));
  const std::string* nearest = nullptr;
  const std::size_t letters = typed.size() - std::min(typed.find_first_not_of('-'), typed.size());
  std::size_t least = letters / 3 + (letters > 1 ? 2 : 1);
  for (const std::string& choice : choices) {
    // A dotted name with a part left out or wrong is as near as a slip of one letter.
    const std::string lowered = lower_case(choice.substr(0, kLongestName));
    const bool same_leaf = lowered.substr(lowered.rfind('.') + 1) == typed.substr(typed.rfind('.') + 1);
    const std::size_t distance =
        std::min(edit_distance(typed, lowered), same_leaf || lowered.starts_with(typed + '.') ? 1 : least);
    if (distance < least) {
      least = distance;
      nearest = &choice;
    }
  }
  if (nearest != nullptr) return "; did you mean '" + *nearest + "'?";
  return choices.empty() || choices.size() > kShortList ? "" : "; the choices are " + join(choices);
}

std::optional<std::uint64_t> parse_size(std::string_view text) {
  const std::string lowered = lower_case(trim(text));
  const bool is_hex = lowered.starts_with("0x");
  const char* end = lowered.data() + lowered.size();
  std::uint64_t value = 0;
  const auto parsed = std::from_chars(lowered.data() + (is_hex ? 2 : 0), end, value, is_hex ? 16 : 10);
  if (parsed.ec != std::errc()) return std::nullopt;
  const std::string_view unit = trim(std::string_view(parsed.ptr, end));
  if (unit.empty() || unit == "b" || unit == "bytes") return value;
  const std::size_t power = std::string_view("kmg").find(unit.front());
  const std::string_view rest = unit.substr(1);
  if (power == std::string_view::npos || !(rest.empty() || rest == "b" || rest == "ib")) return std::nullopt;
  const std::size_t shift = 10 * (power + 1);
  if (value > UINT64_MAX >> shift) return std::nullopt;
  return value << shift;
}

std::string format_size(std::uint64_t bytes) {
  std::size_t unit = 0;
  for (; bytes != 0 && bytes % 1024 == 0 && unit + 1 < kSizeUnits.size(); ++unit) bytes /= 1024;
  return std::to_string(bytes) + ' ' + std::string(kSizeUnits.at(unit));
}

}  // namespace halfwarp
