#include "tests/support/random_kernels.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tests/support/draw.hpp"

namespace halfwarp::testing {
namespace {

constexpr const char* kStart = R"(.kernel k(data: u32*, out: u32*, texels: texture)
.shared tile: u32[512]
.local own: u32[256]
.constant table: u32[512]
.reg t, i, n, round, digest, r0, r1, r2, r3: u32, f, g: f32, wide: u64, pair: f16x2, p, more: pred
mad24.u32 t, %ctaid.x, %ntid.x, %tid.x
add.u32 r1, t, 1
)";

constexpr const char* kLoop = "add.u32 round, round, 1\nsetp.lt.u32 more, round, 3\n@more bra top\n";

constexpr const char* kEnd = R"(ld.shared.u32 r0, tile[%tid.x]
mad24.u32 digest, digest, 5, r0
st.global.u32 out[t], digest
)";

std::string one_of(const std::vector<std::string>& lines) { return draw_from(lines) + '\n'; }

class Writer {
 public:
  /// Without `may_store`, it leaves shared memory alone.
  std::string statements(unsigned most, bool may_store, unsigned depth = 0) {
    std::string text;
    for (unsigned left = draw(1, most); left > 0; --left) {
      const unsigned kind = draw(0, depth < 2 ? 9 : 7);
      text += kind < 2    ? arithmetic()
              : kind < 5  ? shared_load()
              : kind == 5 ? other_access()
              : kind < 8  ? (may_store ? shared_store() : shared_load())
                          : control(may_store, depth + 1);
    }
    return text;
  }

  static std::string barrier(unsigned warp_size) {
    if (!draw_chance(3)) return "bar\n";
    if (!draw_chance(3)) return condition() + "@p bar\n";
    const unsigned threads = draw(1, 2) * warp_size;
    return one_of({fmt::format("bar 1, {}", threads), fmt::format("bar.arrive 1, {}", threads),
                   fmt::format("setp.eq.u32 p, %warpid, 0\n@p bar.arrive 2, {0}\n@!p bar 2, {0}", 2 * warp_size)});
  }

 private:
  static std::string reg() { return fmt::format("r{}", draw(0, 3)); }
  static std::string digest(const std::string& of) { return fmt::format("mad24.u32 digest, digest, 3, {}\n", of); }

  /// From one warp or round to the next, it stays, moves along, or wraps into another shape.
  static std::string index(unsigned alignment = 1) {
    const auto stride = draw_from<unsigned>({0, 1, 1, 2, 4, 7, 16}) * alignment;
    const auto step = draw_from<unsigned>({0, 1, 8, 32, 100}) * alignment;
    return fmt::format("mul24.u32 i, {}, {}\nmad24.u32 i, round, {}, i\nand.u32 i, i, {}\n",
                       draw_from<std::string>({"t", "t", "%laneid", "digest"}), stride, step, 256 - alignment);
  }

  static std::string condition() {
    return one_of({fmt::format("setp.lt.u32 p, %tid.x, {}", draw(0, 70)),
                   fmt::format("setp.eq.u32 p, %warpid, {}", draw(0, 2)),
                   fmt::format("setp.eq.u32 p, round, {}", draw(0, 2)), "and.u32 i, t, 1\nsetp.eq.u32 p, i, 0"});
  }

  static std::string perhaps_guarded(const std::string& setup, const std::string& line) {
    return draw_chance(4) ? condition() + setup + "@p " + line : setup + line;
  }

  static std::string arithmetic() {
    const std::string result = reg();
    return one_of({fmt::format("add.u32 {}, {}, t", result, reg()), fmt::format("mul.u32 {}, r1, 3", result),
                   fmt::format("div.u32 {}, r2, 3", result), fmt::format("shl.u32 {}, r3, 3", result), "rcp.f32 f, f",
                   "sin.f32 f, 1", "add.u64 wide, wide, 1", "mul.f32 f, f, f", "mul.f32 g, 2, 3",
                   "shfl.idx.b32 r0, r1, 0, 31", "match.any.b32 r0, r1, -1", "redux.max.u32 r2, r0, -1",
                   "add.u32 r2, r0, table[%laneid]", "shfl.idx.sync.b32 r0, r1, 1, 31, -1", "add.f16x2 pair, pair, 1",
                   "fence.sync -1", "async.commit", "async.wait 1", "async.wait 0"});
  }

