// Tells when the host is waiting by other means than CUDA's, such as for a flag or a semaphore that a host function
// sets. It goes by the thread's state and its own CPU time, so a busy computer does not change the answer.
#pragma once

#include <sys/types.h>

#include <atomic>
#include <cstdint>
#include <ctime>

namespace halfwarp::cuda {

class IdleHost {
 public:
  /// One lives for as long as a thread is in the runtime, or waits for its turn there.
  class Visit {
   public:
    explicit Visit(IdleHost& host);
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit();

   private:
    IdleHost& host_;
  };

  /// Makes this the thread that is watched.
  void watch_caller();

  /// Returns true once the thread sleeps, has ended or has run for a while, with no visit meanwhile. Returns false if
  /// that has not happened within a second.
  bool wait_until_idle();

  /// Whether it still is.
  bool is_idle() const { return visitors_ == 0 && visits_ == visits_when_idle_; }

  std::uint64_t visits() const { return visits_; }

 private:
  std::atomic<unsigned> visitors_ = 0;
  std::atomic<std::uint64_t> visits_ = 0;  // that have ended
  std::uint64_t visits_when_idle_ = 0;
  std::atomic<pid_t> thread_ = 0;
  std::atomic<clockid_t> clock_ = 0;
};

}  // namespace halfwarp::cuda
