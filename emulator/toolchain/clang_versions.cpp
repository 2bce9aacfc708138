#include "emulator/toolchain/clang_versions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "emulator/support/files.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp::clang_driver {
namespace {

constexpr int kOldestClang = 14;
constexpr int kBestClang = 19;
constexpr int kNewestTriedClang = 22;
constexpr int kNewestSoughtClang = 30;

std::vector<std::string> release_field(const std::string& os_release, const std::string& key) {
  for (std::string line : split(os_release, '\n')) {
    std::erase(line, '"');
    if (line.starts_with(key + '=')) return split(line.substr(key.size() + 1), ' ');
  }
  return {};
}

}  // namespace

std::vector<std::string> clang_names() {
  std::vector<std::string> names;
  const auto add = [&](int version) { names.push_back(fmt::format("clang-{}", version)); };
  for (int version = kBestClang; version >= kOldestClang; --version) add(version);
  names.emplace_back("clang");
  for (int version = kNewestTriedClang; version > kBestClang; --version) add(version);
  for (int version = kNewestTriedClang + 1; version <= kNewestSoughtClang; ++version) add(version);
  return names;
}

bool is_too_old(std::string_view version) {
  constexpr std::string_view kBefore = "clang version ";
  const std::size_t at = version.find(kBefore);
  if (at == std::string_view::npos) return false;
  int major = kOldestClang;
  std::from_chars(version.data() + at + kBefore.size(), version.data() + version.size(), major);
  return major < kOldestClang;
}

std::string command_for_clang(const std::string& os_release) {
  const auto has = [&](const char* key, const char* word) {
    return std::ranges::count(release_field(os_release, key), word) != 0;
  };
  const auto is_like = [&](const char* name) { return has("ID", name) || has("ID_LIKE", name); };
  // On these two, the package that is called clang is too old.
  if (has("VERSION_CODENAME", "bullseye")) return "apt-get install clang-16";
  if (has("UBUNTU_CODENAME", "focal")) return "apt-get install clang-18";
  if (is_like("fedora") || is_like("rhel")) return "dnf install clang";
  if (is_like("suse")) return "zypper install clang gcc-c++";
  if (is_like("arch")) return "pacman -S clang";
  return "apt-get install clang";
}

std::string need_of_clang(const std::string& old_version) {
  const std::string release = "/etc/os-release";
  return fmt::format("compiling this needs clang, version {} or later{}: install it ({}), or name it in HALFWARP_CLANG",
                     kOldestClang, old_version.empty() ? "" : ", not " + old_version,
                     command_for_clang(file_exists(release) ? read_file(release) : ""));
}

std::optional<std::string> advice_on_standard_library(const std::string& output) {
  for (const char* header : {"cmath", "cstddef", "cstdint", "cstdio", "cstdlib", "cstring", "new", "type_traits"}) {
    if (output.find(fmt::format("'{}' file not found", header)) != std::string::npos)
      return "clang finds no C++ library: install that of the GCC that 'clang -v' selects (for GCC 12, apt-get "
             "install libstdc++-12-dev)";
  }
  return std::nullopt;
}

}  // namespace halfwarp::clang_driver