  static std::string shared_load() {
    const unsigned words = draw_from<unsigned>({1, 1, 2, 4});
    const std::string at = draw_chance(2) ? "tile[i]" : "tile[i + 256]";
    const std::string line =
        words == 4 ? one_of({"ld.shared.v4.u32 {r0, r1, r2, r3}, " + at})
        : words == 2
            ? one_of({"ld.shared.v2.u32 {r2, r0}, " + at, "ld.shared.u64 wide, " + at})
            : one_of({"ld.shared.u32 r0, " + at, "ld.shared.u32 r2, " + at, "mad24.u32 r0, r2, " + at + ", r3"});
    // A result that is not used at once leaves the warp other things to wait for.
    const std::string load = perhaps_guarded(index(words), line);
    return draw_chance(3) ? load : load + digest("r0") + digest("r2");
  }

  static std::string shared_store() {
    const std::string line =
        one_of({"st.shared.u32 tile[i], t", "st.shared.u32 tile[i + 256], " + reg(), "red.shared.add.u32 tile[i], 1",
                "st.shared.u32 tile[i], digest", "st.generic.u32 data[i], r2", "red.shared.add.f32 tile[i], 1.0",
                "ldasync.global.b32 data[i]\nstasync.shared.b32 tile[i]"});
    return line.starts_with("ldasync") ? index() + line : perhaps_guarded(index(), line);
  }

  static std::string other_access() {
    const unsigned words = draw_chance(5) ? 4 : 1;
    const std::string line =
        words == 4 ? one_of({"ld.global.v4.u32 {r0, r1, r2, r3}, data[i]", "st.global.v4.u32 data[i], {t, r1, r2, r3}"})
                   : one_of({"ld.global.u32 r0, data[i]", "ld.global.u32 r3, data[t]", "ld.local.u32 r0, own[i]",
                             "st.local.u32 own[i], t", "ld.const.u32 r1, table[i]", "tex.u32.i32 r2, texels[i]",
                             "atom.global.add.u32 r0, data[i], t", "st.global.u32 data[i], r1"});
    return perhaps_guarded(index(words), line);
  }

  std::string control(bool may_store, unsigned depth) {
    const unsigned label = labels_++;
    const auto body = [&] { return statements(2, may_store, depth) + (draw_chance(8) ? "bar\n" : ""); };
    const std::string test = condition();
    switch (draw(0, depth == 1 ? 3 : 2)) {
      case 0: return test + "@p st.global.u32 out[t], digest\n@p exit\n";
      case 1: return fmt::format("{0}@p bra skip{1}\n{2}skip{1}:\n", test, label, body());
      case 2: {
        const std::string first = body();
        return fmt::format("{0}@p bra else{1}\n{2}bra end{1}\nelse{1}:\n{3}end{1}:\n", test, label, first, body());
      }
      default:
        return fmt::format("and.u32 n, t, 3\nagain{0}:\n{1}setp.ne.u32 p, n, 0\nsub.u32 n, n, 1\n@p bra again{0}\n",
                           label, body());
    }
  }

  unsigned labels_ = 0;
};

}  // namespace

std::string random_kernel() {
  Writer writer;
  std::string text = std::string(kStart) + "top:\n";
  for (unsigned left = draw(1, 3); left > 0; --left) {
    text += writer.statements(4, true);
    if (draw_chance(4)) text += "bar\n";
  }
  return text + kLoop + kEnd;
}

std::string random_phased_kernel(unsigned warp_size) {
  Writer writer;
  std::string text =
      std::string(kStart) + "st.shared.u32 tile[%tid.x], r1\nst.shared.u32 tile[%tid.x + 256], t\ntop:\n";
  for (unsigned left = draw(1, 4); left > 0; --left) {
    text += Writer::barrier(warp_size);
    text += writer.statements(3, draw_chance(3));
  }
  return text + kLoop + kEnd;
}

