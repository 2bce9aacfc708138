#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>

#include "emulator/support/host_error.hpp"
#include "emulator/support/interrupts.hpp"
#include "emulator/toolchain/process.hpp"

namespace halfwarp {
namespace fs = std::filesystem;

TemporaryFolder::TemporaryFolder() {
  std::error_code error;
  folder_ = (fs::temp_directory_path(error) / "halfwarp-XXXXXX").string();
  if (error || mkdtemp(folder_.data()) == nullptr) throw HostError("cannot make a temporary folder; check TMPDIR");
}

void TemporaryFolder::require_room(std::uint64_t bytes) const {
  rlimit largest{};
  getrlimit(RLIMIT_FSIZE, &largest);
  const std::string trial = path("room");
  const int file = open(trial.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  const int error = file < 0                   ? errno
                    : largest.rlim_cur < bytes ? EFBIG
                                               : posix_fallocate(file, 0, static_cast<off_t>(bytes));
  if (file >= 0) close(file);
  unlink(trial.c_str());
  if (error == 0) return;
  stop_if_interrupted();
  throw HostError("there is too little room for temporary files in " + fs::path(folder_).parent_path().string() + ": " +
                  std::generic_category().message(error) + "; make room, or set TMPDIR");
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

}  // namespace halfwarp
