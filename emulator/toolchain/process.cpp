#include "emulator/toolchain/process.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <thread>
#include <utility>

#include "emulator/support/errors.hpp"
#include "emulator/support/host_error.hpp"
#include "emulator/support/interrupts.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp {
namespace fs = std::filesystem;
namespace {

/// As `exec` takes them.
std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

std::vector<std::string> environment_with(const std::map<std::string, std::string>& added) {
  std::vector<std::string> variables;
  variables.reserve(added.size());
  for (const auto& [name, value] : added) variables.push_back(join({name, value}, "="));
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!added.contains(split(*entry, '=').front())) variables.emplace_back(*entry);
  }
  return variables;
}

int open_to_write(const std::string& path) {
  return open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
}

[[noreturn]] void give_up(std::string_view excuse) {
  _exit(write(STDERR_FILENO, excuse.data(), excuse.size()) < 0 ? 126 : 127);
}

int collect(pid_t child) {
  int status = -1;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) status = -1;
  return status;
}

/// Runs between fork and exec, where nothing may allocate.
[[noreturn]] void become(char* const* argv, char* const* environment, int log, const ProcessLimits& limits,
                         const ProcessSurroundings& surroundings, std::string_view excuse) {
  setpgid(0, 0);
  end_with_parent();  // in its own group, Ctrl-C does not reach it
  lower_limit(RLIMIT_FSIZE, limits.file_bytes);
  lower_limit(RLIMIT_DATA, limits.memory_bytes);
  lower_limit(RLIMIT_CORE, 0);
  dup2(surroundings.output_path.empty() ? log : open_to_write(surroundings.output_path), STDOUT_FILENO);
  dup2(log, STDERR_FILENO);
  dup2(open(surroundings.input_path.c_str(), O_RDONLY), STDIN_FILENO);
  if (surroundings.folder.empty() || chdir(surroundings.folder.c_str()) == 0) execve(argv[0], argv, environment);
  give_up(excuse);
}

/// Leaves the child uncollected, so that its group's number cannot pass to another.
bool has_ended(pid_t child) {
  siginfo_t info{};
  return waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

ProcessResult::Stop wait_within(const ProcessLimits& limits, pid_t child, ProcessClock& clock,
                                const std::vector<std::string>& outputs) {
  const auto is_too_long = [&](const std::string& path) {
    std::error_code unknown;
    return fs::file_size(path, unknown) > limits.output_bytes && !unknown;
  };
  while (true) {
    const bool is_over = has_ended(child);
    if (std::ranges::any_of(outputs, is_too_long)) return ProcessResult::Stop::output;
    if (is_over || is_interrupted()) return ProcessResult::Stop::none;
    const double seconds = clock.seconds();
    if (seconds > limits.seconds) return ProcessResult::Stop::time;
    // Looking costs time too, so we look less often as it goes on.
    std::this_thread::sleep_for(std::chrono::duration<double>(std::clamp(seconds / 20, 0.002, 0.02)));
  }
}

std::string start_of_file(const std::string& path, std::uint64_t most_bytes) {
  std::error_code ignored;
  std::string bytes(std::min<std::uint64_t>(fs::file_size(path, ignored), most_bytes), '\0');
  std::ifstream file(path, std::ios::binary);
  bytes.resize(static_cast<std::size_t>(file.read(bytes.data(), static_cast<std::streamsize>(bytes.size())).gcount()));
  return bytes;
}

}  // namespace

void lower_limit(int resource, std::uint64_t most) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min<rlim_t>(limit.rlim_cur, most);
  setrlimit(resource, &limit);
}

void end_with_parent() {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
}

double ProcessClock::seconds() {
  constexpr double kLongestGap = 1;
  constexpr double kLeastShareOfCore = 0.05;
  const auto now = std::chrono::steady_clock::now();
  elapsed_ += std::min(std::chrono::duration<double>(now - std::exchange(last_look_, now)).count(), kLongestGap);
  clockid_t clock{};
  timespec used{};
  if (clock_getcpuclockid(child_, &clock) == 0 && clock_gettime(clock, &used) == 0)
    computed_ = static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
  return computed_ < kLeastShareOfCore * elapsed_ ? elapsed_ : computed_;
}

