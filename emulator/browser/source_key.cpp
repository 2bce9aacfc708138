#include "emulator/browser/source_key.hpp"

#include <algorithm>
#include <filesystem>

#include "emulator/browser/host.hpp"
#include "emulator/support/digest.hpp"
#include "emulator/support/files.hpp"
#include "emulator/support/plain_text.hpp"
#include "emulator/support/text.hpp"
#include "emulator/toolchain/macro_use.hpp"
#include "isa/ptx/architecture.hpp"

namespace halfwarp::browser {
namespace fs = std::filesystem;
namespace {

std::string plain_path(const fs::path& path) { return fs::absolute(path).lexically_normal().string(); }

std::vector<fs::path> files_of_user() {
  const std::set<fs::path> not_the_users = {"/dev", "/proc", "/tmp", "/usr"};
  std::vector<fs::path> files;
  for (auto entry = fs::recursive_directory_iterator("/"); entry != fs::recursive_directory_iterator(); ++entry) {
    if (not_the_users.contains(entry->path())) entry.disable_recursion_pending();
    if (entry->is_regular_file()) files.push_back(entry->path());
  }
  return files;
}

/// The lines in which a file's name could lead clang to that file.
std::string lines_that_include(const std::string& text) {
  std::string kept;
  for (const std::string& line : split(replace_all(text, "\\\n", ""), '\n')) {
    if (trim(line).starts_with('#') || line.find("include") != std::string::npos) kept += line + '\n';
  }
  return kept;
}

/// A header in a folder that -I names comes before a library's header of the same name.
bool may_hide_library_header(const fs::path& file, const std::vector<std::string>& flags) {
  const bool is_header = file.extension() == ".h" || !file.has_extension();
  return is_header && std::ranges::any_of(flags, [&](const std::string& flag) {
           return flag.starts_with("-I") && file.string().starts_with(plain_path(fs::path(flag.substr(2)) / ""));
         });
}

}  // namespace

SourceKey::SourceKey(const std::string& source, const std::vector<std::string>& flags) : files_{plain_path(source)} {
  const std::vector<fs::path> candidates = files_of_user();
  std::string mentions = join(flags) + lines_that_include(read_file(source));
  for (std::size_t known = 0; known != files_.size();) {
    known = files_.size();
    for (const fs::path& file : candidates) {
      const bool may_be_read =
          mentions.find(file.filename().string()) != std::string::npos || may_hide_library_header(file, flags);
      if (may_be_read && files_.insert(file).second) mentions += lines_that_include(read_file(file));
    }
  }

  std::vector<std::string> parts = {source};
  std::string gpu = "for ";
  for (const std::string& flag : flags) (flag.starts_with(architecture::kFlag) ? gpu : parts.emplace_back()) += flag;
  for (const std::string& file : files_) parts.insert(parts.end(), {file, digest(read_file(file))});
  for_any_gpu = digest(join(parts, {&kSeparator, 1}));
  for_this_gpu = digest(for_any_gpu + gpu);
}

bool SourceKey::covers(const std::vector<std::string>& own_inputs) const {
  return std::ranges::all_of(own_inputs, [&](const std::string& path) { return files_.contains(plain_path(path)); });
}

bool asks_for_architecture(const std::vector<std::string>& paths, const std::vector<std::string>& flags) {
  const auto asks = [](std::string text) {
    // To ask whether it is defined is to ask whether this is device code.
    for (const char* harmless : {"defined(__CUDA_ARCH__)", "def __CUDA_ARCH__", "define __CUDA_ARCH__ __HW_ARCH"})
      text = replace_all(text, harmless, "");
    return text.find("CUDA_ARCH") != std::string::npos;
  };
  return std::ranges::any_of(flags, asks) || std::ranges::any_of(paths, [&](const std::string& path) {
           const std::string text = read_file(path);
           return asks(text) && asks(without_comments(text));
         });
}

}  // namespace halfwarp::browser
