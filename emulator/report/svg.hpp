// What the pictures are built from: boxes, lines and text under a title and over a legend.
// It is plain SVG 1.1, with no script or style sheet, so that slide programs draw it as browsers do.
// Colour only adds to what a label, a hatching or a shape already says.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace halfwarp::svg {

// The palette of Okabe and Ito, whose colours stay apart for colour-blind readers.
constexpr std::string_view kGreen = "#009E73";
constexpr std::string_view kVermilion = "#D55E00";
constexpr std::string_view kBlue = "#0072B2";
constexpr std::string_view kSkyBlue = "#56B4E9";
constexpr std::string_view kPurple = "#CC79A7";
constexpr std::string_view kOrange = "#E69F00";
constexpr std::string_view kYellow = "#F0E442";

constexpr std::string_view kInk = "#111111";
constexpr std::string_view kDarkGrey = "#555555";
constexpr std::string_view kGrey = "#999999";
constexpr std::string_view kLightGrey = "#CCCCCC";
constexpr std::string_view kPale = "#F1F1F1";
constexpr std::string_view kWhite = "#FFFFFF";

constexpr double kSlideWidth = 1280;
constexpr double kMargin = 32;
constexpr double kBodyTop = 108;  // under the title

enum class Hatch : std::uint8_t { none, upright, level, rising, falling, crossed, grid, dots, zigzag };

enum class Marker : std::uint8_t { none, circle, square, triangle, diamond, wedge, cross };

struct Paint {
  std::string_view fill;
  Hatch hatch = Hatch::none;
  std::string_view outline{};
};

struct Point {
  double x;
  double y;
};

struct Box {
  double x;
  double y;
  double width;
  double height;

  double right() const { return x + width; }
  double bottom() const { return y + height; }
  Point centre() const { return {x + width / 2, y + height / 2}; }
  Box inset(double by) const { return {x + by, y + by, width - 2 * by, height - 2 * by}; }
};

struct Pen {
  std::string_view colour = kLightGrey;
  double width = 1;
  bool is_dashed = false;
};

enum class Anchor : std::uint8_t { start, middle, end };

struct Font {
  double size = 18;
  Anchor anchor = Anchor::start;
  bool is_bold = false;
  std::string_view colour = kInk;
  double room = 0;   // text that would be wider is set smaller, and then cut; 0 is no limit
  double slant = 0;  // degrees by which it rises to the right
};

/// Says what a shape stands for, as `data-NAME` attributes.
using Data = std::vector<std::pair<std::string_view, std::string>>;

/// One entry of the legend.
struct Key {
  Paint paint;
  std::string meaning;
  std::string label{};           // in the swatch
  double height = 1;             // of the swatch, as a share of the full one
  std::string_view heading{};    // starts a new line of the legend
  Marker marker = Marker::none;  // in place of the swatch
};

/// An estimate, since the reader's font is not known.
double text_width(std::string_view text, double size);

/// The smallest of 1, 2, 5, 10, 20, ... that is at least `least`.
std::uint64_t round_step(double least);

class Picture {
 public:
  Picture(std::string title, const std::string& subtitle, double width = kSlideWidth);

  void box(const Box& box, const Paint& paint, const Data& data = {});
  void line(Point from, Point to, const Pen& pen = {});
  void marker(Point at, Marker marker, double size, const Paint& paint, const Data& data = {});

  /// `at.y` is the middle of the line of text. Whatever `words` holds is shown as text.
  void text(Point at, std::string_view words, const Font& font = {});

  /// Text in the middle of a box, if it fits there at a size that can be read. Returns whether it did.
  bool label(const Box& box, std::string_view words, double largest = 20, std::string_view colour = kInk);

  void begin_group(const Data& data);
  void end_group();

  /// Adds the legend and the lines of any note under `bottom`, and returns the document.
  std::string finish(double bottom, const std::vector<Key>& legend, std::string_view note = {});

 private:
  std::string fill_of(const Paint& paint);

  std::string title_;
  double width_;
  std::string patterns_;
  std::string body_;
};

}  // namespace halfwarp::svg
