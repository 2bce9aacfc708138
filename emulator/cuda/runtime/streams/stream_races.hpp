// Finds two pieces of work that use the same memory, though nothing makes one wait for the other. Here they are
// computed in the order of their calls, so the program would seem right, and then go wrong on a card.
#pragma once

#include <deque>

#include "emulator/cuda/runtime/allocations.hpp"
#include "emulator/cuda/runtime/streams/card_schedule.hpp"
#include "emulator/cuda/runtime/streams/footprint.hpp"

namespace halfwarp::cuda {

class StreamRaces {
 public:
  /// With no checker, it does nothing.
  StreamRaces(Allocations& allocations, Checker* checker) : allocations_(allocations), checker_(checker) {}

  bool is_on() const { return checker_ != nullptr; }

  /// For work that has just been booked. If it may tell the host that it has ended, later work is not blamed for it.
  void add(const Ticket& operation, Footprint footprint, const CallSite& site, bool may_signal_host = false);

  /// For a library's call, which uses its memory before its time is known.
  void expect(ByteRuns bytes, bool writes);
  void add_expected(const Ticket& operation);
  void expect_nothing() { expected_.clear(); }

 private:
  struct Use {
    Ticket operation;
    std::string name;
    CallSite site;
    Footprint footprint;
  };

  void compare(const Use& earlier, const Use& later);
  void report(const Use& earlier, bool earlier_writes, const Use& later, bool later_writes, std::uint64_t address);

  Allocations& allocations_;
  Checker* checker_;
  std::deque<Use> uses_;  // by work that the host has not waited for
  std::vector<Footprint> expected_;
};

}  // namespace halfwarp::cuda
