// A plug-in: a greedy scheduler that moves on after a warp has issued so many times in a row.
#include <halfwarp/plugin.hpp>

using namespace halfwarp;

constexpr Parameter kPatience = {"patience", 4, 1, 1000, "The most issues that a warp gets in a row."};

class Patient final : public Scheduler {
 public:
  explicit Patient(const Gpu& gpu) : patience_(kPatience.of(gpu)) {}

  Pick pick(const WarpPool& pool) override {
    if ((pool.eligible & bit(current_)) != 0 && streak_ < patience_) {
      ++streak_;
      return Pick::warp(current_, {"{w} is on turn {n} of {n}", bit(current_), streak_, patience_});
    }
    const unsigned before = current_;
    current_ = next_after(before, pool.eligible);
    streak_ = 1;
    return Pick::warp(current_, {"next after {w}", bit(before)});
  }

 private:
  unsigned patience_;
  unsigned current_ = 0;  // a warp slot
  unsigned streak_ = 0;
};

void halfwarp_plugin(std::vector<SchedulerEntry>& schedulers) {
  schedulers.push_back({"patient", make_policy<Patient>, {kPatience}, "Greedy, for a few issues at a time."});
}
