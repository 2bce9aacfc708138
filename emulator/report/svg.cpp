#include "emulator/report/svg.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "emulator/support/text.hpp"

namespace halfwarp::svg {
namespace {

constexpr double kSmallestFont = 11;

/// Paths across a tile of 10 by 10, in the order of Hatch.
constexpr std::array<std::string_view, 9> kHatchPaths = {"",
                                                         "M2.5 0v10M7.5 0v10",
                                                         "M0 5h10",
                                                         "M-5 10L5 0M5 10L15 0",
                                                         "M-5 0L5 10M5 0L15 10",
                                                         "M0 0L10 10M0 10L10 0",
                                                         "M5 0v10M0 5h10",
                                                         "M2 2.5h1M7 7.5h1",
                                                         "M0 7L5 3L10 7"};

/// About 10 across, round the origin, in the order of Marker.
constexpr std::array<std::string_view, 7> kMarkerPaths = {
    "",
    "M-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0 -11 0z",
    "M-5 -5h10v10h-10z",
    "M0 -7L6.5 5h-13z",
    "M0 -7L7 0L0 7L-7 0z",
    "M0 7L6.5 -5h-13z",
    "M-5 -3l2 -2l3 3l3 -3l2 2l-3 3l3 3l-2 2l-3 -3l-3 3l-2 -2l3 -3z"};

std::string number(double value) { return fmt::format("{}", std::round(value * 100) / 100); }

/// Of the character that starts printable text.
std::size_t bytes_of_first(std::string_view text) {
  return static_cast<std::size_t>(std::max(1, std::countl_one(static_cast<unsigned char>(text.front()))));
}

/// One surrogate, non-character or over-long form would make a reader refuse the whole file.
bool is_xml_character(std::string_view bytes) {
  constexpr std::array<std::uint32_t, 5> kLeastByLength = {0, 0, 0x80, 0x800, 0x10000};
  if (bytes.size() == 1) return true;
  std::uint32_t code = static_cast<unsigned char>(bytes.front()) & (0x7FU >> bytes.size());
  for (const char byte : bytes.substr(1)) code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  return code >= kLeastByLength.at(bytes.size()) &&
         (code < 0xD800 || (code >= 0xE000 && code < 0xFFFE) || (code >= 0x10000 && code <= 0x10FFFF));
}

std::string escaped(std::string_view words) {
  const std::string safe = printable(words);
  std::string xml;
  for (std::string_view rest = safe; !rest.empty(); rest.remove_prefix(bytes_of_first(rest))) {
    const std::string_view character = rest.substr(0, bytes_of_first(rest));
    switch (character.front()) {
      case '&': xml += "&amp;"; break;
      case '<': xml += "&lt;"; break;
      case '>': xml += "&gt;"; break;
      case '"': xml += "&quot;"; break;
      default: xml += is_xml_character(character) ? character : "?";
    }
  }
  return xml;
}

std::string attributes(const Data& data) {
  std::string xml;
  for (const auto& [name, value] : data) xml += fmt::format(R"( data-{}="{}")", name, escaped(value));
  return xml;
}

/// In ems, a little over what Arial takes.
double width_of_first(std::string_view text) {
  if (bytes_of_first(text) > 2) return 1;
  const char letter = text.front();
  if (std::string_view(" .,:;-()/fijlrt").find(letter) != std::string_view::npos) return 0.35;
  if (std::string_view("MWmw%@").find(letter) != std::string_view::npos) return 0.95;
  return letter >= 'A' && letter <= 'Z' ? 0.74 : 0.59;
}

std::string cut_to(std::string_view words, double ems) {
  std::size_t kept = 0;
  for (double used = 1; kept < words.size() && used + width_of_first(words.substr(kept)) <= ems;) {
    used += width_of_first(words.substr(kept));
    kept += bytes_of_first(words.substr(kept));
  }
  return std::string(words.substr(0, kept)) + "…";
}

}  // namespace

double text_width(std::string_view text, double size) {
  const std::string safe = printable(text);
  double ems = 0;
  for (std::string_view rest = safe; !rest.empty(); rest.remove_prefix(bytes_of_first(rest)))
    ems += width_of_first(rest);
  return ems * size;
}

std::uint64_t round_step(double least) {
  for (std::uint64_t power = 1;; power *= 10) {
    for (const std::uint64_t step : {power, 2 * power, 5 * power}) {
      if (static_cast<double>(step) >= least) return step;
    }
  }
}

Picture::Picture(std::string title, const std::string& subtitle, double width)
    : title_(std::move(title)), width_(width) {
  const double room = width - 2 * kMargin;
  text({kMargin, 40}, title_, {.size = 30, .is_bold = true, .room = room});
  text({kMargin, 76}, subtitle, {.size = 22, .colour = kDarkGrey, .room = room});
}

std::string Picture::fill_of(const Paint& paint) {
  if (paint.hatch == Hatch::none) return std::string(paint.fill);
  const auto hatch = static_cast<std::size_t>(paint.hatch);
  const std::string id = fmt::format("hatch{}-{}", hatch, paint.fill.substr(1));
  if (patterns_.find(id) == std::string::npos) {
    const bool is_dark = paint.fill == kBlue || paint.fill == kVermilion;
    patterns_ += fmt::format(R"(<pattern id="{}" width="10" height="10" patternUnits="userSpaceOnUse">)"
                             R"(<rect width="10" height="10" fill="{}"/><path d="{}" fill="none" stroke="{}" )"
                             R"(stroke-opacity="0.55" stroke-width="1.4" stroke-linecap="square"/></pattern>)"
                             "\n",
                             id, paint.fill, kHatchPaths.at(hatch), is_dark ? kWhite : kInk);
  }
  return fmt::format("url(#{}) {}", id, paint.fill);  // the colour alone, where patterns are not drawn
}

void Picture::box(const Box& box, const Paint& paint, const Data& data) {
  body_ += fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" fill="{}"{}{}/>)"
                       "\n",
                       number(box.x), number(box.y), number(box.width), number(box.height), fill_of(paint),
                       paint.outline.empty() ? "" : fmt::format(R"( stroke="{}")", paint.outline), attributes(data));
}

