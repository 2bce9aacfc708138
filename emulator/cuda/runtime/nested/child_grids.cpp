#include "emulator/cuda/runtime/nested/child_grids.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "emulator/cuda/runtime/runtime.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp::cuda {
namespace {

// An H100's, from tests/calibration/nested.cu.
constexpr double kChildLeadSeconds = 10e-6;    // until a grid's first child begins
constexpr double kThreadCallSeconds = 6e-6;    // between the launches of one thread
constexpr double kCardCallSeconds = 0.375e-6;  // between those of all threads

bool is_in_tail(const QueuedCall& call) { return pointer_to(call.record.stream) == cudaStreamTailLaunch; }

Dim3 as_dim3(const std::array<std::uint32_t, 3>& size) { return {size[0], size[1], size[2]}; }

/// How many would wait at once on a card, where the first children end while their parent still makes launches.
std::size_t most_pending(const std::vector<QueuedCall>& calls) {
  constexpr auto kEndedInOneCall = static_cast<std::size_t>(kThreadCallSeconds / kCardCallSeconds);
  std::map<std::uint64_t, std::size_t> by_thread;
  std::size_t launches = 0;
  std::size_t tails = 0;
  std::size_t longest = 1;
  for (const QueuedCall& call : calls) {
    if (call.record.kind != QueueRecord::launch) continue;
    ++(is_in_tail(call) ? tails : launches);
    if (!is_in_tail(call)) longest = std::max(longest, ++by_thread[call.record.thread]);
  }
  return tails + std::max(by_thread.size(), launches - std::min(launches, (longest - 1) * kEndedInOneCall));
}

}  // namespace

/// A grid that has ended, and its calls.
struct ChildGrids::Family {
  const Function* parent;
  std::uint64_t index;  // of its launch
  std::uint64_t block_threads;
  Stream* outer;  // the parent's, which goes on when the family has ended
  std::vector<QueuedCall> calls;
  std::size_t pending_elsewhere;
  std::size_t pending = most_pending(calls);
  std::size_t next = 0;
  std::map<std::pair<std::uint64_t, std::uint64_t>, Stream> streams{};
  std::map<std::uint64_t, Ticket> events{};
  std::map<std::uint64_t, double> thread_seconds{};  // that each has spent on launches
  double card_seconds = 0;

  /// Each block has a default stream of its own, and each launch that is forgotten has a stream to itself.
  Stream& stream_for(const QueueRecord& record) {
    const void* handle = pointer_to(record.stream);
    const std::uint64_t owner = handle == cudaStreamFireAndForget ? next
                                : handle == cudaStreamPerThread   ? record.thread
                                : handle == nullptr               ? record.thread / block_threads
                                                                  : 0;
    const Stream fresh = {
        .number = outer->number, .priority = outer->priority, .is_in_graph = true, .last = outer->last};
    return streams.try_emplace({record.stream, owner}, fresh).first->second;
  }

  double lead_in(const Stream& stream, const QueueRecord& record) {
    const double made = std::max(thread_seconds[record.thread], card_seconds);
    thread_seconds[record.thread] += kThreadCallSeconds;
    card_seconds += kCardCallSeconds;
    return stream.last == outer->last ? kChildLeadSeconds + made : kThreadCallSeconds;
  }

  /// The parent's stream waits for all that its children have done so far.
  void join(Streams& all) {
    std::vector<Ticket> ends;
    ends.reserve(streams.size());
    for (const auto& [key, stream] : streams) ends.push_back(stream.last);
    streams.clear();
    if (!ends.empty()) all.mark(*outer, std::move(ends));
  }
};

bool ChildGrids::prepare_for(const Kernel& kernel) {
  constexpr unsigned kFirstWithChildren = 35;
  if (!uses_queue(kernel)) return true;
  const Gpu& gpu = runtime_.gpu();
  if (gpu.capability() < kFirstWithChildren) {
    const std::string cause =
        fmt::format("{} uses dynamic parallelism, which needs compute capability 3.5; {} has {}.{}", kernel.name,
                    gpu.name, gpu.capability() / 10, gpu.capability() % 10);
    runtime_.fail(cudaErrorNoKernelImageForDevice, std::make_shared<const Error>(Status::refused, Location{}, cause));
    return false;
  }
  queue_.attach(kernel, runtime_.limit(cudaLimitDevRuntimePendingLaunchCount));
  return true;
}

