// A warp scheduler of your own. This program is all of halfwarp, with one more name for --scheduler:
//   build/my_scheduler compare ../matmul_tiled.asm --scheduler lrr,gto,fair
//   build/my_scheduler timeline ../transpose4.asm --scheduler gto,fair
#include <array>
#include <halfwarp/halfwarp.hpp>

using namespace halfwarp;

// Picks the warp slot that has issued the least so far. Each scheduler of each SM has its own instance.
class Fair final : public Scheduler {
 public:
  // Called in each cycle in which a warp could issue. `pool.eligible` has a bit for the slot of each such warp.
  Pick pick(const WarpPool& pool) override {
    unsigned best = lowest(pool.eligible);
    for (const unsigned slot : Members(pool.eligible)) {
      if (issued_.at(slot) < issued_.at(best)) best = slot;
    }
    ++issued_.at(best);
    return Pick::warp(best);
  }

 private:
  std::array<std::uint64_t, kMaxWarpsPerSm> issued_{};
};

int main(int argc, char** argv) {
  register_scheduler("fair", [](const Gpu&) { return std::make_unique<Fair>(); });
  return cli::main(argc, argv);
}
