#include "emulator/gpu/events/reason.hpp"

#include <fmt/core.h>

#include "emulator/support/text.hpp"

namespace halfwarp {

std::string Reason::text() const {
  std::string text;
  std::size_t used = 0;
  for (std::string_view rest = words_; !rest.empty();) {
    const bool is_warps = rest.starts_with("{w}");
    if ((is_warps || rest.starts_with("{n}")) && used < values_.size()) {
      const std::uint64_t value = values_.at(used++);
      text += is_warps ? warps_text(value) : std::to_string(value);
      rest.remove_prefix(3);
    } else if (rest.starts_with("{is}")) {
      text += used != 0 && count(values_.at(used - 1)) > 1 ? "are" : "is";
      rest.remove_prefix(4);
    } else {
      text += rest.front();
      rest.remove_prefix(1);
    }
  }
  return text;
}

std::string warps_text(WarpSet warps) {
  std::vector<std::string> runs;
  while (warps != 0) {
    const unsigned first = lowest(warps);
    const auto length = static_cast<unsigned>(std::countr_one(warps >> first));
    const unsigned last = length > 2 ? first + length - 1 : first;
    runs.push_back(last == first ? fmt::format("w{}", first) : fmt::format("w{}-w{}", first, last));
    warps &= ~low_bits(last + 1);
  }
  return runs.empty() ? "no warp" : join(runs);
}

}  // namespace halfwarp
