// Names what a source compiles to, without a preprocessor. The name depends on the flags and on each file that the
// source could include, but not on the other files in its folder.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace halfwarp::browser {

struct SourceKey {
  SourceKey(const std::string& source, const std::vector<std::string>& flags);

  /// False if clang read a file of the user's that was not foreseen, as when macros put its name together.
  bool covers(const std::vector<std::string>& own_inputs) const;

  std::string for_any_gpu;  // the name if the source does not ask for __CUDA_ARCH__
  std::string for_this_gpu;

 private:
  std::set<std::string> files_;
};

/// Whether one of these files depends on the value of __CUDA_ARCH__.
bool asks_for_architecture(const std::vector<std::string>& paths, const std::vector<std::string>& flags);

}  // namespace halfwarp::browser
