// Cache replacement, L1 bypass and block dispatch, what a listener hears of L1, and the estimate of energy.
#include <fmt/core.h>

#include <map>

#include "emulator/gpu/machine/settings.hpp"
#include "emulator/gpu/memory/cache.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/testing.hpp"

namespace halfwarp::testing {
namespace {

/// Reads a line for each letter, from a cache of one set. A hit is a capital.
std::string hits_in(const std::string& policy, const std::string& lines, unsigned ways = 3) {
  const LineFormat format({.largest_transaction = 32, .smallest_transaction = 32});
  Cache cache({.size = 32 * ways, .ways = ways, .replacement = policy}, format);
  CacheCounters counters;
  std::string found;
  for (const char line : lines) {
    const auto fetch = [](const Packet&, Tick at) { return at; };
    const bool is_hit =
        cache.read(format.packet(static_cast<std::uint32_t>(line), 1), 0, counters, fetch, [](const Packet&) {}).is_hit;
    found += static_cast<char>(is_hit ? line - 'a' + 'A' : line);
  }
  return found;
}

TEST_CASE("each replacement policy evicts the line that defines it", "[memory][policies]") {
  CHECK(hits_in("lru", "abcadab") == "abcAdAb");
  CHECK(hits_in("fifo", "abcadba") == "abcAdBa");
  CHECK(hits_in("lru", "abcdabcd") == "abcdabcd");
  CHECK(hits_in("bip", "abcdabcd") == "abcdABcd");
  CHECK(hits_in("lru", "aabcda") == "aAbcda");
  CHECK(hits_in("srrip", "aabcda") == "aAbcdA");

  std::string laps;
  for (int i = 0; i < 100; ++i) laps += "abcd";
  const std::string random = hits_in("random", laps);
  CHECK(std::ranges::count_if(random, [](char c) { return c < 'a'; }) > 100);
  CHECK(random == hits_in("random", laps));
  for (const std::string& policy : find_fixed_setting("l1.replacement")->choices)
    CHECK(hits_in(policy, "abcabc") == "abcABC");
}

struct CacheWatcher final : Listener {
  void on_cache(const CacheEvent& event) override {
    heard += fmt::format("{}{}/{} ", "hme"[static_cast<int>(event.kind)], event.slot, event.owner);
    lines.push_back(event.line);
  }

  std::string heard;
  std::vector<std::uint32_t> lines;
};

TEST_CASE("a listener hears each hit, miss and eviction, with the warp that owns the line", "[memory][policies]") {
  // Each of two warps reads its own line and then warp 0's, and L1 holds two. Warp 1 ends with a third line.
  const std::string source = R"(.kernel k(data: u32*)
.reg v, w, x: u32
.reg p: pred
  ld.global.u32 v, data[%tid.x]
  ld.global.u32 w, data[0]
  setp.ge.u32 p, %tid.x, 4
  @p ld.global.u32 x, data[64])";
  CacheWatcher watcher;
  Rig(source, gpu_named("toy", {"l1.size=32", "l1.fill_bytes=16"})).run({8}, {1}, {.listeners = {&watcher}});
  CHECK(watcher.heard == "m0/0 m1/1 h0/0 h1/0 m1/1 e1/1 ");
  CHECK(watcher.lines.at(5) == watcher.lines.at(1));
}

TEST_CASE("a load that bypasses L1 never hits, and fetches only its sectors", "[memory][policies]") {
  // Two warps each read one word of four lines, twice.
  const auto run = [](const std::string& policy, unsigned limit) {
    const std::string source =
        ".kernel k(data: u32*)\n.reg i, v: u32\nshr.u32 i, %tid.x, 3\nmul.u32 i, i, 32\n"
        "ld.global.u32 v, data[i]\nld.global.u32 v, data[i]";
    return Rig(source, gpu_named("fermi", {"l1.bypass=" + policy, fmt::format("l1.bypass_limit={}", limit)}))
        .run({64})
        .totals;
  };
  CHECK(run("none", 0).in(CacheKind::l1).hit_rate() == 0.5);
  CHECK(run("none", 0).dram.bytes_read == 8 * 128);
  CHECK(run("all", 0).in(CacheKind::l1).hits == 0);
  CHECK(run("all", 0).in(CacheKind::l1).misses == 16 * 4);
  CHECK(run("all", 0).global.loads.bytes_moved == 16 * 32);
  CHECK(run("warps", 1).in(CacheKind::l1).hit_rate() == 0.25);
  CHECK(run("all", 0).dram.bytes_read == 8 * 32);
  CHECK(run("scattered", 4).dram.bytes_read == 8 * 128);
  CHECK(run("scattered", 3).dram.bytes_read == 8 * 32);
  CHECK(run("warps", 1).dram.bytes_read == 4 * 128 + 4 * 32);
  CHECK_CONTAINS(run_command("run programs/transpose4.asm --set l1.bypass_limit=1").err, "has no effect unless");
  CHECK_CONTAINS(run_command("run programs/transpose4.asm --set l1.bypass=all").err, "toy has no L1");
}

struct BlockWatcher final : Listener {
  void on_block_start(const BlockEvent& event) override { by_sm[event.sm] += std::to_string(event.block); }

