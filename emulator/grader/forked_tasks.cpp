#include "emulator/grader/forked_tasks.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <fstream>
#include <list>
#include <thread>

#include "emulator/support/host_error.hpp"
#include "emulator/support/interrupts.hpp"
#include "emulator/support/reserved_outputs.hpp"
#include "emulator/toolchain/process.hpp"

namespace halfwarp {
namespace {

constexpr auto kPause = std::chrono::milliseconds(10);

/// What RLIMIT_DATA counts.
std::uint64_t data_bytes() {
  std::ifstream sizes("/proc/self/statm");
  std::uint64_t pages = 0;
  for (int field = 0; field < 6; ++field) sizes >> pages;
  return pages * static_cast<std::uint64_t>(getpagesize());
}

TaskEnd attempt_task(const ForkedTasks& tasks, std::size_t index) try {
  return {true, tasks.task(index)};
} catch (const Interrupted&) {
  return {false, "interrupted"};
} catch (const OutputIsInput& clash) {
  return {false, clash.error.what()};
} catch (const std::bad_alloc&) {
  return {false, "halfwarp ran out of memory"};
} catch (const std::exception& error) {
  return {false, error.what()};
}

/// Its answer comes in a file that has no name, and that no program that it starts inherits.
class TaskProcess {
 public:
  TaskProcess(const ForkedTasks& tasks, std::size_t index)
      : index_(index), answer_(memfd_create("answer", MFD_CLOEXEC)), child_(answer_ < 0 ? -1 : fork()), clock_(child_) {
    if (child_ == 0) serve(tasks);
    if (child_ > 0) return;
    const std::string cause = std::generic_category().message(errno);
    close(answer_);
    throw HostError("cannot start a process: " + cause);
  }
  TaskProcess(const TaskProcess&) = delete;
  TaskProcess& operator=(const TaskProcess&) = delete;

  /// It is asked first, so that it can stop what it has started.
  ~TaskProcess() {
    constexpr int kPausesOfGrace = 200;
    interrupt();
    for (int pause = 0; pause < kPausesOfGrace && !has_ended(WNOHANG); ++pause) std::this_thread::sleep_for(kPause);
    if (!is_collected_) kill(child_, SIGKILL);
    has_ended(0);
    close(answer_);
  }

  std::size_t index() const { return index_; }

  void interrupt() const {
    if (!is_collected_) kill(child_, SIGINT);
  }

  /// Nothing while it may still run.
  std::optional<TaskEnd> end_within(double seconds) {
    if (!has_ended(WNOHANG)) {
      if (clock_.seconds() <= seconds) return std::nullopt;
      return TaskEnd{false, fmt::format("halfwarp had not finished with it after {:.0f} s", seconds)};
    }
    if (WIFSIGNALED(status_))
      return TaskEnd{false, fmt::format("halfwarp ended with '{}'", strsignal(WTERMSIG(status_)))};
    std::string text(static_cast<std::size_t>(std::max<off_t>(lseek(answer_, 0, SEEK_END), 0)), '\0');
    if (pread(answer_, text.data(), text.size(), 0) != std::ssize(text) || WEXITSTATUS(status_) > 1 || text.empty())
      return TaskEnd{false, "its result was lost"};
    return TaskEnd{WEXITSTATUS(status_) == 0, std::move(text)};
  }

 private:
  [[noreturn]] void serve(const ForkedTasks& tasks) const {
    end_with_parent();
    lower_limit(RLIMIT_DATA, data_bytes() + tasks.most_bytes);
    lower_limit(RLIMIT_CORE, 0);
    setenv("TMPDIR", folder_.path("").c_str(), 1);  // so that we can tidy up after a crash
    const TaskEnd end = attempt_task(tasks, index_);
    const bool is_sent = write(answer_, end.text.data(), end.text.size()) == std::ssize(end.text);
    _exit(!is_sent ? 2 : end.has_result ? 0 : 1);
  }

  bool has_ended(int options) {
    if (!is_collected_) {
      const pid_t ended = waitpid(child_, &status_, options);
      is_collected_ = ended == child_ || (ended < 0 && errno != EINTR);
    }
    return is_collected_;
  }

  std::size_t index_;
  TemporaryFolder folder_;
  int answer_;
  pid_t child_;
  ProcessClock clock_;
  int status_ = 0;
  bool is_collected_ = false;
};

}  // namespace

void ForkedTasks::run(std::size_t count) const {
  std::list<TaskProcess> running;
  for (std::size_t next = 0; next < count || !running.empty();) {
    const bool is_stopping = is_interrupted();
    while (!is_stopping && next < count && running.size() < at_once) running.emplace_back(*this, next++);
    running.remove_if([&](TaskProcess& process) {
      const std::optional<TaskEnd> end = process.end_within(most_seconds);
      if (end && (end->has_result || !is_interrupted())) on_end(process.index(), *end);
      return end.has_value();
    });
    if (is_stopping) {
      for (const TaskProcess& process : running) process.interrupt();
      throw Interrupted();
    }
    if (!is_interrupted()) on_wait();
    std::this_thread::sleep_for(kPause);
  }
  stop_if_interrupted();
}

}  // namespace halfwarp
