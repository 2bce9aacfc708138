// If a thread needs more registers than it may have, some values live in local memory. Each is stored when it is made,
// and loaded again for each use. Those go first that are used least, and are live for longest where registers are
// short.
//
//   add a, x, y;  ...  mul b, a, a      ->      add t, x, y;  st.local spills[0], t;  ...  ld.local u, spills[0];  mul
//   b, u, u
#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "emulator/compile/analysis/loops.hpp"
#include "emulator/compile/analysis/new_names.hpp"
#include "emulator/compile/analysis/register_pressure.hpp"
#include "emulator/compile/passes.hpp"
#include "isa/rewrite.hpp"

namespace halfwarp {
namespace {

// A spilled value stays in a register if it is used again within so many instructions.
constexpr std::size_t kLongestKept = 8;

// After so many rounds of choosing, the shortages must lie in many places, and all of those are served at once.
constexpr unsigned kMostRoundsInTurn = 128;

/// Instructions across which a register holds a value without using it.
using Gap = Liveness::Stretch;
using Candidates = std::vector<std::pair<double, std::size_t>>;  // each register after its cost

/// The first `count` candidates, and any others that are live only where no better one is.
Candidates with_those_elsewhere(const Candidates& all, std::size_t count, const std::vector<std::vector<Gap>>& gaps) {
  Candidates taken;
  std::map<unsigned, unsigned> served;  // where each stretch ends, to where it starts
  for (const auto& candidate : all) {
    const Gap whole = {gaps[candidate.second].front().first, gaps[candidate.second].back().end};
    const auto next = served.upper_bound(whole.first);
    const bool is_elsewhere = next == served.end() || next->second >= whole.end;
    if (is_elsewhere) served.emplace(whole.end, whole.first);
    if (is_elsewhere || taken.size() < count) taken.push_back(candidate);
  }
  return taken;
}

class Spiller {
 public:
  Spiller(Kernel& kernel, const Gpu& gpu)
      : kernel_(kernel), gpu_(gpu), names_(kernel), own_registers_(kernel.registers.size()) {}

  /// Returns whether it found any to spill.
  bool spill_some(unsigned limit) {
    offsets_.clear();
    for (const std::size_t reg : choose(limit)) {
      if (!make_room_for(reg)) break;
    }
    if (offsets_.empty()) return false;
    const std::vector<unsigned> starts = block_starts(kernel_);
    rewrite(kernel_, [&](unsigned pc, std::vector<Instruction>& out) {
      if (std::ranges::binary_search(starts, pc)) stand_ins_.clear();
      go_through_memory(kernel_.code[pc], out);
    });
    return true;
  }

 private:
  /// Takes the registers that help most for their cost, a few at a time, until no instruction is short of any.
  std::vector<std::size_t> choose(unsigned limit) const {
    std::vector<unsigned> pressure = register_pressure(kernel_, gpu_);
    const std::vector<unsigned> words = register_words(kernel_);
    const std::vector<double> costs = accesses_if_spilled();
    std::vector<std::vector<Gap>> gaps = gaps_in_use();
    std::vector<std::size_t> chosen;
    for (unsigned peak = 0, round = 0; (peak = std::ranges::max(pressure)) > limit; ++round) {
      std::vector<unsigned> shortages_before = {0};
      for (const unsigned needed : pressure)
        shortages_before.push_back(shortages_before.back() + (needed > limit ? 1 : 0));
      Candidates candidates;
      for (std::size_t reg = 0; reg < own_registers_; ++reg) {
        unsigned relief = 0;
        for (const Gap& gap : gaps[reg])
          relief += words[reg] * (shortages_before[gap.end] - shortages_before[gap.first]);
        if (relief != 0) candidates.emplace_back(costs[reg] / relief, reg);
      }
      if (candidates.empty()) break;
      std::ranges::sort(candidates);
      const std::size_t count = std::min<std::size_t>(candidates.size(), 1 + (peak - limit) / 8);
      if (round < kMostRoundsInTurn) {
        candidates.resize(count);
      } else {
        candidates = with_those_elsewhere(candidates, count, gaps);
      }
      std::vector<unsigned> freed(pressure.size() + 1);  // each as a change from the instruction before
      for (const auto& [cost, reg] : candidates) {
        for (const Gap& gap : std::exchange(gaps[reg], {})) {
          freed[gap.first] += words[reg];
          freed[gap.end] -= words[reg];
        }
        chosen.push_back(reg);
      }
      std::partial_sum(freed.begin(), freed.end(), freed.begin());
      std::ranges::transform(pressure, freed, pressure.begin(), std::minus());
    }
    return chosen;
  }

  /// For each register, where spilling it would free it.
  std::vector<std::vector<Gap>> gaps_in_use() const {
    std::vector<std::vector<Gap>> gaps(kernel_.registers.size());
    const std::vector<unsigned> starts = block_starts(kernel_);
    const Liveness liveness(kernel_);
    RegisterSet passing;                       // live at the end of the block before
    std::vector<unsigned> since(gaps.size());  // where the gap of each of those began
    for (std::size_t block = 0; block + 1 < starts.size(); ++block) {
      std::map<std::size_t, unsigned> last_use = find_gaps_within(starts[block], starts[block + 1], gaps);
      RegisterSet live = liveness.live_out(block);
      (live ^ passing).for_each([&](std::size_t reg) { last_use.try_emplace(reg, starts[block]); });
      for (const auto& [reg, pc] : last_use) {
        if (passing[reg]) gaps[reg].push_back({since[reg], starts[block]});
        since[reg] = pc;
      }
      passing = std::move(live);
    }
    passing.for_each([&](std::size_t reg) { gaps[reg].push_back({since[reg], starts.back()}); });
    for (std::vector<Gap>& own : gaps) std::ranges::stable_sort(own, {}, &Gap::end);
    return gaps;
  }