std::vector<std::string> random_settings() {
  const std::vector<std::vector<std::string>> choices = {
      {"clusters=1", "clusters=2"},
      {"features=@toy"},
      {"features.independent_threads=false", "features.independent_threads=true"},
      {"launch=@toy", "launch=@gt200", "launch.warp_interval=2.5"},
      {"launch.cold_start=0", "launch.cold_start=20"},
      {"launch.block_latency=0", "launch.block_latency=9"},
      {"network.cluster_queue=1", "network.cluster_queue=16"},
      {"network.partition_queue=2", "network.partition_queue=0"},
      {"l1.size=0", "l1.size=1KB"},
      {"l1.misses_in_flight=1", "l1.misses_in_flight=0"},
      {"memory.atomic_cycles=3"},
      {"memory.atomic_interval=0", "memory.atomic_interval=2.5"},
      {"memory.atomic_lock=line", "memory.atomic_lock=sector"},
      {"shared.counts_increments=false", "shared.counts_increments=true"},
      {"shared.replay_latency=0", "shared.replay_latency=3"},
      {"shared.swap_loop_latency=0", "shared.swap_loop_latency=40"},
      {"shared.swap_loop_cycles=0", "shared.swap_loop_cycles=2.4"},
      {"l1.line_cycles=0", "l1.line_cycles=1.5"},
      {"l1.tag_banks=1", "l1.tag_banks=4"},
      {"l1.uses_banks=false", "l1.uses_banks=true"},
      {"l1.reads_in_order=false", "l1.reads_in_order=true"},
      {"fetch.miss_latency=0", "fetch.miss_latency=1", "fetch.miss_latency=70"},
      {"fetch.line_instructions=1", "fetch.line_instructions=8"},
      {"fetch.line_cycles=0", "fetch.line_cycles=7.5"},
      {"fetch.prefetch_lines=0", "fetch.prefetch_lines=2"},
      {"constant.miss_latency=50"},
      {"instructions.shuffle=@toy"},
      {"instructions.reduce=@toy"},
      {"instructions.match=@toy"},
      {"sm.sfus=4"},
      {"sm.dpus=4"},
      {"units.extra.count=4", "units.extra.count=16"},
      {"units.extra.divided=false", "units.extra.divided=true"},
      {"instructions.integer.unit=sp", "instructions.integer.unit=extra"},
      {"instructions.multiply24.unit=sp", "instructions.multiply24.unit=extra"},
      {"sm.divides_units=false", "sm.divides_units=true"},
      {"sm.sfu_multipliers=0", "sm.sfu_multipliers=4"},
      {"sm.scheduler=lrr", "sm.scheduler=gto", "sm.scheduler=oldest", "sm.scheduler=two-level", "sm.scheduler=swl",
       "sm.scheduler=ccws"},
      {"schedulers.swl.limit=1", "schedulers.swl.limit=3"},
      {"schedulers.ccws.throttle=8", "schedulers.ccws.throttle=500"},
      {"l1.size=0", "l1.size=512", "l1.size=16KB"},
      {"l1.replacement=lru", "l1.replacement=random", "l1.replacement=srrip"},
      {"l1.bypass=none", "l1.bypass=none", "l1.bypass=warps"},
      {"launch.dispatcher=in_order", "launch.dispatcher=pairs", "launch.dispatcher=ranges"},
      {"sm.schedulers=1", "sm.schedulers=2", "sm.schedulers=4"},
      {"sm.lsus=0", "sm.lsus=16"},
      {"sm.issue_interval=1", "sm.issue_interval=2"},
      {"sm.active_warps=1", "sm.active_warps=3"},
      {"sm.max_blocks=1", "sm.max_blocks=3"},
      {"shared.banks=4", "shared.banks=17", "shared.banks=32"},
      {"shared.broadcast=any_word", "shared.broadcast=any_word", "shared.broadcast=one_word"},
      {"memory.latency=7", "memory.latency=90"},
      {"memory.transactions_in_flight=2", "memory.transactions_in_flight=128"},
      {"instructions.divide.latency=30", "instructions.divide.latency=130"}};
  std::vector<std::string> settings;
  settings.reserve(choices.size());
  for (const auto& values : choices) settings.push_back(draw_from(values));
  return settings;
}

}  // namespace halfwarp::testing
