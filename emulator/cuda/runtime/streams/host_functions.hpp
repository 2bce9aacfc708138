// Host functions and callbacks. Each has a place in its stream, and is called on another thread than the program's.
//
// A function is held back until something needs it, so that the host does not seem to have waited for the work before
// it. Values are computed at their calls, so later work that follows it needs it at once, whatever the clock says.
#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <map>
#include <mutex>
#include <set>

#include "emulator/cuda/runtime/call_site.hpp"
#include "emulator/cuda/runtime/streams/card_schedule.hpp"

namespace halfwarp::cuda {

class Streams;

/// Whether this thread is in one.
bool is_in_host_function();

class HostFunctions {
 public:
  using Warn = std::function<void(const std::string&)>;

  HostFunctions(Streams& streams, CardSchedule& schedule, Warn warn)
      : streams_(streams), schedule_(schedule), warn_(std::move(warn)) {}

  /// Puts it in the current stream.
  void add(std::function<void()> function);

  /// Notes in a new operation which functions it follows.
  void inherit(Operation& operation) const;

  /// These return when the functions have: those that the current stream's next work follows, those that an operation
  /// follows, and all.
  void finish_before_work();
  void finish_before(const Operation& operation);
  void finish_all();

  /// For a query, which must not wait long. It lets go of those that the operation follows.
  bool have_returned_before(const Operation& operation);

  /// Lets go of those whose time is well past, and returns whether there were any. For the end of each call.
  bool release_overdue();

  /// The host is waiting by other means than CUDA's. Time passes until a function is due, and that is let go.
  void release_next();

  /// Calls those that have been let go. The future is ready when all that were ever started have returned.
  std::shared_future<void> start();

  bool is_empty() const { return calls_.empty(); }
  bool holds_any() const { return held_ != 0; }
  void warn_of_held() const;

  /// Whether one has been called before its time, so that the host's waiting for it takes none.
  bool was_any_early() const { return was_any_early_; }

  /// For a function's thread. It succeeds while the call that is being served does nothing but wait for a function,
  /// and holds that call up.
  std::unique_lock<std::recursive_mutex> borrow_turn();

 private:
  using Numbers = std::set<std::uint64_t>;

  struct Call {
    std::function<void()> function;  // empty once it has been let go
    Ticket place;
    Numbers after;
    CallSite site = CallSite::here();
    std::shared_future<void> returned{};
  };

  Numbers with_earlier(Numbers numbers) const;
  void release(const Numbers& numbers);
  bool release_due_by(double time);
  void finish(const Numbers& numbers, bool is_for_work);
  bool await(const std::shared_future<void>& returned, std::chrono::milliseconds time);

  Streams& streams_;
  CardSchedule& schedule_;
  Warn warn_;
  std::map<std::uint64_t, Call> calls_;  // that are not known to have returned
  std::uint64_t calls_made_ = 0;
  std::size_t held_ = 0;
  std::vector<std::pair<std::function<void()>, std::promise<void>>> released_;
  std::shared_future<void> last_started_;
  std::vector<Ticket> hurried_;  // in this call, which may yet wait for them
  bool was_any_early_ = false;
  std::recursive_mutex loan_;
  bool is_lent_ = false;
};

}  // namespace halfwarp::cuda
