// Builds a whole CUDA program with clang: each file's kernels to PTX, its host code to an object that
// holds them, and the objects to a program that is linked with halfwarp's runtime.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "emulator/toolchain/build_inputs.hpp"

namespace halfwarp {

struct Build {
  enum class Goal { program, objects, ptx };

  std::vector<std::string> inputs{};  // sources, objects and libraries
  std::string output{};               // if empty: a.out, or named after each source
  Goal goal = Goal::program;
  bool is_all_cuda = false;     // whatever a source's name ends in
  unsigned register_limit = 0;  // nvcc's -maxrregcount, or 0

  // Clang's own flags.
  std::vector<std::string> common_flags{};
  std::vector<std::string> host_flags{};
  std::vector<std::string> link_flags{};

  std::vector<std::string> ignored_flags{};  // of nvcc's, that would have changed the kernels
  std::vector<unsigned> capabilities{};      // that -arch and -gencode name, each times ten
};

/// Objects are cached, as kernels are. Throws an InputError with clang's messages.
void build(const Build& wanted, const std::function<void(const std::string&)>& warn);

/// From nvcc's flags. An unknown one is an error.
Build build_from_nvcc_words(const std::vector<std::string>& words);

}  // namespace halfwarp
