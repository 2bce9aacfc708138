#include "emulator/cuda/api/host_messages.hpp"

#include <dlfcn.h>
#include <fmt/core.h>
#include <stdio_ext.h>

#include <cstdio>
#include <iostream>
#include <thread>

#include "emulator/cli/common/time_note.hpp"
#include "emulator/cuda/api/libraries/statuses.hpp"

namespace halfwarp::cuda {
namespace {

/// In the download, std::cout here is that of the runtime's own C++ library, so the program's is found by its symbol.
void flush_programs_cout() {
  static auto* const kStream = static_cast<std::ostream*>(dlsym(RTLD_DEFAULT, "_ZSt4cout"));
  const bool is_constructed = kStream != nullptr && *reinterpret_cast<void* const*>(kStream) != nullptr;
  if (is_constructed && kStream->rdbuf() != nullptr) kStream->rdbuf()->pubsync();
}

}  // namespace

HostMessages::HostMessages() {
  if (!cli::notes_are_wanted()) return;
  progress_.give_notes([this](const std::string& note) {
    make_way();
    errors_ << "halfwarp: note: " + note + '\n' << std::flush;
  });
}

void HostMessages::print(const std::string& text) {
  if (text.empty()) return;
  progress_.erase();
  fwrite(text.data(), 1, text.size(), stdout);
}

void HostMessages::warn(const std::string& warning) {
  make_way();
  console_.warn(warning);
}

int HostMessages::fail(const Error& error) {
  make_way();
  return console_.fail(error);
}

cudaError_t HostMessages::note_failure(const std::string& call, const CallSite* site, cudaError_t code,
                                       const Error& error) {
  const Location where = (site != nullptr ? *site : CallSite::here()).locate();
  const auto name = name_returned_by(call, code);
  // With no line to go by, only the cause tells two mistakes apart.
  const std::string place = where.line != 0 ? fmt::format("{}:{}", where.file, where.line) : error.cause();
  failed_calls_.count(fmt::format("{} {} {}", call, name_of(code), place), [&] {
    Error placed = reworded(error, where, call == kLaunchCall ? error.cause() : call + ": " + error.cause());
    placed.add_note(fmt::format("the program is given {}", name));
    fail(placed);
    return FailedCall{call, name, std::move(placed)};
  });
  return code;
}

void HostMessages::make_way() {
  progress_.erase();
  flush_programs_cout();
  fflush(stdout);
}

void drop_interrupted_output() {
  // The stream's lock is recursive, so only another thread can see that this one holds it.
  std::thread([] { ftrylockfile(stdout) == 0 ? funlockfile(stdout) : __fpurge(stdout); }).join();
}

}  // namespace halfwarp::cuda
