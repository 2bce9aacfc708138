// When each register of a warp will be ready, and where its value comes from. An instruction
// waits for the registers that it reads, and for earlier writes to those that it writes.
// Left out: register-file banks, operand collectors and any limit on pending results.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "emulator/events/listener.hpp"
#include "emulator/timing/cycle_pair.hpp"

namespace halfwarp {

/// Where a result comes from, in the order in which waits are blamed.
enum class Source : std::uint8_t { global, texture, constant, shared, arithmetic };
constexpr std::array kWaitForSource = {WarpState::global, WarpState::texture, WarpState::constant, WarpState::shared,
                                       WarpState::arithmetic};

struct OperandWait {
  std::array<Cycle, kWaitForSource.size()> until{};  // by source, as if there were no bank conflicts
  Cycle ready = 0;                                   // with them

  void add(Source source, Cycle ready_at, unsigned conflict_cycles) {
    Cycle& slot = until[static_cast<std::size_t>(source)];
    slot = std::max(slot, ready_at - conflict_cycles);
    ready = std::max(ready, ready_at);
  }
};

class Scoreboard {
 public:
  struct Entry {
    Cycle ready = 0;
    unsigned conflict_cycles = 0;
    unsigned from_pc = 0;
    Source source = Source::arithmetic;
  };

  /// One for each register. They are whole only if every result has come through `expect`.
  const std::vector<Entry>& entries() const { return entries_; }

  void clear(std::size_t registers, bool keeps_entries = true) {
    if (keeps_entries || entries_.size() != registers) entries_.assign(registers, {});
    marks_.assign(registers + 2, CyclePair{});
    delayed_.assign(registers + 2, 0);
    last_delayed_ = 0;
  }

  /// `ready` is kNever for a load whose reply has not come.
  void expect(std::span<const unsigned> registers, Source source, Cycle ready, unsigned conflict_cycles = 0,
              unsigned from_pc = 0) {
    for (const unsigned index : registers) {
      entries_[index] = {ready, conflict_cycles, from_pc, source};
      marks_[index] = twice(kSeeEntry);
    }
  }

  // Most results come from arithmetic or shared memory, and no one asks which instruction wrote them. A register's
  // mark then says all that a wait needs: when it is ready if it comes from shared memory, and when it is ready in
  // any case. A conflict's delay is kept apart.
  static constexpr Cycle kSeeEntry = bit(52);
  static bool has_mark_for(Source source) { return source == Source::arithmetic || source == Source::shared; }

  /// To be added to the cycle of an issue.
  static CyclePair mark_for(Source source, Cycle latency) { return pair_of(source == Source::shared ? latency : 0, latency); }
  void mark(unsigned index, CyclePair ready) { marks_[index] = ready; }
  void delay(unsigned index, Cycle ready) {
    delayed_[index] = ready;
    last_delayed_ = std::max(last_delayed_, ready);
  }

  /// For registers that the warp will not have to wait for again.
  void forget(std::span<const unsigned> registers) {
    for (const unsigned index : registers) marks_[index] = CyclePair{};
  }

  /// Stand-ins, so that every instruction can have one result and wait for four registers.
  static unsigned unread(std::size_t registers) { return static_cast<unsigned>(registers); }
  static unsigned unwritten(std::size_t registers) { return static_cast<unsigned>(registers) + 1; }
  static constexpr unsigned kFew = 4;

  CyclePair latest_of_few(const unsigned* registers, CyclePair least) const {
    const auto at = [&](unsigned i) { return marks_[registers[i]]; };
    return later(later(later(at(0), at(1)), later(at(2), at(3))), least);
  }

  bool has_delays_after(Cycle cycle) const { return last_delayed_ > cycle; }
  Cycle delayed_until(std::span<const unsigned> registers) const {
    Cycle latest = 0;
    for (const unsigned index : registers) latest = std::max(latest, delayed_[index]);
    return latest;
  }

  /// Of the registers that are pending, the one that a wait in this state is for: the last to be ready.
  std::optional<AwaitedResult> awaited(Cycle now, std::span<const unsigned> registers, WarpState state) const {
    std::optional<AwaitedResult> found;
    for (const unsigned index : registers) {
      const Entry entry = entry_of(index);
      const bool is_blamed =
          state == WarpState::bank_conflict || state == kWaitForSource[static_cast<std::size_t>(entry.source)];
      if (!is_blamed || entry.ready <= now) continue;
      found = {index, entry.from_pc};
      now = entry.ready;
    }
    return found;
  }

  Cycle ready_at(std::span<const unsigned> registers) const {
    Cycle ready = 0;
    for (const unsigned index : registers) ready = std::max(ready, entry_of(index).ready);
    return ready;
  }

  OperandWait wait_for(std::span<const unsigned> registers) const {
    OperandWait wait;
    for (const unsigned index : registers) {
      const Entry entry = entry_of(index);
      wait.add(entry.source, entry.ready, entry.conflict_cycles);
    }
    return wait;
  }

 private:
  Entry entry_of(unsigned index) const {
    const CyclePair mark = marks_[index];
    const Cycle undelayed = second_of(mark);
    if (undelayed == kSeeEntry) return entries_[index];
    const Cycle ready = std::max(undelayed, delayed_[index]);
    return {ready, static_cast<unsigned>(ready - undelayed), 0, mark[0] == mark[1] ? Source::shared : Source::arithmetic};
  }

  Cycle last_delayed_ = 0;
  std::vector<CyclePair> marks_;
  std::vector<Cycle> delayed_;  // when it is ready, if a conflict makes that later than its mark
  std::vector<Entry> entries_;
};

}  // namespace halfwarp
