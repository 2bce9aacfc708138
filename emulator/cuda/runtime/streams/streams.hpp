// Streams and events: what each piece of work must follow, and what the host's waits wait for.
//
// The host shares the card's clock. Only its calls and its waits take time, and its own code takes none.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <set>
#include <thread>

#include "emulator/cuda/runtime/call_error.hpp"
#include "emulator/cuda/runtime/streams/card_schedule.hpp"
#include "emulator/cuda/runtime/streams/handles.hpp"
#include "emulator/cuda/runtime/streams/host_functions.hpp"

namespace halfwarp::cuda {

struct Stream {
  unsigned number = 0;
  unsigned flags = cudaStreamDefault;
  int priority = 0;
  bool is_in_graph = false;  // it is then one node's own, and costs the host nothing
  Ticket last{};
};

struct Event {
  bool is_timed = true;
  Ticket mark{};                  // null until it is recorded
  std::uint64_t work_before = 0;  // the pieces that had been asked for by then
};

class Streams {
 public:
  using Warn = std::function<void(const std::string&)>;

  /// With `tracks_host`, each operation learns when the host is known to be past it.
  Streams(const Gpu& gpu, bool tracks_host, Warn warn);

  cudaStream_t create_stream(unsigned flags, int priority);
  cudaEvent_t create_event(bool is_timed);
  void destroy(cudaStream_t handle) { streams_.destroy(handle); }
  void destroy(cudaEvent_t handle) { events_.destroy(handle); }
  void destroy_all();

  /// These throw if the handle is unknown.
  Stream& stream(cudaStream_t handle);
  Event& event(cudaEvent_t handle) { return events_.at(handle); }

  /// The stream that waits for, and holds up, all others that are not non-blocking.
  bool is_legacy(const Stream& stream) const { return &stream == &legacy_; }

  /// Each CUDA source file is noted, and then says if it was built to give each thread a default stream of its own.
  void note_file() { ++files_; }
  void give_each_thread_a_default() { ++per_thread_files_; }

  /// What `make_work` books goes in this stream. What is booked at other times is a blocking call's, and goes in the
  /// default stream.
  void put(Stream& stream, const std::function<void()>& make_work);
  Stream& current() { return current_ != nullptr ? *current_ : stream(nullptr); }
  bool is_call_blocking() const { return current_ == nullptr; }
  Ticket book(Work work);

  /// Returns a ticket that ends when the stream's work so far has, and `also`. Later work follows it.
  Ticket mark(Stream& stream, std::vector<Ticket> also = {});
  void record(Event& event, Stream& stream);

  void spend(double host_seconds) { schedule_.pass(host_seconds); }
  void wake_host();
  void wait_for(const Ticket& ticket);
  void wait_for(Stream& stream);
  void wait_for_all();

  /// Whether it has ended. Asking takes time, so that a loop that asks comes to an end.
  bool poll(const Ticket& ticket);
  bool poll(Stream& stream);

  /// The host learns that it has ended, and so all that it follows.
  void tell_host(const Ticket& ticket) const;

  HostFunctions& host_functions() { return host_functions_; }
  std::uint64_t work_booked() const { return work_booked_; }

  /// No earlier than the end of all that has been booked.
  double time_after_work() const { return std::max(all_in_turn_, schedule_.now()); }

  /// Lets all work end.
  ProgramTimeline finished_timeline();

 private:
  Ticket append(Stream& stream, std::optional<Work> work, std::vector<Ticket> after);
  void note_order(Operation& operation) const;

  const Gpu& gpu_;
  bool tracks_host_;
  Warn warn_;
  CardSchedule schedule_{gpu_};
  HostFunctions host_functions_{*this, schedule_, warn_};
  Stream legacy_{};
  Handles<cudaStream_t, Stream> streams_{"stream", cudaErrorInvalidResourceHandle};
  std::map<std::thread::id, Stream> own_streams_;
  Handles<cudaEvent_t, Event> events_{"event", cudaErrorInvalidResourceHandle};
  Stream* current_ = nullptr;
  unsigned files_ = 0;
  unsigned per_thread_files_ = 0;
  unsigned streams_made_ = 0;
  std::uint64_t work_booked_ = 0;

  // The last operations of streams, by their numbers. A stream may be destroyed before its work ends.
  std::map<unsigned, Ticket> since_legacy_;
  std::map<unsigned, Ticket> since_wait_for_all_;

  double all_in_turn_ = 0;
  double poll_seconds_ = 0;
  std::chrono::steady_clock::time_point last_call_{};
  std::set<std::thread::id> waiting_threads_;
};

/// The greatest priority, which is the lowest number. It is 0 if the chip has no priorities.
int greatest_priority(const Gpu& gpu);

}  // namespace halfwarp::cuda