  std::map<unsigned, std::string> by_sm;
};

TEST_CASE("each dispatcher gives every block out once, in its own order", "[policies]") {
  const auto dealt = [](const std::string& policy, Dim3 grid) {
    BlockWatcher watcher;
    Rig rig(".kernel k(out: u32*)\n.reg i: u32\nmad.u32 i, %ctaid.y, %nctaid.x, %ctaid.x\nst.global.u32 out[i], i",
            gpu_named("toy", {"clusters=3", "launch.dispatcher=" + policy}));
    const LaunchResult result = rig.run({1}, grid, {.listeners = {&watcher}});
    CHECK(result.counts.sms_used == watcher.by_sm.size());
    for (unsigned i = 0; i < grid.volume(); ++i) CHECK(rig.buffer().bits(i) == i);
    return watcher.by_sm[0] + ' ' + watcher.by_sm[1] + ' ' + watcher.by_sm[2];
  };
  CHECK(dealt("in_order", {7}) == "036 14 25");
  CHECK(dealt("pairs", {7}) == "016 23 45");
  CHECK(dealt("pairs", {3}) == "01 2 ");
  CHECK(dealt("ranges", {7}) == "012 34 56");
  CHECK(dealt("columns", {3, 2}) == "04 32 15");
  CHECK(find_fixed_setting("launch.dispatcher")->choices.size() == 4);
}

TEST_CASE("energy is each count times its cost, and is called an estimate", "[energy]") {
  const std::string source = R"(.kernel k(data: f32*)
.shared tile: f32[64]
.reg v: f32
.reg i: u32
  ld.global.f32 v, data[%tid.x]
  mul.u32 i, %tid.x, 2
  st.shared.f32 tile[i], v
  add.f32 v, v, v
  exit)";
  const Gpu gpu = gpu_named("fermi", {"energy=@toy", "energy.constant_watts=14", "energy.issue_pj=100",
                                      "energy.integer_pj=1", "energy.float_pj=3", "energy.shared_pass_pj=50",
                                      "energy.l1_byte_pj=2", "energy.l2_byte_pj=5", "energy.dram_byte_pj=7"});
  const LaunchResult result = Rig(source, gpu).run({32});
  REQUIRE(result.energy);
  Energy energy = result.energy.value_or(Energy{});
  const auto picojoules = [&](EnergyPart part) { return std::lround(energy.of(part) * 1e12); };
  CHECK(picojoules(EnergyPart::constant) == static_cast<long>(result.counts.cycles) * 10'000);
  CHECK(picojoules(EnergyPart::issue) == 5 * 100);
  CHECK(picojoules(EnergyPart::arithmetic) == 32 * (4 * 1 + 3));
  CHECK(picojoules(EnergyPart::shared) == 2 * 50);
  CHECK(picojoules(EnergyPart::l1) == 128 * 2);
  CHECK(picojoules(EnergyPart::l2) == 128 * 5);
  CHECK(picojoules(EnergyPart::dram) == 128 * 7);
  CHECK_FALSE(Rig(source, gpu).run({32}, {1}, {.functional = true}).energy);

  CHECK_CONTAINS(run_command("run programs/vector_add.asm --gpu fermi").out, "J, an estimate: ");
  CHECK_CONTAINS(run_command("run programs/vector_add.asm --gpu hopper --json -").out, R"("estimated": true)");
  for (const std::string preset : {"gt200", "t4", "a100", "gtx1080", "rtx4090"})
    CHECK(gpu_named(preset).energy == EnergyConfig{});
}

}  // namespace
}  // namespace halfwarp::testing
