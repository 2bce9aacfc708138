#include "emulator/support/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <optional>
#include <system_error>
#include <utility>

#include "emulator/support/host_error.hpp"
#include "emulator/support/input_limits.hpp"
#include "emulator/support/interrupts.hpp"
#include "emulator/support/pieces.hpp"
#include "emulator/support/plain_text.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp {
namespace fs = std::filesystem;
namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

/// `flags` say what happens if the file exists.
std::error_code write_directly(const fs::path& path, int flags, const Pieces& pieces) {
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666);
  if (file < 0) return last_error();
  std::error_code error;
  pieces([&](std::string_view bytes) {
    while (!bytes.empty() && !error) {
      const ssize_t written = write(file, bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR) error = last_error();
      if (is_interrupted()) error = std::make_error_code(std::errc::interrupted);
      if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
  });
  return close(file) != 0 && !error ? last_error() : error;
}

/// The regular file, old or new, that the path or its links lead to. Nothing for a device, a pipe or an open
/// stream such as /dev/stdout, which must be written in place.
std::optional<fs::path> replaceable_file(fs::path path) {
  constexpr unsigned kMostLinks = 40;
  std::error_code ignored;
  for (unsigned links = 0; fs::is_symlink(path, ignored); ++links) {
    const bool is_stream = fs::canonical(path.parent_path(), ignored).string().starts_with("/proc/");
    if (is_stream || links == kMostLinks) return std::nullopt;
    path = path.parent_path() / fs::read_symlink(path, ignored);
  }
  return fs::exists(path, ignored) && !fs::is_regular_file(path, ignored) ? std::nullopt : std::optional(path);
}

std::error_code why_unwritable(const std::string& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) return std::make_error_code(std::errc::is_a_directory);
  if (access(path.c_str(), W_OK) != 0 && errno != ENOENT) return last_error();
  const auto file = replaceable_file(path);
  return file && access((file->parent_path() / ".").c_str(), W_OK) != 0 ? last_error() : std::error_code();
}

std::error_code write_and_rename(const fs::path& path, const Pieces& pieces) {
  fs::path partial;
  std::error_code error = std::make_error_code(std::errc::file_exists);
  for (unsigned attempt = 0; error == std::errc::file_exists; ++attempt) {
    partial = path.parent_path() / (".halfwarp-" + std::to_string(getpid()) + '-' + std::to_string(attempt));
    error = write_directly(partial, O_EXCL, pieces);
  }
  std::error_code ignored;
  if (const fs::file_status old = fs::status(path, ignored); fs::exists(old))
    fs::permissions(partial, old.permissions(), ignored);
  if (!error) fs::rename(partial, path, error);
  if (error) fs::remove(partial, ignored);
  return error;
}

void require_written(std::error_code error, const std::string& path, const Location& asked_at = {}) {
  if (!error) return;
  stop_if_interrupted();
  throw HostError(asked_at, "cannot write " + path + ": " + error.message());
}

}  // namespace

SourceFile SourceFile::from_text(std::string path, std::string_view text) {
  const std::string plain = plain_text(text, path);
  if (static_cast<std::uint64_t>(std::ranges::count(plain, '\n')) > input_limits::kSourceLines)
    throw InputError({path},
                     "this file has more than " + with_commas(input_limits::kSourceLines) + " lines, the limit");
  SourceFile file{std::move(path), {}};
  for (std::string_view rest = plain; !rest.empty();) file.lines.emplace_back(take_line(rest));
  return file;
}

SourceFile SourceFile::read(const std::string& path, const Location& asked_at) {
  return from_text(path, read_at_most(path, input_limits::kSourceBytes, "a source file", asked_at));
}

Location SourceFile::at(unsigned line, unsigned column) const {
  // Places are copied for each token, so a vast line is not quoted.
  constexpr std::size_t kLongestQuoted = 10'000;
  const bool is_quoted = line >= 1 && line <= lines.size() && lines[line - 1].size() <= kLongestQuoted;
  return {path, line, column, is_quoted ? lines[line - 1] : ""};
}

std::string read_file(const std::string& path, const Location& asked_at) {
  return read_at_most(path, input_limits::kFileBytes, "any file", asked_at);
}

void write_pieces(const std::string& path, const Pieces& pieces) {
  stop_if_interrupted();
  require_written(why_unwritable(path), path);
  const auto file = replaceable_file(path);
  require_written(file ? write_and_rename(*file, pieces) : write_directly(path, O_TRUNC, pieces), path);
}

void write_file(const std::string& path, std::string_view bytes) {
  write_pieces(path, [&](const auto& write) { write(bytes); });
}

void check_output_path(const std::string& path, const Location& asked_at) {
  if (path.empty() || path.starts_with('-')) throw InputError(asked_at, "this needs a file to write to");
  for (const char* source :
       {".asm", ".yaml", ".yml", ".ptx", ".ll", ".cu", ".cuh", ".cl", ".c", ".cpp", ".h", ".hpp"}) {
    if (extension_of(path) == source)
      throw InputError(asked_at,
                       "this names a file to write, and will not write over a " + std::string(source) + " file");
  }
  require_written(why_unwritable(path), path, asked_at);
}

bool file_exists(const std::string& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

std::string extension_of(const std::string& path) { return lower_case(fs::path(path).extension().string()); }

std::string stem_of(const std::string& path) { return fs::path(path).stem().string(); }

std::string path_beside(const std::string& file, const std::string& path) {
  const fs::path folder = fs::path(file).parent_path();
  std::string as_written = (folder / path).string();
  if (path.find('\\') == std::string::npos || file_exists(as_written)) return as_written;
  const std::string from_windows = (folder / replace_all(path, "\\", "/")).string();
  return file_exists(from_windows) ? from_windows : as_written;
}

}  // namespace halfwarp
