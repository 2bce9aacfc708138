// Where halfwarp's own files are.
#pragma once

#include <string>

namespace halfwarp {

enum class OwnFile { presets, examples, cuda_headers, cuda_runtime, own_headers, library_headers };

/// A folder, or for `cuda_runtime` the shared library. `library_headers` holds halfwarp/plugin.hpp, and `own_headers`
/// what that includes. It need not exist.
std::string path_of(OwnFile file);

/// The file that this process runs, as an absolute path without links.
const std::string& running_program() noexcept;

}  // namespace halfwarp
