// Whether a source could care about a macro, so that a mistyped -D or --vary is noticed.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace halfwarp {

std::string without_comments(std::string_view text);

/// Whether it is the system's or halfwarp's.
bool is_library_header(const std::string& path);

/// `inputs` are all the files that compiling `source` read. If in doubt, it does.
bool may_use_macro(const std::string& name, const std::string& source, const std::vector<std::string>& inputs);

}  // namespace halfwarp
