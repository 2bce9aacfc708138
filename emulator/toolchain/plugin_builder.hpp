// Compiles a plug-in's source to a shared library, or takes that from the cache.
#pragma once

#include <string>

#include "emulator/toolchain/process.hpp"

namespace halfwarp {

struct BuiltPlugin {
  std::string path;    // in the folder
  std::string digest;  // of the user's own files
};

BuiltPlugin build_plugin(const std::string& source, const TemporaryFolder& folder);

}  // namespace halfwarp
