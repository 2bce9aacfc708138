// Counts what each step did, and works out what its memory access asks of the banks or the
// partitions. None of this depends on time, so functional runs use it too.
#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "emulator/events/counters.hpp"
#include "emulator/execute/executor.hpp"
#include "emulator/memory/memory_system.hpp"
#include "emulator/timing/ideal.hpp"

namespace halfwarp {

class Meter {
 public:
  Meter(const Gpu& gpu, const Kernel& kernel, ProblemSet spared = {});

  AccessLoad measure(const Step& step) {
    count_instruction(step);
    if (step.access == nullptr) return {};
    return step.access->space == Space::shared ? AccessLoad{measure_shared(step)} : measure_other(step);
  }

  // The parts of that.
  void count_instruction(const Step& step) {
    Counters& counters = by_instruction_[step.pc];
    ++counters.warp_instructions;
    counters.thread_instructions += count(step.path);
    if (step.diverged) ++counters.divergent_branches;
  }

  PassCount measure_shared(const Step& step) {
    const WarpAccess& access = *step.access;
    Known& known = *known_[step.pc];
    if (!known.is_moved_along(step, gpu_.shared.bank_width)) learn_shared(known, step);
    Counters& counters = by_instruction_[step.pc];
    SharedCounters& shared = counters.shared.of(access);
    ++shared.requests;
    shared.passes += known.passes.passes;
    shared.ideal_passes += known.passes.ideal;
    counters.conflict_cycles += known.conflict_cycles;
    return known.passes;
  }

  Counters& at(unsigned pc) { return by_instruction_[pc]; }
  const std::vector<Counters>& by_instruction() const { return by_instruction_; }
  const BankModel& banks() const { return banks_; }

 private:
  /// What an instruction's last access came to. The next is the same if it has been moved along by whole
  /// words, for banks, or by whole lines.
  struct Known {
    std::uint64_t pattern = 0;
    std::uint32_t address = 0;  // of lane 0
    PassCount passes;
    Cycle conflict_cycles = 0;
    std::uint64_t bytes_moved = 0;
    std::uint64_t bytes_used = 0;
    std::vector<Transaction> transactions;
    std::vector<Packet> packets;
    PassMemo by_addresses;  // for an access with no pattern, or a new one

    bool is_moved_along(const Step& step, unsigned unit) const {
      return step.pattern == pattern && pattern != 0 && ((step.access->address[0] - address) & (unit - 1)) == 0;
    }
  };

  void learn_shared(Known& known, const Step& step);
  void learn_global(Known& known, const WarpAccess& access, std::uint64_t pattern);
  void move_along(Known& known, std::uint32_t address) const;
  AccessLoad measure_other(const Step& step);
  const WarpAccess& as_if_coalesced(const WarpAccess& access);

  const Gpu& gpu_;
  ProblemSet spared_;
  BankModel banks_;
  Coalescer coalescer_;
  std::vector<Counters> by_instruction_;
  std::vector<std::unique_ptr<Known>> known_;  // for each access
  unsigned line_unit_;
  WarpAccess ideal_;
  std::unordered_map<std::uint32_t, std::size_t> ideal_runs_;  // by an access's first address
};

}  // namespace halfwarp
