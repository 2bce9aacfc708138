// How the engine meets its JavaScript, which is web/play/engine/instance.js. Nearly everything passes through files,
// in a file system that both can see. The user's files lie at its root, since that is clang's working folder.
#pragma once

#include <cstddef>
#include <string>

namespace halfwarp::browser {

/// Holds config/ and include/, and the files that pass between the two sides.
inline std::string own_path(const std::string& name) { return "/usr/halfwarp/" + name; }

/// Between the words of a command, and the fields of a compiled source.
constexpr char kSeparator = '\0';

// These are defined in imports.js.
extern "C" {

/// Returns clang's exit status, or -1 if it crashed. It has then written its messages to `log_path`.
int host_run_clang(const char* words, std::size_t bytes, const char* log_path);

void host_show_progress(double done, double total, const char* text);
}

}  // namespace halfwarp::browser
