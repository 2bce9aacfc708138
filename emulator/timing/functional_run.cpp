#include "emulator/timing/functional_run.hpp"

#include "emulator/timing/watchdog.hpp"

namespace halfwarp {
namespace {

// Long enough to keep a warp's registers in cache; finite, so that a warp can wait for another.
constexpr unsigned kTurnLength = 1024;

void run_block(Executor& executor, const RunOptions& options, Meter& meter, Block& block, Watchdog& watchdog,
               std::uint64_t& steps) {
  std::array<Cycle, kMaxWarpsPerSm> issued{};  // also what %clock reads
  const auto runnable = [&] { return block.barriers.live() & ~block.barriers.waiting(); };
  while (runnable() != 0) {
    for (const unsigned warp : Members(runnable())) {
      for (unsigned turn = 0; turn < kTurnLength && (runnable() & bit(warp)) != 0; ++turn) {
        if (options.listeners.empty()) {
          const auto has_room = [&](unsigned /*pc*/, LaneMask /*lanes*/) {
            return turn + 1 < kTurnLength && issued[warp] != options.max_cycles && (steps + 1) % Watchdog::kWorkBetweenLooks != 0;
          };
          block.is_shared_stable = true;  // nothing else runs meanwhile
          executor.run_ahead(block, block.warps[warp], has_room, [&](const Step& step) {
            meter.measure(step);
            ++turn, ++issued[warp], ++steps;
          });
        }
        if (issued[warp] == options.max_cycles)
          fail_timeout(executor.gpu(), executor.launch(), block,
                       plural(options.max_cycles, "instruction") + " of one warp");
        if (++steps % Watchdog::kWorkBetweenLooks == 0 && watchdog.is_stuck(meter, block.index, 0))
          fail_timeout(executor.gpu(), executor.launch(), block, watchdog.limit_text());
        const Step step = executor.step(block, block.warps[warp], issued[warp]++);
        meter.measure(step);
        for (Listener* listener : options.listeners) {
          listener->on_issue(step.event(0, {0, warp, block.index, warp}, block.warps[warp]));
        }
      }
    }
  }
}

}  // namespace

RunCounts run_functional(Executor& executor, const RunOptions& options) {
  Meter meter(executor.gpu(), *executor.launch().kernel);
  Watchdog watchdog(options, executor.launch());
  std::uint64_t steps = 0;
  Block block;
  for (std::uint64_t index = 0; index < executor.launch().grid.volume(); ++index) {
    executor.start_block(block, index, 0);
    for (Listener* listener : options.listeners) listener->on_block_start({0, 0, index});
    run_block(executor, options, meter, block, watchdog, steps);
    for (Listener* listener : options.listeners) listener->on_block_end({0, 0, index});
  }
  return {.by_instruction = meter.by_instruction()};
}

}  // namespace halfwarp
