#include "emulator/device/repeats/borrowed_times.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "emulator/device/l2_guess.hpp"
#include "emulator/support/digest.hpp"
#include "emulator/support/floats/standard_floats.hpp"

namespace halfwarp::repeats {
namespace {

// Exact times are worth a few milliseconds for a launch, and a part of a second for a kernel. These divide the work of
// a sample.
constexpr std::uint64_t kLeastOfLaunch = 2048;
constexpr std::uint64_t kLeastOfKernel = 8;

/// Leaves what a functional run counts too.
Counters without_time(Counters counters) {
  counters.warp_cycles = {};
  counters.unit_cycles = {};
  counters.caches = {};
  counters.dram = {};
  return counters;
}

bool is_same_work(const Counters& first, const Counters& second) {
  const std::array both = {without_time(first), without_time(second)};
  return std::memcmp(&both.front(), &both.back(), sizeof(Counters)) == 0;
}

void note_warmth(BorrowedTimes::Pattern& pattern, GlobalMemory& memory, const WarmL2* warm) {
  if (warm == nullptr || !pattern.warm_lines.empty()) return;
  for (const std::uint64_t pointer : pattern.pointers) {
    const Buffer& buffer = *memory.buffer_near(pointer);
    pattern.warm_lines.push_back(warm->lines_within(buffer.physical_address, buffer.data.bytes().size()));
  }
}

bool are_as_warm(const BorrowedTimes::Pattern& first, const BorrowedTimes::Pattern& second) {
  constexpr std::uint64_t kLinesAtEnds = 2 * std::tuple_size_v<SectorPage>;
  constexpr std::uint64_t kParts = 64;
  return std::ranges::equal(first.warm_lines, second.warm_lines, [](std::uint64_t a, std::uint64_t b) {
    return std::max(a, b) - std::min(a, b) <= kLinesAtEnds + a / kParts;
  });
}

}  // namespace

BorrowedTimes::BorrowedTimes(const Kernel& kernel)
    : addresses_(steering_of_addresses(kernel)), paths_(steering_of_paths(kernel)) {}

std::optional<BorrowedTimes::Pattern> BorrowedTimes::pattern_of(Key key, const Launch& launch,
                                                                GlobalMemory& memory) const {
  if (addresses_.has_data || launch.arguments.size() != launch.kernel->parameters.size()) return std::nullopt;
  Pattern pattern = {std::move(key), {}};
  std::vector<const Buffer*> buffers;
  for (const std::uint64_t index : addresses_.parameters) {
    const std::uint64_t argument = launch.arguments[index];
    const Buffer* buffer = memory.buffer_holding(argument, 1);
    if (buffer == nullptr || buffer->texture) {
      pattern.key.insert(pattern.key.end(), {0, argument});
      continue;
    }
    buffers.push_back(buffer);
    const auto first_use = static_cast<std::uint64_t>(std::ranges::find(buffers, buffer) - buffers.begin());
    pattern.key.insert(pattern.key.end(), {buffer->data.bytes().size(), argument - buffer->address, first_use});
    pattern.pointers.push_back(argument);
  }
  const auto add_contents = [&](std::uint64_t address) {
    const Buffer* buffer = memory.buffer_near(address);
    const Fingerprint contents = buffer != nullptr ? fingerprint(buffer->data.bytes()) : Fingerprint{};
    pattern.key.insert(pattern.key.end(), contents.begin(), contents.end());
  };
  for (const std::uint64_t index : addresses_.structures) add_contents(launch.arguments[index]);
  for (const std::uint64_t index : addresses_.variables) add_contents(launch.variable_addresses[index]);
  return pattern;
}

BorrowedTimes::Chance BorrowedTimes::chance_of(Pattern& pattern, const Launch& launch, GlobalMemory& memory,
                                               const RunOptions& options) {
  if (launches_to_skip_ != 0) {
    --launches_to_skip_;
    return Chance::none;
  }
  if (work_timed_ < options.sample_work / kLeastOfKernel) return Chance::none;
  const auto has_key = [&](const Lender& lender) { return lender.pattern.key == pattern.key; };
  if (std::ranges::none_of(lenders_, has_key)) return Chance::none;
  note_warmth(pattern, memory, options.warm_l2);
  const Offers offers = offers_for(pattern, launch);
  return offers.is_sure ? Chance::sure : offers.lenders.empty() ? Chance::none : Chance::some;
}

BorrowedTimes::Offers BorrowedTimes::offers_for(const Pattern& pattern, const Launch& launch) {
  Offers offers;
  for (Lender& lender : lenders_) {
    if (lender.pattern.key != pattern.key || !are_as_warm(lender.pattern, pattern)) continue;
    if (!may_take_other_paths(lender, launch) && std::ranges::count(lender.served, pattern.pointers) != 0)
      return {{&lender}, true};
    offers.lenders.push_back(&lender);
  }
  return offers;
}

bool BorrowedTimes::may_take_other_paths(const Lender& lender, const Launch& launch) const {
  const auto has_changed = [&](std::uint64_t index) {
    return !addresses_.parameters.contains(index) && launch.arguments[index] != lender.result.launch.arguments[index];
  };
  return paths_.has_data || std::ranges::any_of(paths_.parameters, has_changed) ||
         !std::ranges::includes(addresses_.structures, paths_.structures) ||
         !std::ranges::includes(addresses_.variables, paths_.variables);
}

/// Buffers elsewhere fall otherwise in the caches and partitions. The same counts may hide work that has moved to other
/// blocks, if data or a changed argument decides the branches.
double BorrowedTimes::margin_for(const Lender& lender, const Pattern& pattern, const Launch& launch) const {
  constexpr double kLeast = 0.01;
  constexpr double kForOtherBuffers = 0.05;
  constexpr double kForOtherPaths = 0.1;
  return may_take_other_paths(lender, launch)          ? kForOtherPaths
         : lender.pattern.pointers != pattern.pointers ? kForOtherBuffers
                                                       : kLeast;
}

std::optional<LaunchResult> BorrowedTimes::borrow(const Pattern& pattern, const LaunchResult& untimed,
                                                  GlobalMemory& memory, const RunOptions& options) {
  const auto [lenders, is_sure] = offers_for(pattern, untimed.launch);
  Lender* best = nullptr;
  for (Lender* lender : lenders) {
    const bool is_better =
        best == nullptr || (best->pattern.pointers != pattern.pointers && lender->pattern.pointers == pattern.pointers);
    if (is_sure || (is_better && std::ranges::equal(lender->work, untimed.counts.by_instruction, is_same_work)))
      best = lender;
  }
  if (best == nullptr) return std::nullopt;

  const StandardFloats floats;
  LaunchResult result = best->result;
  if (const std::shared_ptr<const L2Use> lent = result.counts.l2_use; lent && options.warm_l2 != nullptr) {
    result.counts.l2_use = best->pattern.pointers == pattern.pointers || lent->overflows
                               ? std::make_shared<const L2Use>(options.warm_l2->repeated(*lent))
                               : guess_l2_use(*options.warm_l2, *memory.journal);
    if (!is_sure && result.counts.l2_use->overflows != lent->overflows) return std::nullopt;
  }
  constexpr std::size_t kMostServed = 8;
  if (best->served.size() < kMostServed && std::ranges::count(best->served, pattern.pointers) == 0)
    best->served.push_back(pattern.pointers);
  result.launch = untimed.launch;
  result.warnings = untimed.warnings;
  const Cycle cycles = result.counts.cycles;
  const Estimate own = result.counts.estimate.value_or(Estimate{cycles, cycles});
  const auto margin =
      static_cast<Cycle>(std::ceil(margin_for(*best, pattern, untimed.launch) * static_cast<double>(cycles)));
  result.counts.estimate = {.least_cycles = own.least_cycles - std::min(own.least_cycles, margin),
                            .most_cycles = own.most_cycles + margin,
                            .counted_blocks = untimed.launch.grid.volume(),
                            .has_values = true,
                            .is_borrowed = true};
  return result;
}

void BorrowedTimes::note_try(bool has_borrowed) {
  constexpr unsigned kMostDoublings = 8;
  failures_ = has_borrowed ? 0 : std::min(failures_ + 1, kMostDoublings);
  launches_to_skip_ = (1U << failures_) / 2 - (failures_ != 0 ? 1 : 0);
}

void BorrowedTimes::add(Pattern pattern, const LaunchResult& timed, std::vector<Counters> work, GlobalMemory& memory,
                        const RunOptions& options) {
  constexpr std::size_t kMostLenders = 16;
  const std::uint64_t amount = work_in(timed.totals);
  work_timed_ += amount;
  if (amount < options.sample_work / kLeastOfLaunch) return;
  if (lenders_.size() == kMostLenders) lenders_.pop_back();
  if (work.empty()) work = timed.counts.by_instruction;
  note_warmth(pattern, memory, options.warm_l2);
  lenders_.push_front({std::move(pattern), timed, std::move(work)});
}

}  // namespace halfwarp::repeats
