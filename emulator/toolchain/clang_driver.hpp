// What every use of clang shares: finding it, running it within limits, and saying why it failed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "emulator/toolchain/dialect/execution_spaces.hpp"
#include "emulator/toolchain/process.hpp"

namespace halfwarp::clang_driver {

using Words = std::vector<std::string>;

Words operator+(Words first, const Words& second);

/// The newest that the headers are known to work with. To pass over a plain `clang` that is too old, it must run it,
/// which in a browser would be slow and needless.
std::optional<std::string> find_clang(bool checks_version = true);

/// Throws an InputError at the source if there is none.
std::string require_clang(const std::string& source);

/// Changes when the program does.
Words identity_of(const std::string& program);

std::string version_of(const std::string& clang);

/// Clang would take a path such as `-x` for a flag, `@x` for a file of flags, and after an empty one, the next word.
std::string as_argument(const std::string& path);
Words with_plain_paths(Words flags);

/// For the device's side of a CUDA file, and the host's.
Words cuda_flags();

/// Those of them that `clang -cc1` takes too.
Words cuda_dialect_flags();

/// The runs of clang for one source, which share a time limit and a temporary folder.
class Compilation {
 public:
  /// With the source as the preprocessor gave it, a function's declarations need not agree on its execution spaces.
  explicit Compilation(std::string source, std::string_view preprocessed = {});

  std::string path(const std::string& name) const { return folder_.path(name); }

  /// Compiles the source, whatever its encoding, and returns clang's warnings. Throws an InputError if it fails.
  std::string compile(const Words& command, const std::string& output);

  /// A step that does not read the source.
  std::string run(const Words& command);

  /// The files that `compile` read, apart from those in its own folder.
  Words inputs() const;

 private:
  ProcessResult attempt(const Words& command);
  void require_success(const ProcessResult& result) const;

  std::string source_;
  std::vector<dialect::MissingSpaces> missing_spaces_;
  TemporaryFolder folder_;
  double seconds_spent_ = 0;
};

}  // namespace halfwarp::clang_driver