void Picture::line(Point from, Point to, const Pen& pen) {
  body_ += fmt::format(R"(<line x1="{}" y1="{}" x2="{}" y2="{}" stroke="{}" stroke-width="{}"{}/>)"
                       "\n",
                       number(from.x), number(from.y), number(to.x), number(to.y), pen.colour, number(pen.width),
                       pen.is_dashed ? R"( stroke-dasharray="6 4")" : "");
}

void Picture::marker(Point at, Marker marker, double size, const Paint& paint, const Data& data) {
  body_ += fmt::format(R"xml(<path transform="translate({} {}) scale({})" d="{}" fill="{}"{}{}/>)xml"
                       "\n",
                       number(at.x), number(at.y), number(size / 10), kMarkerPaths.at(static_cast<std::size_t>(marker)),
                       paint.fill, paint.outline.empty() ? "" : fmt::format(R"( stroke="{}")", paint.outline),
                       attributes(data));
}

void Picture::text(Point at, std::string_view words, const Font& font) {
  constexpr std::array<std::string_view, 3> kAnchors = {"", R"( text-anchor="middle")", R"( text-anchor="end")"};
  constexpr double kBoldWidth = 1.06;
  constexpr double kMostShrunk = 0.7;
  constexpr double kMiddleToBaseline = 0.35;  // not every renderer knows dominant-baseline
  if (words.empty()) return;
  std::string shown = printable(words);
  double size = font.size;
  const double room = font.is_bold ? font.room / kBoldWidth : font.room;
  if (room != 0 && text_width(shown, size) > room) {
    size = std::max({std::floor(room / text_width(shown, 1)), font.size * kMostShrunk, kSmallestFont});
    if (text_width(shown, size) > room) shown = cut_to(shown, room / size);
  }
  const std::string turn = font.slant == 0 ? ""
                                           : fmt::format(R"xml( transform="rotate({} {} {})")xml", number(-font.slant),
                                                         number(at.x), number(at.y));
  body_ += fmt::format(R"(<text x="{}" y="{}" font-size="{}"{}{}{}{}>{}</text>)"
                       "\n",
                       number(at.x), number(at.y + kMiddleToBaseline * size), number(size),
                       kAnchors.at(static_cast<std::size_t>(font.anchor)), font.is_bold ? R"( font-weight="bold")" : "",
                       font.colour == kInk ? "" : fmt::format(R"( fill="{}")", font.colour), turn, escaped(shown));
}

bool Picture::label(const Box& box, std::string_view words, double largest, std::string_view colour) {
  const double size = std::floor(std::min({largest, box.height * 0.9, box.width / text_width(words, 1)}));
  if (size < kSmallestFont) return false;
  text(box.centre(), words, {.size = size, .anchor = Anchor::middle, .is_bold = true, .colour = colour});
  return true;
}

void Picture::begin_group(const Data& data) { body_ += "<g" + attributes(data) + ">\n"; }

void Picture::end_group() { body_ += "</g>\n"; }

std::string Picture::finish(double bottom, const std::vector<Key>& legend, std::string_view note) {
  constexpr double kLine = 32;
  constexpr double kSwatchWidth = 30;
  constexpr double kSwatchHeight = 24;
  constexpr double kHeadingWidth = 76;
  double left = kMargin;
  Point at = {left, bottom + kLine};
  begin_group({{"part", "legend"}});
  for (const Key& key : legend) {
    const double width = kSwatchWidth + 8 + text_width(key.meaning, Font().size);
    if (!key.heading.empty()) {
      left = kMargin + kHeadingWidth;
      at = {left, &key == &legend.front() ? at.y : at.y + kLine};
      text({kMargin, at.y}, key.heading, {.is_bold = true});
    }
    if (at.x + width > width_ - kMargin) at = {left, at.y + kLine};
    const double height = kSwatchHeight * key.height;
    const Box swatch = {at.x, at.y - height / 2, kSwatchWidth, height};
    key.marker == Marker::none ? box(swatch, key.paint) : marker(swatch.centre(), key.marker, 18, key.paint);
    if (!key.label.empty()) label(swatch, key.label, 16, key.paint.fill == kBlue ? kWhite : kInk);
    text({swatch.right() + 8, at.y}, key.meaning);
    at.x += width + 20;
  }
  end_group();
  for (const std::string& sentence : split(note, '\n')) {
    if (!sentence.empty())
      text({kMargin, at.y += kLine}, sentence, {.colour = kDarkGrey, .room = width_ - 2 * kMargin});
  }

  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img"
     font-family="Arial, Helvetica, 'Liberation Sans', sans-serif" fill="{2}">
<title>{3}</title>
<defs>
{4}</defs>
<rect x="0" y="0" width="{0}" height="{1}" fill="{5}"/>
{6}</svg>
)",
                     number(std::ceil(width_)), number(std::ceil(at.y + kMargin)), kInk, escaped(title_), patterns_,
                     kWhite, body_);
}

}  // namespace halfwarp::svg
