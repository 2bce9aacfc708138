// Which versions of clang serve, and how to get one.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace halfwarp::clang_driver {

/// The names to look for on PATH, best first.
std::vector<std::string> clang_names();

/// `version` is the first line of `clang --version`. One that has no number passes.
bool is_too_old(std::string_view version);

/// The command that installs a clang that serves, on the system that this text of /etc/os-release describes.
std::string command_for_clang(const std::string& os_release);

/// What to tell a user who has no clang, or only this version of it.
std::string need_of_clang(const std::string& old_version);

/// Clang takes the C++ library of the newest GCC that it finds, whose headers may not be installed.
std::optional<std::string> advice_on_standard_library(const std::string& output);

}  // namespace halfwarp::clang_driver
