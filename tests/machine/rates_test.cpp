// Each preset reaches the rates on its card's data sheet.
#include <fmt/core.h>

#include "emulator/gpu/machine/files/gpu_warnings.hpp"
#include "emulator/support/plain_text.hpp"
#include "emulator/support/text.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/testing.hpp"

namespace halfwarp::testing {
namespace {

struct DataSheet {
  const char* preset;
  double gb_per_second;
  double tflops;  // of multiply-adds
  double tensor_tflops = 0;
};

// hopper's tensor rate is left out, since only wgmma reaches the one on its sheet.
constexpr DataSheet kSheets[] = {{"8800gtx", 86.4, 0.3456},      {"gt200", 141.7, 0.622}, {"fermi", 177.4, 1.345},
                                 {"gtx1080", 320, 8.87},         {"t4", 320, 8.1, 65},    {"a100", 1555, 19.5, 312},
                                 {"rtx4090", 1008, 82.6, 165.2}, {"hopper", 3352, 66.9}};

/// Bytes a second at the pins, over arrays that are far larger than L2.
double copy_rate(const Gpu& gpu) {
  const std::uint64_t words = std::max<std::uint64_t>(gpu.l2.size / 2, 2 << 20);
  Rig rig(R"(.kernel k(in, out: u32*)
    .reg i, a, b: u32
    mad24.u32 i, %ctaid.x, 256, %tid.x
    shl.u32 i, i, 1
    ld.global.v2.u32 {a, b}, in[i]
    st.global.v2.u32 out[i], {a, b})",
          gpu, words);
  return rig.run({256}, {static_cast<unsigned>(words / 512)}).dram_bandwidth;
}

/// Of the whole chip, if each SM does as one does.
double tflops_of(const char* preset, const std::string& instructions) {
  const Gpu one_sm = gpu_named(preset, {"clusters=1", "sms_per_cluster=1"});
  Rig rig(fmt::format(
              ".kernel k()\n.reg a, b, c, d, e, f, g, h: f32, i: u32, z: b32, more: pred\ntop:\n.repeat 32\n{}\n.end\n"
              "add.u32 i, i, 1\nsetp.lt.u32 more, i, 50\n@more bra top",
              instructions),
          one_sm);
  return rig.run({256}, {6}).roofline.flops_per_second * gpu_named(preset).sm_count() / 1e12;
}

TEST_CASE("a copy, a loop of multiply-adds and a loop of mma reach the data sheet's rates", "[machine][long]") {
  for (const DataSheet& sheet : kSheets) {
    CAPTURE(sheet.preset);
    CHECK(warnings_about(gpu_named(sheet.preset)).empty());
    const double copied = copy_rate(gpu_named(sheet.preset)) / 1e9 / sheet.gb_per_second;
    CHECK(copied >= 0.65);
    CHECK(copied <= 0.95);
    const double computed =
        tflops_of(sheet.preset, "mad.f32 a, a, a, a\nmad.f32 b, b, b, b\nmad.f32 c, c, c, c\nmad.f32 d, d, d, d") /
        sheet.tflops;
    CHECK(computed >= 0.9);
    CHECK(computed <= 1.01);
    if (sheet.tensor_tflops == 0) continue;
    const double tensor = tflops_of(sheet.preset,
                                    "mma.m16n8k8.f32.f16 {a, b, c, d}, {z, z}, {z}, {a, b, c, d}\n"
                                    "mma.m16n8k8.f32.f16 {e, f, g, h}, {z, z}, {z}, {e, f, g, h}") /
                          sheet.tensor_tflops;
    CHECK(tensor >= 0.9);
    CHECK(tensor <= 1.01);
  }
}

TEST_CASE("a GPU from a data sheet is told what caps its bandwidth, and the advice lifts the cap", "[machine][long]") {
  std::vector<std::string> settings = {"clusters=54",          "shader_mhz=1410",
                                       "memory.partitions=10", "memory.partition_bits=512",
                                       "memory.mhz=1215",      "l2.size=40MB"};
  const std::string warning = warnings_about(gpu_named("hopper", settings)).at(0);
  const std::size_t first = warning.find("set ") + 4;
  for (const std::string& change : split(warning.substr(first, warning.find(", or divide") - first), ','))
    settings.push_back(replace_all(std::string(trim(change)), " to ", "="));
  CHECK(warnings_about(gpu_named("hopper", settings)).empty());
  CHECK(copy_rate(gpu_named("hopper", settings)) >= 0.65 * 1555e9);
}

}  // namespace
}  // namespace halfwarp::testing
