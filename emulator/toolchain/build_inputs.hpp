// The kinds of file that a whole program is built from, by their names.
#pragma once

#include <string>

namespace halfwarp {

enum class Language { none, cuda, cpp, c };

Language language_of(const std::string& path);

/// Whether `build` takes a file of this name.
bool is_build_input(const std::string& path);

}  // namespace halfwarp
