// Where a system keeps its libraries and their headers.
#pragma once

#include <string_view>

namespace halfwarp {

inline bool is_system_header(std::string_view path) {
  return path.starts_with("/usr/include/") || path.starts_with("/usr/local/include/");
}

/// Not all of /usr: the installed examples are there, and so are Python's packages and the work of many a container.
inline bool is_system_path(std::string_view path) {
  const bool is_in_lib =
      path.starts_with("/usr/lib/") || path.starts_with("/usr/lib64/") || path.starts_with("/usr/local/lib/");
  return is_system_header(path) || (is_in_lib && path.find("-packages/") == std::string_view::npos);
}

}  // namespace halfwarp