std::optional<std::string> find_program(const std::string& name) {
  const char* search_path = std::getenv("PATH");
  const bool is_path = name.find('/') != std::string::npos;
  for (const std::string& folder : split(is_path || search_path == nullptr ? "" : search_path, ':')) {
    std::string path = (fs::path(folder) / name).string();
    if ((is_path || !folder.empty()) && access(path.c_str(), X_OK) == 0) return path;
  }
  return std::nullopt;
}

ProcessResult run_process(std::vector<std::string> words, const std::string& log_path, const ProcessLimits& limits,
                          const ProcessSurroundings& surroundings) {
  std::vector<std::string> variables = environment_with(surroundings.variables);
  const std::vector<char*> environment = pointers_to(variables);
  const std::vector<char*> argv = pointers_to(words);
  const std::string excuse = "cannot run " + words.front();
  const int log = open_to_write(log_path);
  const pid_t child = log < 0 || access(argv.front(), X_OK) != 0 ? -1 : fork();
  if (child == 0) become(argv.data(), environment.data(), log, limits, surroundings, excuse);
  const int error = errno;
  if (log >= 0) close(log);
  if (child < 0) throw HostError(excuse + ": " + std::generic_category().message(error));
  setpgid(child, child);  // here too, so that the group exists whichever of us runs first

  ProcessClock clock(child);
  ProcessResult::Stop stop = wait_within(limits, child, clock, {log_path, surroundings.output_path});
  const double seconds = clock.seconds();
  kill(-child, SIGKILL);
  const int status = collect(child);
  stop_if_interrupted();
  if (stop == ProcessResult::Stop::none && WIFSIGNALED(status))
    stop = WTERMSIG(status) == SIGXFSZ ? ProcessResult::Stop::output : ProcessResult::Stop::signal;
  return {status == 0 && stop == ProcessResult::Stop::none, start_of_file(log_path, limits.output_bytes), stop, status,
          seconds};
}

int run_attached(const AttachedProcess& process) {
  std::vector<std::string> words = process.words;
  std::vector<std::string> variables = environment_with(process.variables);
  const std::vector<char*> argv = pointers_to(words);
  const std::vector<char*> environment = pointers_to(variables);
  const std::string excuse = "cannot run " + process.path + '\n';
  // Ctrl-C waits while the child starts, so that it is not lost between the two of us.
  sigset_t interrupt;
  sigset_t usual;
  sigemptyset(&interrupt);
  sigaddset(&interrupt, SIGINT);
  pthread_sigmask(SIG_BLOCK, &interrupt, &usual);
  const pid_t child = fork();
  if (child <= 0) {
    if (child == 0) std::signal(SIGINT, SIG_DFL);
    pthread_sigmask(SIG_SETMASK, &usual, nullptr);
  }
  if (child < 0) throw HostError("cannot start a process: " + std::generic_category().message(errno));
  if (child == 0) {
    end_with_parent();
    if (process.prints_to_errors) dup2(STDERR_FILENO, STDOUT_FILENO);
    execve(process.path.c_str(), argv.data(), environment.data());
    give_up(excuse);
  }
  // An interrupt that is sent to us alone is meant for it. One from the terminal has reached it already.
  static pid_t attached = 0;
  attached = child;
  struct sigaction passing {};
  passing.sa_flags = SA_SIGINFO;
  passing.sa_sigaction = [](int number, siginfo_t* info, void* /*context*/) {
    if (info->si_code == SI_USER) kill(attached, number);
  };
  struct sigaction before_interrupt {};
  struct sigaction before_terminate {};
  sigaction(SIGINT, &passing, &before_interrupt);
  sigaction(SIGTERM, &passing, &before_terminate);
  sigset_t waiting;
  sigpending(&waiting);
  if (sigismember(&waiting, SIGINT) == 1 || interrupt_flag()) kill(child, SIGINT);
  pthread_sigmask(SIG_SETMASK, &usual, nullptr);
  const int status = collect(child);
  sigaction(SIGINT, &before_interrupt, nullptr);
  sigaction(SIGTERM, &before_terminate, nullptr);
  return status;
}

}  // namespace halfwarp
