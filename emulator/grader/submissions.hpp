// Finds the submissions of a class, and the sources of each. A submission is a file, or a folder of one student's.
#pragma once

#include "emulator/launch/request.hpp"

namespace halfwarp {

struct Submission {
  std::string name;  // its path from the folder that holds them all, so no two are alike
  std::string path;
};

/// Each path is one submission.
std::vector<Submission> submissions_at(const std::vector<std::string>& paths);

/// Each file and folder in it is one, except for `others` and for what an editor or an archiver leaves behind.
std::vector<Submission> submissions_in(const std::string& folder, const std::vector<std::string>& others);

/// The one source of a kernel, or all those of a whole program. Throws an InputError if the student has handed in the
/// wrong files, and a HostError if they cannot be read.
std::vector<std::string> sources_of(const std::string& submission, const LaunchFile& file);

bool is_same_file(const std::string& first, const std::string& second);

}  // namespace halfwarp
