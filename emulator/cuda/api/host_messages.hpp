// What halfwarp writes while a whole program runs. The program's own output comes first, so that the two keep their
// order on one terminal.
#pragma once

#include "emulator/cli/common/stream_console.hpp"
#include "emulator/cuda/api/kept_stream.hpp"
#include "emulator/cuda/runtime/runtime.hpp"

namespace halfwarp::cuda {

constexpr const char* kLaunchCall = "cudaLaunchKernel";

class HostMessages {
 public:
  HostMessages();

  /// What kernels have printed.
  void print(const std::string& text);
  void warn(const std::string& warning);
  /// Returns the exit status that goes with the error.
  int fail(const Error& error);

  /// Each line is reported once, however often it fails. With no site, the line is the caller's. Returns the code.
  cudaError_t note_failure(const std::string& call, const CallSite* site, cudaError_t code, const Error& error);
  const std::vector<FailedCall>& failed_calls() const { return failed_calls_.all(); }

  /// Comes before any direct use of the console or its stream.
  void make_way();
  cli::StreamConsole& console() { return console_; }
  KeptStream& stream() { return errors_; }

  cli::ProgressLine& progress() { return progress_; }

 private:
  KeptStream errors_{STDERR_FILENO};
  cli::StreamConsole console_{errors_, errors_, cli::terminal_at(STDERR_FILENO), {}, "halfwarp: "};
  cli::ProgressLine progress_{errors_, isatty(STDERR_FILENO) != 0};
  FailedCalls failed_calls_;
};

/// For a signal's handler. If the program was in the middle of printing, its buffer may hold text that is already
/// written, and a flush would repeat it.
void drop_interrupted_output();

}  // namespace halfwarp::cuda
