// Takes the place of support/floats/real_text.cpp, since Emscripten's std::from_chars reads only integers.
#include "emulator/support/floats/real_text.hpp"

#include <fast_float/fast_float.h>

#include <cmath>

namespace halfwarp {

std::optional<double> take_real(std::string_view& text) {
  double value = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc()) return std::nullopt;
  const auto length = static_cast<std::size_t>(end - text.data());
  // Before version 4, it gives 0 or an infinity for a number that is out of range.
  const std::string_view digits = text.substr(0, length).substr(0, text.find_first_of("eE"));
  if ((value == 0 || std::isinf(value)) && digits.find_first_of("123456789") != std::string_view::npos)
    return std::nullopt;
  text.remove_prefix(length);
  return value;
}

}  // namespace halfwarp
