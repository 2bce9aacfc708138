#pragma once

#include <string_view>

namespace halfwarp {

/// page/page.html with its styles and scripts in it; page/embed.cmake writes the definition.
std::string_view page_template();

/// The same for page/sweep/.
std::string_view sweep_page_template();

}  // namespace halfwarp
