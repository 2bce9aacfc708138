#include "emulator/cuda/runtime/streams/streams.hpp"

#include <algorithm>
#include <cmath>

#include "emulator/cuda/runtime/streams/scoped_value.hpp"

namespace halfwarp::cuda {
namespace {

/// Of a launch's overhead, what remains in a graph. Measured on an H100, by tests/calibration/overlap.cu.
constexpr double kShareOfLeadInGraph = 0.4;

constexpr double kFirstPollSeconds = 1e-6;

/// A host that has been away from the runtime for this long has probably slept, so that the card may finish.
constexpr std::chrono::duration<double> kSleep{0.05};

void move_tickets(std::map<unsigned, Ticket>& from, std::vector<Ticket>& to) {
  for (auto& [number, ticket] : from) to.push_back(std::move(ticket));
  from.clear();
}

/// Each entry takes the first row of its stream that is free when it starts.
void give_rows(std::vector<ProgramTimeline::Entry>& entries) {
  std::vector<ProgramTimeline::Entry*> in_order;
  in_order.reserve(entries.size());
  for (ProgramTimeline::Entry& entry : entries) in_order.push_back(&entry);
  std::ranges::stable_sort(in_order, {}, [](const auto* entry) { return std::pair(entry->stream, entry->start); });
  std::vector<double> row_ends;
  std::size_t first_row = 0;
  unsigned stream = 0;
  for (ProgramTimeline::Entry* entry : in_order) {
    if (std::exchange(stream, entry->stream) != entry->stream) first_row = row_ends.size();
    std::size_t row = first_row;
    while (row < row_ends.size() && row_ends[row] > entry->start) ++row;
    if (row == row_ends.size()) row_ends.emplace_back();
    row_ends[row] = entry->end;
    entry->row = static_cast<unsigned>(row);
  }
}

}  // namespace

int greatest_priority(const Gpu& gpu) {
  constexpr unsigned kFirstWithPriorities = 35;
  constexpr int kGreatestOfH100 = -5;
  return gpu.capability() >= kFirstWithPriorities ? kGreatestOfH100 : 0;
}

Streams::Streams(const Gpu& gpu, bool tracks_host, Warn warn)
    : gpu_(gpu), tracks_host_(tracks_host), warn_(std::move(warn)) {}

cudaStream_t Streams::create_stream(unsigned flags, int priority) {
  return streams_.add({++streams_made_, flags, std::clamp(priority, greatest_priority(gpu_), 0)});
}

cudaEvent_t Streams::create_event(bool is_timed) { return events_.add({is_timed}); }

void Streams::destroy_all() {
  wait_for_all();
  streams_.destroy_all();
  events_.destroy_all();
}

Stream& Streams::stream(cudaStream_t handle) {
  // NOLINTBEGIN(performance-no-int-to-ptr)
  if (handle == cudaStreamLegacy || (handle == nullptr && per_thread_files_ == 0)) return legacy_;
  if (handle != cudaStreamPerThread && handle != nullptr) return streams_.at(handle);
  // NOLINTEND(performance-no-int-to-ptr)
  if (handle == nullptr && per_thread_files_ < files_) {
    warn_(
        "only some files were built with --default-stream per-thread, but here it holds for all. The others' default "
        "stream therefore does not wait for other streams, as it would on a card");
  }
  const auto [own, is_new] = own_streams_.try_emplace(std::this_thread::get_id());
  if (is_new) own->second.number = ++streams_made_;
  return own->second;
}

void Streams::put(Stream& stream, const std::function<void()>& make_work) {
  const ScopedValue scope(current_, &stream);
  make_work();
}

Ticket Streams::book(Work work) {
  Stream& stream = current();
  if (!work.is_child && !stream.is_in_graph) {
    spend(call_seconds(gpu_, work.kind));
  } else if (!work.is_child && work.kind >= WorkKind::on_device) {
    work.lead_seconds *= kShareOfLeadInGraph;
  }
  ++work_booked_;
  poll_seconds_ = kFirstPollSeconds;
  last_call_ = std::chrono::steady_clock::now();
  all_in_turn_ = time_after_work() + work.lead_seconds + work.seconds;
  return append(stream, work, {});
}

Ticket Streams::mark(Stream& stream, std::vector<Ticket> also) { return append(stream, std::nullopt, std::move(also)); }

void Streams::record(Event& event, Stream& stream) {
  event.mark = mark(stream);
  event.work_before = work_booked_;
}

Ticket Streams::append(Stream& stream, std::optional<Work> work, std::vector<Ticket> after) {
  const bool follows_legacy = !is_legacy(stream) && !stream.is_in_graph && stream.flags == cudaStreamDefault;
  after.push_back(stream.last);
  if (follows_legacy) after.push_back(legacy_.last);
  if (is_legacy(stream)) move_tickets(since_legacy_, after);
  std::erase(after, nullptr);
  // A graph's kernels take the priority of the stream in which it is launched.
  const int priority = work && !stream.is_in_graph ? work->priority.value_or(stream.priority) : stream.priority;
  stream.last = std::make_shared<Operation>(Operation{work, stream.number, priority, std::move(after)});
  host_functions_.inherit(*stream.last);
  if (tracks_host_) note_order(*stream.last);
  schedule_.add(stream.last);
  if (!tracks_host_) stream.last->after.clear();
  if (follows_legacy) since_legacy_[stream.number] = stream.last;
  if (!stream.is_in_graph) since_wait_for_all_[stream.number] = stream.last;
  return stream.last;
}

void Streams::note_order(Operation& operation) const {
  operation.work_so_far = work_booked_;
  operation.follows[0] = operation.work.has_value();
  for (const Ticket& earlier : operation.after)
    operation.follows |= earlier->follows << static_cast<std::size_t>(work_booked_ - earlier->work_so_far);
}

/// That takes an H100's host about as long as a launch does.
void Streams::wake_host() { spend(call_seconds(gpu_, WorkKind::kernel)); }

void Streams::wait_for(const Ticket& ticket) {
  if (!ticket) return;
  if (!ticket->end) {
    schedule_.pass_until_end(*ticket, HUGE_VAL);
    wake_host();
    if (ticket->stream != 0 && waiting_threads_.insert(std::this_thread::get_id()).second &&
        waiting_threads_.size() == 2) {
      warn_(
          "several host threads wait for streams. They share one clock here, so while one waits the others ask for "
          "no work, and their streams may overlap less than on a card");
    }
  }
  tell_host(ticket);
  host_functions_.finish_before(*ticket);
}

void Streams::wait_for(Stream& stream) { wait_for(is_legacy(stream) ? mark(stream) : stream.last); }

void Streams::wait_for_all() {
  std::vector<Ticket> all;
  move_tickets(since_wait_for_all_, all);
  Stream none = {.is_in_graph = true};
  wait_for(mark(none, std::move(all)));
}

bool Streams::poll(Stream& stream) { return poll(is_legacy(stream) ? mark(stream) : stream.last); }

bool Streams::poll(const Ticket& ticket) {
  if (!ticket) return true;
  const std::chrono::duration<double> away = std::chrono::steady_clock::now() - last_call_;
  schedule_.pass_until_end(*ticket, away > kSleep ? std::max(away.count(), poll_seconds_) : poll_seconds_);
  last_call_ = std::chrono::steady_clock::now();
  if (!ticket->end) {
    poll_seconds_ *= 2;
    return false;
  }
  if (!host_functions().have_returned_before(*ticket)) return false;
  wait_for(ticket);
  return true;
}

void Streams::tell_host(const Ticket& ticket) const {
  if (!tracks_host_ || !ticket) return;
  for (std::vector<Ticket> open = {ticket}; !open.empty();) {
    const Ticket next = std::move(open.back());
    open.pop_back();
    next->is_known_to_host = true;
    std::ranges::move(std::exchange(next->after, {}), std::back_inserter(open));
  }
}

ProgramTimeline Streams::finished_timeline() {
  schedule_.drain();
  ProgramTimeline timeline = schedule_.timeline();
  give_rows(timeline.entries);
  return timeline;
}

}  // namespace halfwarp::cuda
