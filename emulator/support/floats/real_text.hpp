// Reads a real number from text, whatever the locale.
#pragma once

#include <optional>
#include <string_view>

namespace halfwarp {

/// Removes the number at the start of the text. If there is none, or a double cannot hold it, the text stays.
std::optional<double> take_real(std::string_view& text);

}  // namespace halfwarp
