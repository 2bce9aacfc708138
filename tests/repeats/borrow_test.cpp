#include "tests/repeats/twins.hpp"

namespace halfwarp::testing {
namespace {

constexpr std::uint64_t kStencilElements = 1 << 15;

/// A launch of these tests is too short to be sampled, and a few of them are enough to begin borrowing.
const RunOptions kBorrowing = {.samples = true, .sample_work = 200'000};

std::string stencil_with(const std::string& body) {
  return ".kernel k(out, in: u32*, n: u32)\n.reg i, j, a, b: u32, p: pred\nmad24.u32 i, %ctaid.x, %ntid.x, %tid.x\n" +
         body + "\nst.global.u32 out[i], a";
}

const std::string kNeighbours = "ld.global.u32 a, in[i]\nld.global.u32 b, in[i + 1]\nadd.u32 a, a, b\nadd.u32 a, a, n";

/// Returns how many launches borrowed their time, each of which must have the truth within its range.
template <class Change>
unsigned borrowed_in(TwinRigs& twins, Change before_each, Dim3 grid = {100}, const RunOptions& options = kBorrowing) {
  unsigned borrowed = 0;
  twins.fill(1, 1, 2654435761U);
  for (std::uint64_t step = 0; step < 12; ++step) {
    twins.on_both([&](Rig& rig) { before_each(rig, step); });
    const std::optional<Estimate> estimate = twins.run({256}, grid, options).counts.estimate;
    if (!estimate) continue;
    ++borrowed;
    CHECK((estimate->is_borrowed && estimate->has_values));
    CHECK(estimate->least_cycles <= twins.expected.counts.cycles);
    CHECK(estimate->most_cycles >= twins.expected.counts.cycles);
  }
  return borrowed;
}

void next_step(Rig& rig, std::uint64_t step) {
  std::swap(rig.launch.arguments[0], rig.launch.arguments[1]);
  rig.launch.arguments[2] = step;
}

TEST_CASE("an iterated stencil borrows its time, but only when asked and if that saves something", "[repeats]") {
  for (const char* gpu : {"gt200", "fermi", "hopper"}) {
    TwinRigs twins(stencil_with(kNeighbours), gpu, kStencilElements);
    CHECK(borrowed_in(twins, next_step) >= 8);
  }
  TwinRigs twins(stencil_with(kNeighbours), "fermi", kStencilElements);
  CHECK(borrowed_in(twins, next_step, {100}, {}) == 0);
  CHECK(borrowed_in(twins, next_step, {1}, {.samples = true}) == 0);
  CHECK(borrowed_in(twins, next_step, {100}, {.samples = true}) == 0);
}

TEST_CASE("no time is borrowed if the work or the addresses may differ", "[repeats]") {
  for (const std::string body : {
           // More trips each time.
           "mov.u32 j, 0\ntop:\nadd.u32 j, j, 1\nsetp.le.u32 p, j, n\n@p bra top\nld.global.u32 a, in[i]",
           // The same transactions, at another stride.
           "add.u32 j, n, 1\nmul24.u32 j, j, 32\nmul24.u32 j, j, %tid.x\nand.b32 j, j, 32767\nld.global.u32 a, in[j]",
           // A gather.
           "ld.global.u32 j, in[i]\nand.b32 j, j, 0\nld.global.u32 a, in[j]\nadd.u32 a, a, n",
       }) {
    TwinRigs twins(stencil_with(body), "fermi", kStencilElements);
    CHECK(borrowed_in(twins, next_step) == 0);
  }
  TwinRigs clocked(stencil_with("ld.global.u32 a, in[i]\nadd.u32 a, a, %clock"), "fermi", kStencilElements);
  CHECK(borrowed_in(clocked, next_step) == 0);
}

/// Each thread loops as often as its element says, and then changes the element.
const std::string kChangingWork =
    "ld.global.u32 a, in[i]\nshr.u32 b, a, 29\nmov.u32 j, 0\ntop:\nadd.u32 j, j, 1\nsetp.le.u32 p, j, b\n@p bra top\n"
    "mul.u32 a, a, 1664525\nadd.u32 a, a, n";

/// Returns how many of the launches had a forecast, and how many of those missed the truth.
template <class Change>
std::pair<unsigned, unsigned> forecasts_in(TwinRigs& twins, unsigned launches, Change before_each) {
  unsigned made = 0;
  unsigned missed = 0;
  twins.fill(1, 1, 2654435761U);
  for (std::uint64_t step = 0; step < launches; ++step) {
    twins.on_both([&](Rig& rig) { before_each(rig, step); });
    const LaunchResult result = twins.run({256}, {30}, {.samples = true, .sample_work = 20'000});
    if (!result.counts.estimate || !result.counts.estimate->is_borrowed) continue;
    ++made;
    CHECK(result.totals.thread_instructions == twins.expected.totals.thread_instructions);
    const Cycle truth = twins.expected.counts.cycles;
    missed += truth < result.counts.estimate->least_cycles || truth > result.counts.estimate->most_cycles ? 1 : 0;
  }
  return {made, missed};
}

TEST_CASE("launches whose work changes a little have their times forecast, and some are still timed", "[repeats]") {
  TwinRigs twins(stencil_with(kChangingWork), "fermi", kStencilElements);
  const auto [made, missed] = forecasts_in(twins, 40, next_step);
  CHECK(made >= 25);
  CHECK(made <= 32);
  CHECK(missed == 0);
}

TEST_CASE("a launch with one more wave of blocks gets no forecast", "[repeats]") {
  TwinRigs twins(stencil_with(kChangingWork), "fermi", kStencilElements);
  REQUIRE(forecasts_in(twins, 16, next_step).first != 0);
  const auto estimate = twins.run({256}, {31}, {.samples = true, .sample_work = 20'000}).counts.estimate;
  CHECK_FALSE((estimate && estimate->is_borrowed));
}

TEST_CASE("there are no forecasts while equal counts give unequal times", "[repeats]") {
  // Each lane reads a line of its own. In every other launch, all the lines are in one partition.
  TwinRigs twins(stencil_with("and.b32 b, n, 1\nmad24.u32 b, b, 480, 32\nand.b32 j, i, 63\nmul24.u32 j, j, b\n"
                              "ld.global.u32 a, in[j]\nadd.u32 a, a, n"),
                 "gt200", kStencilElements);
  CHECK(forecasts_in(twins, 20, next_step).first == 0);
}

TEST_CASE("a try that fails leaves no trace, even if it cannot end with no clock", "[repeats][long]") {
  TwinRigs in_place(stencil_with("mov.u32 j, 0\ntop:\nadd.u32 j, j, 1\nsetp.le.u32 p, j, n\n@p bra top\n"
                                 "ld.global.u32 a, out[i]\nadd.u32 a, a, 1"),
                    "fermi", kStencilElements);
  CHECK(borrowed_in(in_place, next_step) == 0);

  // Every block waits for the last.
  TwinRigs waiting(stencil_with("setp.eq.u32 p, %ctaid.x, 14\n@p st.global.u32 in[0], n\ntop:\n"
                                "ld.volatile.global.u32 a, in[0]\nsetp.ne.u32 p, a, n\n@p bra top\nadd.u32 a, a, i"),
                   "fermi", kStencilElements);
  const auto count = [](Rig& rig, std::uint64_t step) { rig.launch.arguments[2] = step + 5; };
  CHECK(borrowed_in(waiting, count, {15}, {.samples = true, .sample_work = 100'000}) == 0);
}

}  // namespace
}  // namespace halfwarp::testing
