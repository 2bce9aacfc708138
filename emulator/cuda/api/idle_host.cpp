#include "emulator/cuda/api/idle_host.hpp"

#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <chrono>
#include <fstream>
#include <optional>
#include <string>
#include <thread>

#include "emulator/cuda/runtime/streams/host_functions.hpp"

namespace halfwarp::cuda {
namespace {

constexpr std::chrono::microseconds kBetweenLooks{200};
constexpr std::chrono::seconds kLongestLook{1};
constexpr std::chrono::milliseconds kLongSpin{20};  // some systems count CPU time in ticks of 10 ms

/// Nothing if the thread has ended.
std::optional<std::chrono::nanoseconds> cpu_time_on(clockid_t clock) {
  timespec time{};
  if (clock_gettime(clock, &time) != 0) return std::nullopt;
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

/// The state comes after the thread's name, which is in brackets. If it is unknown, sleep is the guess that cannot
/// hang.
bool is_asleep(pid_t thread) {
  std::string line;
  std::getline(std::ifstream("/proc/self/task/" + std::to_string(thread) + "/stat"), line);
  const std::size_t name_end = line.rfind(')');
  return name_end == std::string::npos || line.compare(name_end, 3, ") S") == 0;
}

}  // namespace

IdleHost::Visit::Visit(IdleHost& host) : host_(host) { ++host_.visitors_; }

IdleHost::Visit::~Visit() {
  ++host_.visits_;
  --host_.visitors_;
}

void IdleHost::watch_caller() {
  thread_local const pid_t kOwn = static_cast<pid_t>(syscall(SYS_gettid));  // gettid needs glibc 2.30
  clockid_t clock = 0;
  if (is_in_host_function() || pthread_getcpuclockid(pthread_self(), &clock) != 0) return;
  thread_ = kOwn;
  clock_ = clock;
}

bool IdleHost::wait_until_idle() {
  const auto give_up = std::chrono::steady_clock::now() + kLongestLook;
  while (std::chrono::steady_clock::now() < give_up) {
    visits_when_idle_ = visits_;
    const auto start = cpu_time_on(clock_);
    do {
      std::this_thread::sleep_for(kBetweenLooks);
      if (!is_idle()) break;
      const auto time = cpu_time_on(clock_);
      if ((!start || !time || *time - *start >= kLongSpin || is_asleep(thread_)) && is_idle()) return true;
    } while (std::chrono::steady_clock::now() < give_up);
  }
  return false;
}

}  // namespace halfwarp::cuda
