// The bits of integer and floating-point literals.
#include <bit>
#include <charconv>
#include <cmath>

#include "emulator/support/number.hpp"
#include "isa/llvm/reading/parser.hpp"
#include "isa/narrow_floats.hpp"

namespace halfwarp::llvm {
namespace {

using LiteralWords = std::vector<std::uint64_t>;

/// words = words * factor + added, half a word at a time.
void multiply_and_add(LiteralWords& words, std::uint64_t factor, std::uint64_t added) {
  for (std::uint64_t& word : words) {
    const std::uint64_t low = (word & UINT32_MAX) * factor + added;
    const std::uint64_t high = (word >> 32U) * factor + (low >> 32U);
    word = high << 32U | (low & UINT32_MAX);
    added = high >> 32U;
  }
}

std::optional<LiteralWords> integer_words(std::string_view text, unsigned bits) {
  if (text == "true" || text == "false") return bits == 1 ? std::optional(LiteralWords{text == "true"}) : std::nullopt;
  const bool is_negative = text.starts_with('-');
  text.remove_prefix(is_negative ? 1 : 0);
  if (text.empty() || text.find_first_not_of("0123456789") != std::string::npos) return std::nullopt;
  LiteralWords words((bits + 63) / 64);
  for (const char digit : text) multiply_and_add(words, 10, static_cast<std::uint64_t>(digit - '0'));
  if (is_negative) {
    for (std::uint64_t& word : words) word = ~word;
    multiply_and_add(words, 1, 1);
  }
  return words;
}

std::optional<std::uint64_t> hexadecimal(const std::string& digits) {
  std::uint64_t bits = 0;
  const char* end = digits.data() + digits.size();
  const auto [stop, problem] = std::from_chars(digits.data(), end, bits, 16);
  return stop == end && problem == std::errc() ? std::optional(bits) : std::nullopt;
}

/// A NaN keeps its payload, which the host's conversion might change.
std::uint64_t as_single(double real) {
  if (!std::isnan(real)) return std::bit_cast<std::uint32_t>(static_cast<float>(real));
  const auto bits = std::bit_cast<std::uint64_t>(real);
  return (bits >> 32U & 0x8000'0000) | (bits >> 29U & 0x7FFF'FFFF);
}

/// Halves are written as their own bits, after 0xH or 0xR. Any other float is written as a double.
std::optional<std::uint64_t> float_bits(const std::string& text, Format format) {
  if (text.starts_with(format == Format::f16 ? "0xH" : "0xR")) return hexadecimal(text.substr(3));
  std::optional<double> real;
  if (text.starts_with("0x")) {
    if (const auto bits = hexadecimal(text.substr(2))) real = std::bit_cast<double>(*bits);
  } else if (const auto number = Number::parse(text.substr(text.starts_with('-') ? 1 : 0)); number && number->is_real) {
    real = text.starts_with('-') ? -number->real : number->real;
  }
  if (!real) return std::nullopt;
  if (format == Format::f64) return std::bit_cast<std::uint64_t>(*real);
  if (format == Format::f32) return as_single(*real);
  return NarrowFloat(format == Format::f16 ? halfwarp::Type::f16 : halfwarp::Type::bf16).bits_of(*real);
}

}  // namespace

std::optional<std::vector<std::uint64_t>> literal_words(const std::string& text, Scalar type) {
  if (!type.is_float()) return integer_words(text, type.bits);
  if (type.format == Format::other_float) return LiteralWords(2);  // whatever uses it is refused
  const auto bits = float_bits(text, type.format);
  return bits ? std::optional(LiteralWords{*bits}) : std::nullopt;
}

}  // namespace halfwarp::llvm
