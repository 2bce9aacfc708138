// Finds host code that uses managed or pinned memory before it has waited for the work that uses it too. Here that work
// is already done, so the program would seem right, and then go wrong on a card.
//
// While the host's own code runs, the pages of such memory are protected, and an access to one raises a signal. A page
// is then opened until the next call, so an innocent access can hide a guilty one in the same page.
#pragma once

#include <set>

#include "emulator/cuda/runtime/allocations.hpp"
#include "emulator/cuda/runtime/streams/card_schedule.hpp"
#include "emulator/cuda/runtime/streams/footprint.hpp"

namespace halfwarp::cuda {

class HostWatch {
 public:
  /// With no checker, it does nothing.
  HostWatch(Allocations& allocations, GlobalMemory& memory, Checker* checker)
      : allocations_(allocations), memory_(memory), checker_(checker) {}

  /// The operation, which has just been booked, reads or writes these bytes of a buffer that the host can use.
  void add(const Ticket& operation, ByteRange bytes, bool writes, const CallSite* site = nullptr);

  /// For a library's call, which uses its memory before its time is known.
  void expect(ByteRange bytes, bool writes) { expected_.emplace_back(bytes, writes); }
  void add_expected(const Ticket& operation);

  /// The runtime opens the pages while it serves a call, and closes them afterwards.
  void open();
  void close();
  void forget();
  bool is_watching() const { return !uses_.empty(); }

  /// For a signal's handler. Returns whether the watch was the cause, and the access can now be tried again.
  bool absorbs(std::uint64_t address);

  /// The system is about to read or write these bytes for the host, and would fail on a protected page.
  void admit(ByteRange bytes, bool writes);

  /// From the first to the last byte that is watched.
  ByteRange extent() const;

 private:
  struct Use {
    Ticket operation;
    std::string name;
    CallSite site;
    const Buffer* buffer;
    ByteRange bytes;
    ByteRange pages;
    bool writes;
  };

  void report(const Use& use, std::uint64_t address);

  Allocations& allocations_;
  GlobalMemory& memory_;
  Checker* checker_;
  std::deque<Use> uses_;
  std::vector<std::pair<ByteRange, bool>> expected_;
  std::set<std::uint64_t> readable_pages_;  // that have been opened only for reading
  bool is_closed_ = false;
};

}  // namespace halfwarp::cuda
