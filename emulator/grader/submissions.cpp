#include "emulator/grader/submissions.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "emulator/support/files.hpp"
#include "emulator/support/host_error.hpp"
#include "emulator/support/input_limits.hpp"
#include "emulator/support/plain_text.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp {
namespace fs = std::filesystem;
namespace {

using Paths = std::vector<std::string>;

bool is_litter(const fs::path& path) {
  const std::string name = path.filename().string();
  return name.starts_with('.') || name == "__MACOSX" || name == "Thumbs.db" || name == "desktop.ini";
}

Paths extensions_for(const LaunchFile& file, const Paths& wanted_names) {
  Paths extensions;
  for (const std::string& name : wanted_names) {
    if (std::ranges::count(extensions, extension_of(name)) == 0) extensions.push_back(extension_of(name));
  }
  if (!extensions.empty()) return extensions;
  return file.is_whole_program ? Paths{".cu", ".cpp", ".cc", ".cxx", ".c"} : Paths{".cu", ".cl", ".asm", ".ptx", ".ll"};
}

Paths files_under(const std::string& folder) try {
  Paths files;
  for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::end(entry); ++entry) {
    if (is_litter(entry->path()) || entry->path().filename() == "CMakeFiles") {
      entry.disable_recursion_pending();
    } else if (std::error_code broken; entry->is_regular_file(broken)) {
      files.push_back(entry->path().string());
    }
  }
  std::ranges::sort(files);
  return files;
} catch (const fs::filesystem_error& error) {
  throw HostError({folder}, "cannot read this folder: " + error.code().message());
}

/// Keeps those that are wanted, unless none is.
template <class Predicate>
void prefer(Paths& paths, const Predicate& is_wanted) {
  if (paths.size() > 1 && std::ranges::any_of(paths, is_wanted)) std::erase_if(paths, std::not_fn(is_wanted));
}

std::string listed(const Paths& paths, const std::string& folder) {
  constexpr std::size_t kMostListed = 5;
  Paths names;
  for (std::size_t i = 0; i < std::min(paths.size(), kMostListed); ++i)
    names.push_back(fs::path(paths[i]).lexically_relative(folder).string());
  return join(names) + (paths.size() > kMostListed ? " and more" : "");
}

void require_readable(const Paths& sources) {
  for (const std::string& source : sources) {
    if (access(source.c_str(), R_OK) != 0)
      throw HostError({source}, "cannot read this file: " + std::generic_category().message(errno));
  }
}

Paths sources_in_folder(const std::string& folder, const LaunchFile& file, const Paths& wanted_names) {
  const Paths extensions = extensions_for(file, wanted_names);
  const Paths all = files_under(folder);
  Paths sources = all;
  std::erase_if(sources,
                [&](const std::string& path) { return std::ranges::count(extensions, extension_of(path)) == 0; });
  if (sources.empty()) {
    throw InputError({folder}, fmt::format("there is no source ({}) here{}", join(extensions),
                                           all.empty() ? "" : ", only " + listed(all, folder)));
  }
  prefer(sources, [&](const std::string& path) {
    const std::string name = lower_case(fs::path(path).filename().string());
    return std::ranges::any_of(wanted_names, [&](const std::string& wanted) { return lower_case(wanted) == name; });
  });
  require_readable(sources);
  if (file.is_whole_program) return sources;

  if (!file.launches.empty() && file.launches.front().kernel) {
    const std::string& named = file.launches.front().kernel->text;
    prefer(sources, [&, kernel = named.substr(0, named.find('<'))](const std::string& path) {
      const std::string bytes = read_at_most(path, input_limits::kSourceBytes, "a source file", {});
      return replace_all(bytes, std::string_view("\0", 1), "").find(kernel) != std::string::npos;  // in UTF-16 too
    });
  }
  if (sources.size() > 1)
    throw InputError({folder}, "several files could be the one to grade: " + listed(sources, folder) + "; keep one");
  return sources;
}

fs::path plain_path(const std::string& path) {
  const fs::path whole = fs::absolute(path).lexically_normal();
  return whole.has_filename() ? whole : whole.parent_path();
}

}  // namespace

bool is_same_file(const std::string& first, const std::string& second) {
  std::error_code ignored;
  return fs::equivalent(first, second, ignored);
}

std::vector<Submission> submissions_at(const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    if (!file_exists(path)) throw InputError({path}, "there is no such file or folder");
  }
  fs::path common = plain_path(paths.front()).parent_path();
  for (const std::string& path : paths) {
    const fs::path folder = plain_path(path).parent_path();
    while (std::ranges::mismatch(common, folder).in1 != common.end()) common = common.parent_path();
  }
  std::set<std::string> names;
  std::vector<Submission> submissions;
  for (const std::string& path : paths) {
    const std::string name = plain_path(path).lexically_relative(common).string();
    if (names.insert(name).second) submissions.push_back({name, path});
  }
  return submissions;
}

std::vector<Submission> submissions_in(const std::string& folder, const std::vector<std::string>& others) try {
  std::vector<Submission> submissions;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string path = entry.path().string();
    if (!is_litter(path) && std::ranges::none_of(others, [&](const auto& other) { return is_same_file(path, other); }))
      submissions.push_back({entry.path().filename().string(), path});
  }
  if (submissions.empty()) throw InputError({folder}, "there is no submission in this folder");
  std::ranges::sort(submissions, {}, &Submission::name);
  return submissions;
} catch (const fs::filesystem_error& error) {
  throw InputError({folder}, "cannot read this folder: " + error.code().message());
}

std::vector<std::string> sources_of(const std::string& submission, const LaunchFile& file) {
  Paths wanted_names;
  if (const InputValue* names = file.grading.find("submission")) {
    for (const InputValue& name : names->as_list()) wanted_names.push_back(name.text);
  }
  std::error_code ignored;
  if (fs::is_directory(submission, ignored)) return sources_in_folder(submission, file, wanted_names);
  require_readable({submission});
  const Paths extensions = extensions_for(file, wanted_names);
  if (!fs::is_regular_file(submission, ignored) || std::ranges::count(extensions, extension_of(submission)) == 0)
    throw InputError({submission},
                     fmt::format("this is not a source ({}), or a folder that holds one", join(extensions)));
  return {submission};
}

}  // namespace halfwarp
