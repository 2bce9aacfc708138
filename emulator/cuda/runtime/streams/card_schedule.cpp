#include "emulator/cuda/runtime/streams/card_schedule.hpp"

#include <algorithm>
#include <cmath>

namespace halfwarp::cuda {
namespace {

/// Before Hyper-Q, each engine took its work in the order of the calls, whatever their streams.
constexpr unsigned kFirstWithHyperQ = 35;

/// A kernel of more waves is taken to have this many longer ones.
constexpr double kMostWaves = 16;

/// A card's queues are finite too, and the host waits when they are full.
constexpr std::size_t kMostUnended = 4096;

double load_of(const Operation& operation, std::size_t resource) {
  return operation.work ? operation.work->load.at(resource) * operation.room_held / operation.most_room : 0;
}

}  // namespace

CardSchedule::CardSchedule(const Gpu& gpu)
    : copy_engines_(gpu.host.copy_engines), keeps_call_order_(gpu.capability() < kFirstWithHyperQ) {
  engines_[0].most_at_once = gpu.host.concurrent_kernels;
}

CardSchedule::Engine& CardSchedule::engine_of(const Work& work) {
  const unsigned wanted = work.kind == WorkKind::to_device ? 1 : work.kind == WorkKind::to_host ? 2 : 0;
  return engines_.at(std::min(wanted, copy_engines_));
}

void CardSchedule::add(const Ticket& operation) {
  while (unended_ >= kMostUnended) step(HUGE_VAL);
  ++unended_;
  if (const std::optional<Work>& work = operation->work) {
    const double waves = std::min(std::ceil(work->waves), kMostWaves);
    operation->batch_seconds = work->seconds / waves;
    operation->room_wanted = std::max(static_cast<unsigned>(kRoom * waves * work->waves / std::ceil(work->waves)), 1U);
    operation->most_room = std::min(operation->room_wanted, kRoom);
    if (keeps_call_order_) engine_of(*work).queue.push_back(operation);
    timeline_.has_estimates = timeline_.has_estimates || work->is_estimate;
    if (timeline_.entries.size() < ProgramTimeline::kMostEntries) {
      operation->entry = timeline_.entries.size();
      timeline_.entries.push_back({work->kind, std::string(work->name), operation->stream, now_, 0, 0, work->bytes,
                                   work->launch, work->is_estimate});
    } else {
      ++timeline_.left_out;
    }
  }
  for (const Ticket& earlier : operation->after) {
    if (earlier->end) continue;
    earlier->followers.push_back(operation);
    ++operation->unended;
  }
  if (operation->unended == 0) release(operation);
  pass(0);
}

void CardSchedule::pass(double seconds) {
  const double limit = now_ + seconds;
  while (step(limit)) {
  }
}

void CardSchedule::pass_until_end(const Operation& operation, double most_seconds) {
  const double limit = now_ + most_seconds;
  while (!operation.end && step(limit)) {
  }
}

void CardSchedule::drain() {
  while (unended_ != 0) step(HUGE_VAL);
}

bool CardSchedule::step(double limit) {
  double next = limit;
  for (const auto* timers : {&leads_, &batches_}) {
    for (const Timer& timer : *timers) next = std::min(next, timer.end);
  }
  if (!running_.empty()) timeline_.busy_seconds += next - now_;
  if (running_.size() > 1) timeline_.overlapped_seconds += next - now_;
  now_ = next;
  due_.clear();
  for (auto* timers : {&batches_, &leads_}) {
    const auto is_due = [&](const Timer& timer) { return timer.end <= now_; };
    std::ranges::copy_if(*timers, std::back_inserter(due_), is_due);
    std::erase_if(*timers, is_due);
  }
  if (due_.empty()) return false;
  for (const Timer& timer : due_) {
    if (timer.room == 0) {
      make_ready(timer.operation);
    } else {
      end_batch(timer);
    }
  }
  for (Engine& engine : engines_) dispatch(engine);
  share_resources();
  return true;
}

void CardSchedule::release(const Ticket& operation) {
  leads_.push_back({operation, now_ + (operation->work ? operation->work->lead_seconds : 0)});
}

void CardSchedule::make_ready(const Ticket& operation) {
  operation->is_ready = true;
  const std::optional<Work>& work = operation->work;
  if (!work) return finish(*operation);
  if (keeps_call_order_) return;
  std::deque<Ticket>& queue = engine_of(*work).queue;
  const auto place = std::ranges::upper_bound(queue, operation->priority, {}, &Operation::priority);
  queue.insert(place, operation);
}

void CardSchedule::end_batch(const Timer& batch) {
  Operation& operation = *batch.operation;
  Engine& engine = engine_of(operation.work.value_or(Work{}));
  engine.free_room += batch.room;
  operation.room_held -= batch.room;
  if (operation.room_held + operation.room_wanted != 0) return;
  --engine.running;
  std::erase(running_, &operation);
  timeline_.seconds = now_;
  finish(operation);
}

void CardSchedule::finish(Operation& operation) {
  --unended_;
  operation.end = now_;
  if (operation.entry) timeline_.entries[*operation.entry].end = now_;
  for (const Ticket& follower : std::exchange(operation.followers, {})) {
    if (--follower->unended == 0) release(follower);
  }
}

void CardSchedule::dispatch(Engine& engine) {
  for (auto next = engine.queue.begin(); next != engine.queue.end() && engine.free_room != 0;) {
    Operation& operation = **next;
    if (!operation.is_ready) return;
    if (!operation.has_begun) {
      if (engine.running == engine.most_at_once) {
        ++next;  // one that has begun may stand behind it, if that has a lower priority
        continue;
      }
      operation.has_begun = true;
      ++engine.running;
      running_.push_back(&operation);
      if (operation.entry) timeline_.entries[*operation.entry].start = now_;
    }
    const unsigned room = std::min(operation.room_wanted, engine.free_room);
    engine.free_room -= room;
    operation.room_wanted -= room;
    operation.room_held += room;
    batches_.push_back({*next, now_ + operation.batch_seconds * operation.slowdown, room});
    if (operation.room_wanted == 0) next = engine.queue.erase(next);
  }
}

/// A resource is shared fairly, so a heavy user of it holds a light one back no more than another light one would.
void CardSchedule::share_resources() {
  for (Operation* operation : running_) {
    double slowdown = 1;
    for (std::size_t resource = 0; resource < kResources; ++resource) {
      const double own = load_of(*operation, resource);
      double wanted = 0;
      for (const Operation* other : running_) wanted += std::min(load_of(*other, resource), own);
      slowdown = std::max(slowdown, wanted);
    }
    if (slowdown == operation->slowdown) continue;
    for (Timer& batch : batches_) {
      if (batch.operation.get() == operation) batch.end = now_ + (batch.end - now_) * slowdown / operation->slowdown;
    }
    operation->slowdown = slowdown;
  }
}

}  // namespace halfwarp::cuda
