// The kernels of Thrust and CUB do two things on purpose that the checks cannot tell from mistakes, and so allow in
// them. They move the unused end of their last tile through shared memory, and drop it only afterwards. And a block of
// a scan tells the next, with no fence, that it has read its tile, which that one may then overwrite.
#pragma once

#include <string_view>

namespace halfwarp {

inline bool is_library_kernel(std::string_view name) {
  return name.starts_with("thrust::") || name.starts_with("cub::");
}

}  // namespace halfwarp