  /// Adds the gaps that end within a block, and returns where it last uses each register.
  std::map<std::size_t, unsigned> find_gaps_within(unsigned first, unsigned end,
                                                   std::vector<std::vector<Gap>>& gaps) const {
    std::map<std::size_t, unsigned> last_use;
    for (unsigned pc = first; pc < end; ++pc) {
      for_each_input(kernel_.code[pc], [&](const Operand& input) {
        if (!input.is_register()) return;
        const auto [last, is_first] = last_use.try_emplace(input.value, first);
        if (is_first || pc - last->second > kLongestKept) gaps[input.value].push_back({last->second, pc});
        last->second = pc;
      });
      for (const Operand& result : kernel_.code[pc].results) last_use[result.value] = pc;
    }
    return last_use;
  }

  std::vector<double> accesses_if_spilled() const {
    constexpr double kGuessedTrips = 8;
    const std::vector<unsigned> depths = loop_depths(kernel_);
    std::vector<double> counts(kernel_.registers.size());
    for (unsigned pc = 0; pc < kernel_.code.size(); ++pc) {
      const auto count = [&](const Operand& operand) {
        if (operand.is_register()) counts[operand.value] += std::pow(kGuessedTrips, std::min(depths[pc], 8U));
      };
      for_each_input(kernel_.code[pc], count);
      std::ranges::for_each(kernel_.code[pc].results, count);
    }
    return counts;
  }

  bool make_room_for(std::size_t reg) {
    const unsigned size = size_of(kernel_.registers[reg].type);
    const auto start =
        static_cast<unsigned>(array_ ? kernel_.array(array_).offset : round_up(kernel_.local_bytes, kWidestAccess));
    const auto offset = static_cast<unsigned>(round_up(kernel_.spilled_bytes, size));
    if (start + offset + size > gpu_.limits.local_bytes) return false;
    if (!array_) {
      array_ = {Operand::Kind::local_array, kernel_.local_arrays.size()};
      kernel_.local_arrays.push_back({names_.own("spills"), Type::u8, 0, start});
    }
    kernel_.local_arrays.back().count = kernel_.spilled_bytes = offset + size;
    kernel_.local_bytes = static_cast<unsigned>(round_up(start + kernel_.spilled_bytes, kWidestAccess));
    offsets_[reg] = offset;
    return true;
  }

  void go_through_memory(Instruction instruction, std::vector<Instruction>& out) {
    const auto access = [&](Opcode opcode, const Operand& reg) -> Instruction {
      return {.opcode = opcode,
              .type = kernel_.type_of(reg),
              .space = Space::local,
              .address = {.base = array_, .offset = offsets_.at(reg.value)}};
    };
    for_each_input(instruction, [&](Operand& input) {
      if (!input.is_register() || !offsets_.contains(input.value)) return;
      auto& [stand_in, last_use] = stand_ins_[input.value];
      if (out.size() - std::exchange(last_use, out.size()) > kLongestKept) stand_in = {};
      if (!stand_in) out.emplace_back(access(Opcode::ld, input)).results = {stand_in = names_.add_register_like(input)};
      input = stand_in;
    });
    std::vector<Instruction> stores;
    bool keeps_some = false;
    for (Operand& result : instruction.results) {
      keeps_some = keeps_some || !offsets_.contains(result.value);
      if (!offsets_.contains(result.value)) continue;
      Instruction& store = stores.emplace_back(access(Opcode::st, result));
      const Operand stand_in = names_.add_register_like(result);
      stand_ins_[result.value] = {instruction.guard ? Operand{} : stand_in, out.size()};
      store.sources = {result = stand_in};
      store.guard = instruction.guard;
      store.guard_negated = instruction.guard_negated;
    }
    if (!stores.empty() && !keeps_some) instruction.discards_old_value = true;
    out.push_back(std::move(instruction));
    std::ranges::move(stores, std::back_inserter(out));
  }

  Kernel& kernel_;
  const Gpu& gpu_;
  NewNames names_;
  std::size_t own_registers_;  // those after them stand in for spilled ones, and are too short-lived to spill
  Operand array_;
  std::map<std::uint64_t, unsigned> offsets_;                           // in the array, by register
  std::map<std::uint64_t, std::pair<Operand, std::size_t>> stand_ins_;  // each with the place of its last use
};

}  // namespace

void spill_registers(Kernel& kernel, const Gpu& gpu, unsigned limit) {
  // A recursive function would need a place in each frame.
  if (kernel.stack_pointer) return;
  constexpr int kMostRounds = 4;
  Spiller spiller(kernel, gpu);
  for (int round = 0; round < kMostRounds && spiller.spill_some(limit);) ++round;
}

}  // namespace halfwarp
