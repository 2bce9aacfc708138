#include "emulator/cuda/runtime/streams/host_functions.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "emulator/cuda/runtime/streams/streams.hpp"

namespace halfwarp::cuda {
namespace {

/// On the card's clock. A host that has not waited cannot count on a function that came due only just now.
constexpr double kOverdueSeconds = 100e-6;

constexpr std::chrono::seconds kStuckAfter{3};
constexpr std::chrono::milliseconds kTimeOfQuery{50};

thread_local bool calls_host_functions = false;

bool is_ready_within(const std::shared_future<void>& future, std::chrono::milliseconds time) {
  return future.valid() && future.wait_for(time) == std::future_status::ready;
}

}  // namespace

bool is_in_host_function() { return calls_host_functions; }

void HostFunctions::add(std::function<void()> function) {
  const Ticket place = streams_.mark(streams_.current());
  const std::uint64_t number = calls_made_++;
  calls_.emplace(number, Call{std::move(function), place, std::exchange(place->host_functions, {number})});
  ++held_;
}

void HostFunctions::inherit(Operation& operation) const {
  if (calls_.empty()) return;
  for (const Ticket& earlier : operation.after) {
    for (const std::uint64_t number : earlier->host_functions) {
      if (calls_.contains(number)) operation.host_functions.insert(number);
    }
  }
}

void HostFunctions::finish_before_work() {
  if (!calls_.empty()) finish(with_earlier(streams_.mark(streams_.current())->host_functions), true);
}

void HostFunctions::finish_before(const Operation& operation) {
  if (!calls_.empty()) finish(with_earlier(operation.host_functions), false);
}

bool HostFunctions::have_returned_before(const Operation& operation) {
  const Numbers numbers = with_earlier(operation.host_functions);
  if (numbers.empty()) return true;
  release(numbers);
  start();
  return std::ranges::all_of(numbers, [&](std::uint64_t number) {
    const auto call = calls_.find(number);
    return call == calls_.end() || await(std::shared_future(call->second.returned), kTimeOfQuery);
  });
}

void HostFunctions::finish_all() {
  Numbers all;
  for (const auto& entry : calls_) all.insert(entry.first);
  finish(all, false);
}

HostFunctions::Numbers HostFunctions::with_earlier(Numbers numbers) const {
  Numbers all;
  while (!numbers.empty()) {
    const auto call = calls_.find(numbers.extract(numbers.begin()).value());
    if (call != calls_.end() && all.insert(call->first).second)
      numbers.insert(call->second.after.begin(), call->second.after.end());
  }
  return all;
}

void HostFunctions::finish(const Numbers& numbers, bool is_for_work) {
  if (numbers.empty()) return;
  release(numbers);
  start();
  for (const std::uint64_t number : numbers) {
    const Call call = std::move(calls_.extract(number).mapped());
    if (!call.place->end) hurried_.push_back(call.place);
    while (!await(call.returned, kStuckAfter)) {
      if (!is_for_work) continue;  // the program itself waits, as it would on a card
      warn_("the host function" + call.site.at() +
            " has not returned. halfwarp computes later work in its stream during that work's call, which must wait "
            "for the function, so the program hangs if the function waits for it or for a lock that it holds");
    }
  }
}

/// Returns false if the function has not returned in that time.
bool HostFunctions::await(const std::shared_future<void>& returned, std::chrono::milliseconds time) {
  const auto lend = [&](bool is_lent) {
    const std::lock_guard lock(loan_);
    is_lent_ = is_lent;
  };
  lend(true);
  const bool has_returned = is_ready_within(returned, time);
  lend(false);
  return has_returned;
}

std::unique_lock<std::recursive_mutex> HostFunctions::borrow_turn() {
  std::unique_lock lock(loan_);
  if (!is_lent_) lock.unlock();
  return lock;
}

/// In the order of the card's clock.
void HostFunctions::release(const Numbers& numbers) {
  std::vector<Call*> held;
  for (const std::uint64_t number : numbers) {
    if (Call& call = calls_.at(number); call.function) held.push_back(&call);
  }
  std::ranges::stable_sort(held, {}, [](const Call* call) { return call->place->end.value_or(HUGE_VAL); });
  for (Call* call : held) {
    streams_.tell_host(call->place);  // the function may tell the host's other code
    released_.emplace_back(std::exchange(call->function, nullptr), std::promise<void>());
    call->returned = released_.back().second.get_future();
    --held_;
  }
}

bool HostFunctions::release_due_by(double time) {
  Numbers due;
  for (const auto& [number, call] : calls_) {
    if (call.function && call.place->end.value_or(HUGE_VAL) <= time) due.insert(number);
  }
  release(due);
  return !due.empty();
}

bool HostFunctions::release_overdue() {
  for (const Ticket& place : std::exchange(hurried_, {})) was_any_early_ = was_any_early_ || !place->end;
  std::erase_if(calls_, [](const auto& entry) { return is_ready_within(entry.second.returned, {}); });
  return release_due_by(schedule_.now() - kOverdueSeconds);
}

void HostFunctions::release_next() {
  if (held_ == 0 || release_due_by(schedule_.now())) return;
  while (!release_due_by(schedule_.now())) schedule_.step(HUGE_VAL);
  streams_.wake_host();
}

std::shared_future<void> HostFunctions::start() {
  if (released_.empty()) return last_started_;
  auto call_in_turn = [before = last_started_, batch = std::exchange(released_, {})]() mutable noexcept {
    calls_host_functions = true;
    if (before.valid()) std::exchange(before, {}).wait();
    for (auto& [function, returned] : batch) {
      function();
      returned.set_value();
    }
  };
  return last_started_ = std::async(std::launch::async, std::move(call_in_turn));
}

void HostFunctions::warn_of_held() const {
  const auto held = std::ranges::find_if(calls_, [](const auto& entry) { return entry.second.function != nullptr; });
  if (held == calls_.end()) return;
  warn_("the program ends before the host function" + held->second.site.at() +
        " has been called, as it may on a card; wait for its stream first");
}

}  // namespace halfwarp::cuda
