// Finds when each kernel and copy runs, given how long it takes alone and what it must follow. Their values have been
// computed already, in the order of their calls.
//
// An engine is the SMs or a copy engine. A kernel takes room on the SMs in batches of blocks, so a small one leaves
// room for others, and a large one does in its last wave. Work that runs at once is slowed only if together it wants
// more than all of some resource. Left out: which SM a block is on, and what kernels do to each other's caches.
#pragma once

#include <bitset>
#include <deque>
#include <memory>
#include <set>

#include "emulator/cuda/runtime/streams/work.hpp"

namespace halfwarp::cuda {

struct Operation;
using Ticket = std::shared_ptr<Operation>;

/// A piece of work in a stream, or with no work, a mark that is reached when all that it follows has ended.
struct Operation {
  std::optional<Work> work{};
  unsigned stream = 0;
  int priority = 0;  // the lowest goes first
  std::vector<Ticket> after{};
  std::set<std::uint64_t> host_functions{};  // the nearest that it follows, or the one whose place it is

  // These are kept only for the checks.
  bool is_known_to_host = false;  // a wait has told the host that it has ended
  std::uint64_t work_so_far = 0;  // the pieces that had been asked for, with itself
  std::bitset<1024> follows{};    // which of those it is or follows, from the latest back

  // The schedule fills in the rest.
  std::optional<double> end{};
  std::vector<Ticket> followers{};
  std::size_t unended = 0;             // of those that it follows
  std::optional<std::size_t> entry{};  // in the timeline
  bool is_ready = false;
  bool has_begun = false;
  unsigned room_wanted = 0;  // by the blocks that have not begun
  unsigned room_held = 0;
  unsigned most_room = 0;  // that it can hold at once
  double batch_seconds = 0;
  double slowdown = 1;
};

class CardSchedule {
 public:
  explicit CardSchedule(const Gpu& gpu);

  /// It is asked for now.
  void add(const Ticket& operation);

  /// These let time pass: so long, until the operation ends or so long has passed, and until all have ended.
  void pass(double seconds);
  void pass_until_end(const Operation& operation, double most_seconds);
  void drain();

  /// Goes on to the next moment at which something happens, or to the limit. Returns whether anything did.
  bool step(double limit);

  double now() const { return now_; }

  /// Of all work, once the schedule has been drained.
  const ProgramTimeline& timeline() const { return timeline_; }

 private:
  struct Engine {
    unsigned most_at_once = 1;
    unsigned running = 0;
    unsigned free_room = kRoom;
    std::deque<Ticket> queue{};
  };

  struct Timer {
    Ticket operation;
    double end = 0;
    unsigned room = 0;  // of a batch
  };

  static constexpr unsigned kRoom = 256;  // the parts into which an engine is divided

  Engine& engine_of(const Work& work);
  void release(const Ticket& operation);
  void make_ready(const Ticket& operation);
  void end_batch(const Timer& batch);
  void finish(Operation& operation);
  void dispatch(Engine& engine);
  void share_resources();

  unsigned copy_engines_;
  bool keeps_call_order_;
  std::array<Engine, 3> engines_{};  // the SMs, and one for each direction
  std::vector<Timer> leads_;
  std::vector<Timer> batches_;
  std::vector<Timer> due_;
  std::vector<Operation*> running_;
  std::size_t unended_ = 0;
  double now_ = 0;
  ProgramTimeline timeline_;
};

}  // namespace halfwarp::cuda
