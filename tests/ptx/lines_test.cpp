// An instruction is never blamed on a line that merely came before it.
#include "emulator/support/text.hpp"
#include "isa/ptx/ptx.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/testing.hpp"

namespace halfwarp::testing {
namespace {

TEST_CASE("an instruction with no line takes the likeliest, and says so if it can be blamed", "[ptx][lines]") {
  const Program program = ptx::read(SourceFile::from_text("k.ptx", R"(.version 7.0
.target sm_70
.address_size 64
.entry k(.param .u64 at) { .reg .b32 %r<4>; .reg .b64 %p; .reg .pred %yes;
  .loc 1 1 0
  ld.param.u64 %p, [at];
  .loc 1 0 0
  ld.global.u32 %r0, [%p];
  shl.b32 %r3, %tid.x, 1;
again:
  .loc 1 5 0
  add.u32 %r1, %r0, %r3;
  .loc 1 4 0
  setp.eq.u32 %yes, %r1, 1;
  @%yes bra again;
  .loc 1 0 0
  xor.b32 %r2, %r1, 1;
  .loc 1 7 0
  sub.u32 %r2, %r2, 1;
  .loc 1 8 0
  bar.sync 0;
  .loc 1 0 0
  st.global.u32 [%p], %r2;
  .loc 1 9 0
  ret; }
.file 1 "k.cu")"));
  const Kernel& kernel = program.kernel();
  const auto line_of = [&](Opcode opcode) {
    const auto found = std::ranges::find(kernel.code, opcode, &Instruction::opcode);
    const SourceLine& line = kernel.lines.at(static_cast<std::size_t>(found - kernel.code.begin()));
    return std::to_string(line.line) + (contains(line.location().text, "line guessed") ? "?" : "");
  };
  CHECK(line_of(Opcode::ld) == "5?");
  CHECK(line_of(Opcode::shl) != "5");
  CHECK(line_of(Opcode::bit_xor) == "7");
  CHECK(line_of(Opcode::bar) == "8");
  CHECK(line_of(Opcode::st) == "7?");
}

TEST_CASE("stores that clang joins into a vector keep their own line", "[ptx][lines]") {
  const Scratch scratch;
  const std::string source = scratch.write("k.cu", R"(__global__ void k(float4* out, const float* in, int n) {
  float sum = 0;
  for (int i = 0; i < n; ++i) sum += in[i];
  for (int row = 0; row < 2; ++row)
    out[row * n + threadIdx.x] = make_float4(sum, 1, 2, 3);
})");
  unsigned stores = 0;
  for (const std::string& line : split(run_command("disasm " + source).out, '\n')) {
    if (!contains(line, "st.global.v4")) continue;
    CHECK(line.ends_with("; line 5"));
    ++stores;
  }
  CHECK(stores == 2);
}

}  // namespace
}  // namespace halfwarp::testing
