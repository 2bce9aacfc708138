// Compares what a whole program printed with what it should have. Line ends, empty lines and the amount of space
// between words do not matter.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace halfwarp {

struct ExpectedOutput {
  std::string text{};
  std::optional<double> tolerance{};   // as for a buffer; without it, numbers must be spelled alike
  std::vector<std::string> ignored{};  // a line that holds one of these is left out, such as one that gives a time

  /// The first difference, in words.
  std::optional<std::string> difference_from(std::string_view printed) const;
};

}  // namespace halfwarp
