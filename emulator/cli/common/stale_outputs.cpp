#include "emulator/cli/common/stale_outputs.hpp"

#include <filesystem>
#include <map>

namespace halfwarp::cli {
namespace {

using FileVersion = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

/// Nothing, unless it is a plain file with something in it.
std::optional<FileVersion> version_of_file(const std::string& path) {
  std::error_code problem;
  const std::uintmax_t size = std::filesystem::file_size(path, problem);
  if (problem || size == 0) return std::nullopt;
  return FileVersion{std::filesystem::last_write_time(path, problem), size};
}

}  // namespace

int run_warning_of_stale_outputs(const Command& command, const Arguments& arguments, Console& console) {
  std::map<std::string, FileVersion> before;
  for (const char* flag : {"html", "trace"}) {
    const std::optional<InputValue> path = arguments.get(flag);
    if (!path) continue;
    if (const auto version = version_of_file(path->text)) before[path->text] = *version;
  }
  const auto warn = [&] {
    for (const auto& [path, version] : before) {
      if (version_of_file(path) == version) console.warn(path + " was not written, and still shows an earlier run");
    }
  };
  try {
    const int status = command.run(arguments, console);
    if (status != 0) warn();
    return status;
  } catch (...) {
    warn();
    throw;
  }
}

}  // namespace halfwarp::cli
