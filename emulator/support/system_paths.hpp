// Where a system keeps its libraries and their headers.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace halfwarp {

/// Not all of /usr: the installed examples are there, and so is the work of many a container.
inline bool is_system_path(std::string_view path) {
  constexpr std::array<std::string_view, 5> kFolders = {"/usr/include/", "/usr/lib/", "/usr/lib64/",
                                                        "/usr/local/include/", "/usr/local/lib/"};
  return std::ranges::any_of(kFolders, [&](std::string_view folder) { return path.starts_with(folder); });
}

}  // namespace halfwarp
