// Runs another program, with no shell in between.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace halfwarp {

/// Searches PATH, unless the name holds a slash.
std::optional<std::string> find_program(const std::string& name);

struct ProcessLimits {
  double seconds = 60;                   // as a ProcessClock counts them
  std::uint64_t output_bytes = 4 << 20;  // on its two streams
  std::uint64_t file_bytes = 256 << 20;  // of any file that it writes
  std::uint64_t memory_bytes = std::uint64_t{4} << 30U;
};

struct ProcessResult {
  enum class Stop { none, time, output, signal };

  bool succeeded = false;
  std::string output;      // both streams
  Stop stop = Stop::none;  // what cut it short
  int status = 0;          // as `waitpid` gives it
  double seconds = 0;
};

/// What a process has around it, where that is not what we have.
struct ProcessSurroundings {
  std::string folder{};
  std::map<std::string, std::string> variables{};  // added to the environment
  std::string input_path = "/dev/null";
  std::string output_path{};  // takes its standard output, so that the log has only its errors
};

/// How long a child has taken. That is its CPU time, so that a busy computer does not count against it, unless it
/// hardly computes at all: then it is waiting for something, and all the time since it started counts.
class ProcessClock {
 public:
  explicit ProcessClock(pid_t child) : child_(child) {}

  /// To be called often: a long gap is taken for a time in which we were suspended.
  double seconds();

 private:
  pid_t child_;
  double elapsed_ = 0;
  double computed_ = 0;
  std::chrono::steady_clock::time_point last_look_ = std::chrono::steady_clock::now();
};

/// For a child, just after `fork`.
void end_with_parent();
void lower_limit(int resource, std::uint64_t most);

/// `words[0]` is the program's path. Its output goes through the file at `log_path`.
/// It gets a process group of its own, so that nothing that it started outlives it. Ctrl-C ends it, and throws.
ProcessResult run_process(std::vector<std::string> words, const std::string& log_path, const ProcessLimits& limits = {},
                          const ProcessSurroundings& surroundings = {});

struct AttachedProcess {
  std::string path;
  std::vector<std::string> words;                // the first is the name that it sees
  std::map<std::string, std::string> variables;  // added to the environment
  bool prints_to_errors = false;
};

/// Runs it on our own streams with no limits, and leaves Ctrl-C to it. Returns its status as `waitpid` gives it.
int run_attached(const AttachedProcess& process);

/// A new folder, removed with all that is in it.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  std::string path(const std::string& name) const { return folder_ + '/' + name; }

  /// Throws a HostError unless a file of this size would fit.
  void require_room(std::uint64_t bytes) const;

 private:
  std::string folder_;
};

}  // namespace halfwarp
