#include "emulator/cuda/runtime/streams/stream_races.hpp"

#include <fmt/core.h>

#include "emulator/observe/check/checker.hpp"

namespace halfwarp::cuda {
namespace {

/// Over all the uses that are kept, which is 64 MB of them.
constexpr std::size_t kMostRuns = 1 << 22;

struct WayOfUse {
  ByteRuns Footprint::*bytes;
  bool writes;
  bool is_atomic;
};

constexpr std::array<WayOfUse, 4> kWaysOfUse = {{{&Footprint::written, true, false},
                                                 {&Footprint::signalled, true, true},
                                                 {&Footprint::read, false, false},
                                                 {&Footprint::polled, false, true}}};

/// Two kernels that run at once may order their accesses themselves, with a fence and a flag.
bool may_pass_signal(const Footprint& sender, const Footprint& receiver) {
  return sender.has_fence &&
         (first_in_both(sender.signalled, receiver.polled) || first_in_both(sender.signalled, receiver.signalled) ||
          first_in_both(sender.written, receiver.polled));
}

std::string stream_name(const Operation& operation) {
  return operation.stream == 0 ? "the default stream" : fmt::format("stream {}", operation.stream);
}

}  // namespace

void StreamRaces::add(const Ticket& operation, Footprint footprint, const CallSite& site, bool may_signal_host) {
  if (checker_ == nullptr) return;
  Use use = {operation, name_in_prose(operation->work.value_or(Work{})), site, std::move(footprint)};
  std::size_t runs = use.footprint.size();
  std::erase_if(uses_, [&](const Use& earlier) {
    const std::uint64_t distance = operation->work_so_far - earlier.operation->work_so_far;
    if (earlier.operation->is_known_to_host || distance >= operation->follows.size()) return true;
    if (!operation->follows[distance]) {
      compare(earlier, use);
    } else if (earlier.footprint == use.footprint) {
      return true;  // whatever does not follow the earlier does not follow this one either
    }
    runs += earlier.footprint.size();
    return false;
  });
  if (may_signal_host) return;
  uses_.push_back(std::move(use));
  for (; runs > kMostRuns && uses_.size() > 1; uses_.pop_front()) runs -= uses_.front().footprint.size();
}

void StreamRaces::expect(ByteRuns bytes, bool writes) {
  Footprint& footprint = expected_.emplace_back();
  (writes ? footprint.written : footprint.read) = std::move(bytes);
}

void StreamRaces::add_expected(const Ticket& operation) {
  for (Footprint& footprint : std::exchange(expected_, {})) add(operation, std::move(footprint), CallSite::here());
}

void StreamRaces::compare(const Use& earlier, const Use& later) {
  if (may_pass_signal(earlier.footprint, later.footprint)) return;
  for (const WayOfUse& first : kWaysOfUse) {
    for (const WayOfUse& second : kWaysOfUse) {
      if ((!first.writes && !second.writes) || (first.is_atomic && second.is_atomic)) continue;
      if (const auto address = first_in_both(earlier.footprint.*first.bytes, later.footprint.*second.bytes))
        return report(earlier, first.writes, later, second.writes, *address);
    }
  }
}

void StreamRaces::report(const Use& earlier, bool earlier_writes, const Use& later, bool later_writes,
                         std::uint64_t address) {
  const Buffer* buffer = allocations_.device().memory().buffer_near(address);
  if (buffer == nullptr) return;
  const auto party = [](const Use& use, bool writes) {
    const std::string action =
        fmt::format("starts {} in {}, which {} it", use.name, stream_name(*use.operation), writes ? "writes" : "reads");
    return Defect::Party{action, use.site.locate(), {}, {}};
  };
  const bool is_child = later.operation->work.value_or(Work{}).is_child;
  const bool is_in_graph = !is_child && earlier.operation->stream == later.operation->stream;
  const std::string message = fmt::format(
      "race between {} on byte {} of {}: {} does not wait for {}, so a card may run them in either order; {}",
      is_in_graph ? "a graph's branches"
      : is_child  ? "the streams of kernels' launches"
                  : "streams",
      address - buffer->address, allocations_.describe(*buffer), later.name, earlier.name,
      is_in_graph ? "add a dependency" : "use one stream, or an event and cudaStreamWaitEvent");
  checker_->add(
      {DefectKind::global_race, "", message, {party(earlier, earlier_writes), party(later, later_writes)}, 1});
}

}  // namespace halfwarp::cuda
