// Cache-conscious wavefront scheduling (Rogers, O'Connor and Aamodt, MICRO 2012). Each warp remembers the last lines
// that it brought into L1 and lost. If it misses on one of those, it has lost locality, and its score jumps. The scores
// are stacked up, the highest first, and the warps that are pushed over a cutoff may not load. Scores fall by one in
// each cycle, so the throttle lifts when the misses stop.
// Left out: the victim tags' sets. The paper's 16 tags have 8 ways, and these are fully associative.
#pragma once

#include <algorithm>
#include <vector>

#include "emulator/gpu/timing/schedulers/scheduler_entry.hpp"
#include "emulator/gpu/timing/schedulers/throttled_greedy.hpp"

namespace halfwarp {

class CacheConscious final : public Scheduler, public Listener {
 public:
  static constexpr Parameter kThrottle = {"throttle", 8, 0, 1e6, "How hard lost locality throttles.", false};
  static constexpr Parameter kBaseScore = {"base_score", 100, 1, 1e6, "The score of a warp that has lost nothing."};
  static constexpr Parameter kVictimTags = {"victim_tags", 16, 1, 4096, "Lost lines that each warp remembers."};

  explicit CacheConscious(const Gpu& gpu)
      : throttle_(kThrottle.of<double>(gpu)), base_score_(kBaseScore.of(gpu)), most_victims_(kVictimTags.of(gpu)) {}

  Pick pick(const WarpPool& pool) override {
    WarpSet loading = 0;
    for (const unsigned slot : Members(pool.eligible)) loading |= pool.next(slot).is_global_load ? bit(slot) : 0;
    const WarpSet held = loading == 0 ? 0 : loading & ~may_load(pool);
    return greedy_.pick(pool, held, {"{w} may not load while other warps are losing their lines", held});
  }

  std::optional<WarpSet> active_set(const WarpPool& pool) const override { return may_load(pool) & pool.running; }

  void on_issue(const IssueEvent& event) override {
    ++issued_;
    running_ |= bit(event.warp.slot);
    if (!event.ends_warp) return;
    running_ &= ~bit(event.warp.slot);
    warps_.at(event.warp.slot) = {};
  }

  void on_cache(const CacheEvent& event) override {
    if (event.kind == CacheEvent::Kind::eviction) {
      std::vector<std::uint32_t>& victims = warps_.at(event.owner).victims;
      victims.push_back(event.line);
      if (victims.size() > most_victims_) victims.erase(victims.begin());
    } else if (event.kind == CacheEvent::Kind::miss && std::erase(warps_.at(event.slot).victims, event.line) != 0) {
      const double lost_per_issue = static_cast<double>(++victim_hits_) / static_cast<double>(issued_ + 1);
      const auto score = static_cast<Cycle>(lost_per_issue * throttle_ * static_cast<double>(cutoff(running_)));
      warps_.at(event.slot).score_ends_at = event.cycle + score;
    }
  }

 private:
  struct WarpHistory {
    std::vector<std::uint32_t> victims;  // the oldest first
    Cycle score_ends_at = 0;             // its score is the time that is left until then
  };

  Cycle cutoff(WarpSet running) const { return Cycle{count(running)} * base_score_; }

  /// A warp may load if its place in the stack of scores begins below the cutoff. Of equals, the oldest is lowest.
  WarpSet may_load(const WarpPool& pool) const {
    WarpSet raised = 0;
    for (const unsigned slot : Members(pool.all_running))
      raised |= warps_[slot].score_ends_at > pool.now + base_score_ ? bit(slot) : 0;
    if (raised == 0) return pool.all_running;
    WarpSet allowed = 0;
    for (Cycle stacked = 0; stacked < cutoff(pool.all_running) && allowed != pool.all_running;) {
      unsigned next = pool.oldest(pool.all_running & ~allowed);
      for (const unsigned slot : Members(raised & ~allowed))
        next = warps_[slot].score_ends_at > warps_[next].score_ends_at ? slot : next;
      stacked += (raised & bit(next)) != 0 ? warps_[next].score_ends_at - pool.now : base_score_;
      allowed |= bit(next);
    }
    return allowed;
  }

  double throttle_;
  unsigned base_score_;
  unsigned most_victims_;
  std::array<WarpHistory, kMaxWarpsPerSm> warps_;
  WarpSet running_ = 0;       // have issued, and not exited
  std::uint64_t issued_ = 0;  // by the whole SM
  std::uint64_t victim_hits_ = 0;
  ThrottledGreedy greedy_;
};

}  // namespace halfwarp
