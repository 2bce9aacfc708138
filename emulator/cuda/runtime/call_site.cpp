#include "emulator/cuda/runtime/call_site.hpp"

#include <dlfcn.h>
#include <fmt/core.h>
#include <link.h>
#include <unistd.h>
#include <unwind.h>

#include <filesystem>
#include <map>
#include <span>

#include "emulator/support/files.hpp"
#include "emulator/support/installation.hpp"
#include "emulator/support/system_paths.hpp"
#include "emulator/support/text.hpp"
#include "emulator/toolchain/process.hpp"

namespace halfwarp::cuda {
namespace fs = std::filesystem;
namespace {

fs::path working_folder() noexcept {
  std::error_code ignored;
  return fs::current_path(ignored);
}

// Where the user is, wherever the program goes.
const fs::path kFirstFolder = working_folder();

_Unwind_Reason_Code add_frame(_Unwind_Context* context, void* data) {
  auto& room = *static_cast<std::span<std::uintptr_t>*>(data);
  int is_exact = 0;  // where a signal struck; any other frame's address is after its call
  const std::uintptr_t address = _Unwind_GetIPInfo(context, &is_exact);
  room.front() = is_exact != 0 ? address : address - 1;
  room = room.subspan(1);
  return room.empty() ? _URC_END_OF_STACK : _URC_NO_REASON;
}

/// Nothing for an address in a shared library.
std::optional<std::uintptr_t> offset_in_program(std::uintptr_t address) {
  Dl_info info{};
  void* entry = nullptr;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  if (dladdr1(reinterpret_cast<void*>(address), &info, &entry, RTLD_DL_LINKMAP) == 0) return std::nullopt;
  const auto* object = static_cast<const link_map*>(entry);
  return *object->l_name == '\0' ? std::optional(address - object->l_addr) : std::nullopt;
}

bool is_library_code(const std::string& path) {
  return is_system_path(path) || path.starts_with(path_of(OwnFile::cuda_headers));
}

/// From addr2line's "/a/b.cu:12 (discriminator 1)".
std::optional<Location> own_line(const std::string& text) {
  const std::size_t colon = text.rfind(':');
  const fs::path path = fs::path(text.substr(0, colon)).lexically_normal();
  const auto line = parse_size(split(text.substr(colon + 1), ' ').front());
  if (is_library_code(path) || line.value_or(0) == 0 || !file_exists(path)) return std::nullopt;
  std::error_code ignored;
  const std::string near = fs::proximate(path, kFirstFolder, ignored).string();
  Location where = SourceFile::read(path.string()).at(static_cast<unsigned>(line.value_or(0)));
  if (!near.starts_with("..")) where.file = near;
  return where;
}

Location look_up(const CallSite& site) try {
  const auto addr2line = find_program("addr2line");
  if (!addr2line) return {};
  std::vector<std::string> words = {*addr2line, "-i", "-e", fmt::format("/proc/{}/exe", getpid())};
  for (const std::uintptr_t frame : site.frames) {
    if (const auto offset = offset_in_program(frame)) words.push_back(fmt::format("{:#x}", *offset));
  }
  const TemporaryFolder folder;
  for (const std::string& line : split(run_process(words, folder.path("lines")).output, '\n')) {
    if (auto where = own_line(line)) return std::move(*where);
  }
  return {};
} catch (const Error&) {
  return {};
}

}  // namespace

CallSite CallSite::here() {
  CallSite site;
  std::span<std::uintptr_t> room = site.frames;
  _Unwind_Backtrace(add_frame, &room);
  return site;
}

Location CallSite::locate() const {
  // A mistake in a loop must not start a process each time round.
  static std::map<CallSite, Location> known;
  const auto [entry, is_new] = known.try_emplace(*this);
  if (is_new) entry->second = look_up(*this);
  return entry->second;
}

std::string CallSite::at() const {
  const Location where = locate();
  return where.line == 0 ? "" : fmt::format(" at {}:{}", where.file, where.line);
}

}  // namespace halfwarp::cuda
