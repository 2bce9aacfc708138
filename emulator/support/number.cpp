#include "emulator/support/number.hpp"

#include <fmt/core.h>

#include <charconv>

#include "emulator/support/floats/real_text.hpp"

namespace halfwarp {
namespace {

std::optional<std::uint64_t> parse_whole(std::string_view text, int base) {
  std::uint64_t value = 0;
  const char* end = text.data() + text.size();
  const auto parsed = std::from_chars(&*text.begin(), end, value, base);
  return parsed.ec == std::errc() && parsed.ptr == end ? std::optional(value) : std::nullopt;
}

}  // namespace

std::optional<Number> Number::parse(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
  if (is_hex) text.remove_prefix(2);
  if (text.empty() || text.starts_with('-')) return std::nullopt;

  if (const auto whole = parse_whole(text, is_hex ? 16 : 10)) {
    if (!negative) return of_unsigned(*whole);
    if (*whole <= 1ULL << 63U) return of_integer(static_cast<std::int64_t>(0 - *whole));
  }
  if (is_hex) return std::nullopt;
  // As in C, "0.5f" is a number too.
  if (text.ends_with('f') && text.find('.') != std::string_view::npos) text.remove_suffix(1);
  const auto real = take_real(text);
  return real && text.empty() ? std::optional(of_real(negative ? -*real : *real)) : std::nullopt;
}

std::string Number::to_string() const {
  if (is_real) return fmt::format("{}", real);
  return real < 0 ? std::to_string(integer) : std::to_string(static_cast<std::uint64_t>(integer));
}

}  // namespace halfwarp
