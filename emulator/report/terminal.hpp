// What the text reports are built from: colours, numbers, bars and tables.
// Colour only adds to what the characters already say.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/support/text.hpp"

namespace halfwarp {

enum class Colour : std::uint8_t { plain, bold, dim, red, green, yellow, blue, magenta, cyan };

struct Terminal {
  bool has_colour = false;
  unsigned width = 100;

  /// Makes the text safe to print, too.
  std::string paint(std::string_view text, Colour colour) const;
};

std::string format_seconds(double seconds);

/// "0.0833", "12.5" or "1,234": all of a large number, and three digits of a small one.
std::string three_digits(double value);

/// "622 GFLOP/s".
std::string format_flops(double per_second);

/// "1.5 mJ".
std::string format_joules(double joules);

/// At most `width` characters, and never empty for a fraction above zero.
std::string bar(double fraction, unsigned width);

/// "0-3, 8" for the members of a set.
std::string format_ranges(std::uint64_t set);

/// At most `width` characters, with runs of spaces made one.
std::string shorten(std::string_view text, std::size_t width);

class Table {
 public:
  struct Cell {
    Cell(std::string_view content, Colour paint = Colour::plain);
    Cell(const std::string& content) : Cell(std::string_view(content)) {}
    Cell(const char* content) : Cell(std::string_view(content)) {}

    std::string text;
    Colour colour;
  };

  /// One letter a column: `l` aligns it left and `r` right. Columns past the last letter follow it.
  explicit Table(std::string alignment) : alignment_(std::move(alignment)) {}

  void add_heading(const std::vector<std::string>& titles);
  void add(std::vector<Cell> row) { rows_.push_back(std::move(row)); }
  bool has_rows() const { return rows_.size() > headings_; }

  std::string render(const Terminal& terminal, std::string_view indent = "  ", std::string_view gap = "  ") const;

 private:
  std::string alignment_;
  std::vector<std::vector<Cell>> rows_;
  std::size_t headings_ = 0;
};

}  // namespace halfwarp
