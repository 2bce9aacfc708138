#include "emulator/grader/secret_files.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "emulator/grader/submissions.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp {
namespace {

constexpr const char* kUsesSecret = "this submission uses one of the grader's own files, such as the solution";

bool is_secret(const std::string& path, const SecretFiles& secrets) {
  return is_same_file(path, secrets.launch_file) ||
         std::ranges::any_of(secrets.solutions, [&](const std::string& each) { return is_same_file(path, each); });
}

/// The FILE of a message that starts with FILE:LINE.
std::string file_of_message(const std::string& line) {
  for (std::size_t colon = line.find(':'); colon != std::string::npos; colon = line.find(':', colon + 1)) {
    if (std::isdigit(static_cast<unsigned char>(line[colon + 1])) != 0) return line.substr(0, colon);
  }
  return {};
}

}  // namespace

void SecretFiles::inspect(const Job& job) const {
  std::set<std::string> paths(job.own_sources().begin(), job.own_sources().end());
  for (const Kernel& kernel : job.program()->kernels) {
    for (const SourceLine& line : kernel.lines) {
      if (line.file) paths.insert(line.file->path);
    }
  }
  if (std::ranges::any_of(paths, [&](const std::string& path) { return is_secret(path, *this); }))
    throw InputError(kUsesSecret);
}

std::optional<Error> SecretFiles::censor(const Error& error) const {
  const Location& where = error.where();
  // The line could hold a hidden case too.
  if (is_same_file(where.file, launch_file))
    return where.text.empty() ? std::nullopt
                              : std::optional(Error(error.status(), {where.file, where.line}, error.cause()));
  const bool quotes_secret = std::ranges::any_of(
      split(error.what(), '\n'), [&](const std::string& line) { return is_secret(file_of_message(line), *this); });
  return quotes_secret ? std::optional(Error(Status::invalid, {}, kUsesSecret)) : std::nullopt;
}

}  // namespace halfwarp
