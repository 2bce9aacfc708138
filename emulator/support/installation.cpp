// halfwarp's files are in one of three places, and it never tries a second, so that it cannot mix two versions:
// the source tree, while it runs where it was built; the prefix in which find_package found it, for a program that
// was linked that way; and otherwise the prefix around the running code. cmake/install.cmake fills those.
#include "emulator/support/installation.hpp"

#include <dlfcn.h>
#include <sys/auxv.h>

#include <filesystem>

namespace halfwarp {

/// halfwarp.hpp defines it in a program that was linked through find_package; in any other its address is null.
[[gnu::weak]] extern const char* const kFoundPrefix;

namespace {
namespace fs = std::filesystem;

/// A subproject is never installed, and its parent may put programs anywhere.
constexpr bool kIsSubproject = HALFWARP_IS_SUBPROJECT != 0;

/// A chroot may have no /proc. The name that was started is only second best, since after `#!` it is the script's.
fs::path find_running_program() {
  const auto* started = reinterpret_cast<const char*>(getauxval(AT_EXECFN));  // NOLINT(performance-no-int-to-ptr)
  std::error_code error;
  const fs::path path = fs::canonical("/proc/self/exe", error);
  return error ? fs::canonical(started, error) : path;
}

// The name that started the program may be relative, so it is resolved before the program can change its folder.
[[maybe_unused]] const std::string& kResolvedAtStart = running_program();

/// Empty for the source tree.
fs::path find_prefix() {
  if (kIsSubproject) return {};
  if (&kFoundPrefix != nullptr) return kFoundPrefix;
  Dl_info own{};
  Dl_info program{};
  dladdr(&kIsSubproject, &own);
  dladdr(reinterpret_cast<const void*>(getauxval(AT_ENTRY)), &program);  // NOLINT(performance-no-int-to-ptr)
  const bool is_library = own.dli_fbase != program.dli_fbase;

  // For a program, dladdr knows only the name that was typed.
  std::error_code ignored;
  const fs::path folder = fs::canonical(is_library ? own.dli_fname : running_program(), ignored).parent_path();
  if (fs::equivalent(folder, fs::path(HALFWARP_RUNTIME).parent_path(), ignored)) return {};  // the build folder
  return (folder / (is_library ? "../.." : "..")).lexically_normal();  // from lib/halfwarp, or bin
}

}  // namespace

const std::string& running_program() noexcept {
  static const std::string path = find_running_program();
  return path;
}

std::string path_of(OwnFile file) {
  static const fs::path prefix = find_prefix();
  const auto either = [](const char* built, const char* installed) {
    return prefix.empty() ? std::string(built) : (prefix / installed).string();
  };
  switch (file) {
    case OwnFile::presets: return either(HALFWARP_SOURCE_DIR "/config", "share/halfwarp/config");
    case OwnFile::examples: return either(HALFWARP_SOURCE_DIR "/programs", "share/halfwarp/programs");
    case OwnFile::cuda_headers: return either(HALFWARP_SOURCE_DIR "/emulator/cuda/include", "share/halfwarp/include");
    case OwnFile::own_headers: return either(HALFWARP_SOURCE_DIR, "include/halfwarp");
    case OwnFile::library_headers: return either(HALFWARP_SOURCE_DIR "/emulator/library", "include");
    default: return either(HALFWARP_RUNTIME, "lib/halfwarp/libhalfwarp_cudart.so");
  }
}

}  // namespace halfwarp