ChildGrids::Family ChildGrids::family_of(const Function& parent, const LaunchShape& shape, Stream& stream,
                                         std::size_t pending_elsewhere) {
  try {
    Family family = {&parent,          runtime_.launches_begun() - 1, shape.block.volume(), &stream, queue_.take(),
                     pending_elsewhere};
    std::stable_partition(family.calls.begin(), family.calls.end(),
                          [](const QueuedCall& call) { return !is_in_tail(call); });
    const std::size_t limit = runtime_.limit(cudaLimitDevRuntimePendingLaunchCount);
    if (family.pending + pending_elsewhere <= limit) return family;
    throw InputError(fmt::format(
        "{} launches would be pending at once, and the limit is {}. A card drops the rest, with "
        "cudaErrorLaunchPendingCountExceeded; cudaDeviceSetLimit with cudaLimitDevRuntimePendingLaunchCount raises it",
        with_commas(family.pending + pending_elsewhere), with_commas(limit)));
  } catch (const Error& error) {
    throw InputError(fmt::format("{} launches too many kernels: {}", parent.kernel.name, error.cause()));
  }
}

void ChildGrids::run_all_of(const Function& function, const LaunchShape& shape) {
  if (!uses_queue(function.kernel) || runtime_.sticky_error() != cudaSuccess) return;
  try {
    std::deque<Family> families;
    families.push_back(family_of(function, shape, runtime_.streams().current(), 0));
    while (!families.empty() && runtime_.sticky_error() == cudaSuccess) {
      if (Family& last = families.back(); last.next < last.calls.size()) {
        run_next(families, shape.site);
      } else {
        last.join(runtime_.streams());
        families.pop_back();
      }
    }
  } catch (const Error& error) {
    runtime_.fail(cudaErrorLaunchFailure,
                  std::make_shared<const Error>(Status::fault, shape.site.locate(), error.cause()));
  }
}

void ChildGrids::run_next(std::deque<Family>& families, const CallSite& site) {
  Family& family = families.back();
  Streams& streams = runtime_.streams();
  QueuedCall call = std::move(family.calls[family.next++]);
  const QueueRecord& record = call.record;
  // A tail launch follows all the others, in the parent's place.
  const bool is_tail = is_in_tail(call);
  if (is_tail) family.join(streams);
  Stream& stream = is_tail ? *family.outer : family.stream_for(record);
  if (record.kind == QueueRecord::event_record) family.events[record.subject] = stream.last;
  if (record.kind == QueueRecord::event_wait) streams.mark(stream, {family.events[record.subject]});
  if (record.kind >= QueueRecord::event_record) return;

  const auto [symbol, source] = queue_.kernel_of(record);
  Function& child = runtime_.modules().child(symbol, source, *family.parent->module);
  LaunchShape shape = {as_dim3(record.grid), as_dim3(record.block), record.shared_bytes, site};
  shape.parent = {family.index, is_tail ? kChildLeadSeconds : family.lead_in(stream, record)};
  if (runtime_.refuses(child.kernel)) return;
  const std::vector<void*> arguments = arguments_for(child, call);
  warn_of_private_memory(child, arguments);
  try {
    streams.put(stream, [&] { runtime_.run_grid(child, shape, arguments.data()); });
  } catch (const CallError& error) {
    if (record.kind == QueueRecord::failed_launch) return note_failure(family, error);
    throw InputError(fmt::format("in kernel {}, {}", family.parent->kernel.name, error.cause()));
  }
  ++count_;
  if (!uses_queue(child.kernel) || runtime_.sticky_error() != cudaSuccess) return;

  // The child is pending until its own children have ended, but for a tail launch, which takes its place.
  const std::size_t left = family.calls.size() - family.next;
  const std::size_t pending = family.pending_elsewhere + std::min(family.pending, left + (is_tail ? 0 : 1));
  if (is_tail && left == 0) families.pop_back();
  families.push_back(family_of(child, shape, stream, pending));
}

void ChildGrids::note_failure(const Family& family, const CallError& error) {
  failed_.count(fmt::format("{} {}", address_of(family.parent), name_of(error.code)), [&] {
    const char* code = name_of(cudaErrorInvalidConfiguration);  // for too much shared memory too, as on an H100
    const std::string cause = fmt::format("in kernel {}, {}", family.parent->kernel.name, error.cause());
    runtime_.warn_once(fmt::format("{}; its thread is given {}", cause, code));
    return FailedCall{"cudaLaunchDevice", code, reworded(error, {}, cause)};
  });
}

/// In the child, such an address would lead to its own memory.
void ChildGrids::warn_of_private_memory(const Function& child, const std::vector<void*>& arguments) {
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Variable& parameter = child.kernel.parameters[i];
    if (parameter.struct_bytes != 0 || size_of(parameter.type) != sizeof(std::uint64_t)) continue;
    std::uint64_t address = 0;
    std::memcpy(&address, arguments[i], sizeof address);
    constexpr std::uint64_t kLargestPrivate = 1 << 20;
    const auto is_in = [&](Space space) { return address - generic_base(space) < kLargestPrivate; };
    if (is_in(Space::shared) || is_in(Space::local)) {
      runtime_.warn_once(
          fmt::format("argument '{}' of {} seems to point at its parent's shared or local memory, which a child cannot "
                      "reach; give it global memory",
                      parameter.name, child.kernel.name));
    }
  }
}

}  // namespace halfwarp::cuda
