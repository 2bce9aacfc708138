#include "emulator/report/terminal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "emulator/gpu/events/basics.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp {

std::string Terminal::paint(std::string_view text, Colour colour) const {
  constexpr std::array kCodes = {0, 1, 2, 31, 32, 33, 34, 35, 36};
  if (!has_colour || colour == Colour::plain || text.empty()) return printable(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", kCodes.at(static_cast<std::size_t>(colour)), printable(text));
}

std::string three_digits(double value) {
  return value >= 100 ? with_commas(static_cast<std::uint64_t>(std::llround(value))) : fmt::format("{:.3g}", value);
}

std::string format_flops(double per_second) {
  for (const auto& [prefix, size] : {std::pair{"T", 1e12}, {"G", 1e9}, {"M", 1e6}}) {
    if (per_second >= size) return fmt::format("{} {}FLOP/s", three_digits(per_second / size), prefix);
  }
  return three_digits(per_second) + " FLOP/s";
}

std::string format_seconds(double seconds) {
  if (seconds >= 1) return fmt::format("{:.2f} s", seconds);
  if (seconds >= 1e-3) return fmt::format("{:.2f} ms", seconds * 1e3);
  return seconds >= 1e-6 ? fmt::format("{:.2f} us", seconds * 1e6) : fmt::format("{:.0f} ns", seconds * 1e9);
}

std::string format_joules(double joules) {
  if (joules >= 1) return three_digits(joules) + " J";
  return joules >= 1e-3 ? three_digits(joules * 1e3) + " mJ" : three_digits(joules * 1e6) + " uJ";
}

std::string bar(double fraction, unsigned width) {
  const long cells = std::lround(std::clamp(fraction, 0.0, 1.0) * width);
  std::string text = cells == 0 && fraction > 0 ? "▏" : "";
  for (long i = 0; i < cells; ++i) text += "█";
  return text;
}

std::string format_ranges(std::uint64_t set) {
  std::vector<std::string> ranges;
  while (set != 0) {
    const unsigned first = lowest(set);
    const unsigned end = first + static_cast<unsigned>(std::countr_one(set >> first));
    ranges.push_back(end == first + 1 ? std::to_string(first) : fmt::format("{}-{}", first, end - 1));
    set &= ~low_bits(end);
  }
  return join(ranges, ",");
}

std::string shorten(std::string_view text, std::size_t width) {
  std::string line = printable(trim(text));
  line.erase(std::unique(line.begin(), line.end(), [](char a, char b) { return a == ' ' && b == ' '; }), line.end());
  if (display_width(line) <= width) return line;
  std::size_t end = 0;
  while (display_width(std::string_view(line).substr(0, end + 1)) < width) ++end;
  return line.substr(0, end) + "…";
}

Table::Cell::Cell(std::string_view content, Colour paint) : text(printable(content)), colour(paint) {}

void Table::add_heading(const std::vector<std::string>& titles) {
  std::vector<Cell>& row = rows_.emplace_back();
  for (const std::string& title : titles) row.emplace_back(title, Colour::bold);
  ++headings_;
}

std::string Table::render(const Terminal& terminal, std::string_view indent, std::string_view gap) const {
  std::vector<std::size_t> widths;
  for (const std::vector<Cell>& row : rows_) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], display_width(row[i].text));
  }
  std::string text;
  for (const std::vector<Cell>& row : rows_) {
    std::string line(indent);
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - display_width(row[i].text), ' ');
      const std::string painted = terminal.paint(row[i].text, row[i].colour);
      line += alignment_[std::min(i, alignment_.size() - 1)] == 'r' ? padding + painted : painted + padding;
      line += gap;
    }
    line.erase(line.find_last_not_of(' ') + 1);
    text += line + '\n';
  }
  return text;
}

}  // namespace halfwarp
