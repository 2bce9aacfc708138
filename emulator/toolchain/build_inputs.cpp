#include "emulator/toolchain/build_inputs.hpp"

#include "emulator/support/files.hpp"

namespace halfwarp {

Language language_of(const std::string& path) {
  const std::string extension = extension_of(path);
  if (extension == ".cu" || extension == ".cuh") return Language::cuda;
  if (extension == ".cpp" || extension == ".cc" || extension == ".cxx" || path.ends_with(".C")) return Language::cpp;
  return extension == ".c" ? Language::c : Language::none;
}

bool is_build_input(const std::string& path) {
  const std::string extension = extension_of(path);
  return language_of(path) != Language::none || extension == ".o" || extension == ".a" || extension == ".so";
}

}  // namespace halfwarp
