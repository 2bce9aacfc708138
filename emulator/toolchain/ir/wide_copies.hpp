// Clang copies a structure eight bytes at a time, and a large one byte by byte in a loop. nvcc moves a float4 in one
// access, and that decides how many passes and transactions it takes.
#pragma once

#include <string>

namespace halfwarp::clang_driver {

/// Rewrites the IR's small aligned copies and fills as vector loads and stores.
std::string with_wide_copies(const std::string& ir);

}  // namespace halfwarp::clang_driver
