// Runs each task in a process of its own, so that one that hangs, crashes or eats memory harms no other. The
// processes are forked and start no new program, so they have all that we have prepared, and any plug-ins.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace halfwarp {

struct TaskEnd {
  bool has_result = false;
  std::string text;  // the result, or why there is none
};

struct ForkedTasks {
  unsigned at_once = 1;
  double most_seconds = 0;       // for each, as a ProcessClock counts them
  std::uint64_t most_bytes = 0;  // for each, beyond what we hold

  std::function<std::string(std::size_t index)> task;
  std::function<void(std::size_t index, const TaskEnd&)> on_end;  // in our own process, as is the next
  std::function<void()> on_wait;

  /// Tasks start in order. Ctrl-C stops those that are running, and throws. We must have no other threads.
  void run(std::size_t count) const;
};

}  // namespace halfwarp
