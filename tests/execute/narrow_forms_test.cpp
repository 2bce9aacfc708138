#include <random>

#include "emulator/gpu/execute/narrow/narrow_arithmetic.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/testing.hpp"

namespace halfwarp::testing {
namespace {

TEST_CASE("the quick forms of 16-bit arithmetic give what the general one gives", "[semantics]") {
  std::vector<Instruction> forms;
  const auto add = [&](Opcode opcode, Type type, Type source_type) {
    Instruction& form = forms.emplace_back();
    form.opcode = opcode;
    form.type = type;
    form.source_type = source_type;
  };
  for (const auto& [one, pair] : {std::pair(Type::f16, Type::f16x2), std::pair(Type::bf16, Type::bf16x2)}) {
    add(Opcode::cvt, Type::f32, one);
    add(Opcode::cvt, one, Type::f32);
    add(Opcode::pack, pair, Type::f32);
    for (const Opcode opcode : {Opcode::add, Opcode::mul, Opcode::mad}) {
      for (const Type type : {one, pair}) add(opcode, type, Type::none);
    }
  }
  // NOLINTNEXTLINE(cert-msc32-c,cert-msc51-cpp,bugprone-random-generator-seed): the test must repeat
  std::mt19937 random(1);
  for (const Instruction& form : forms) {
    const std::array<std::uint64_t, kMaxWarpSize> mode = {narrow_form(form)};
    for (const VectorTarget target : {VectorTarget::best, VectorTarget::fallback}) {
      const LaneFunction quick = lane_functions(target).arithmetic(form);
      REQUIRE(quick != narrow_function());
      unsigned wrong = 0;
      for (unsigned first = 0; first < 65'536; first += kMaxWarpSize) {
        std::array<LaneOffsets, 5> rows{};
        for (unsigned lane = 0; lane < kMaxWarpSize; ++lane) {
          for (LaneOffsets& row : rows) row[lane] = static_cast<std::uint32_t>(random());
          rows[0][lane] = rows[0][lane] << 16U | (first + lane);
        }
        const auto row = [&](std::size_t i) { return reinterpret_cast<Row>(rows.at(i).data()); };
        const SourceRows sources = {row(0), row(1), row(2), reinterpret_cast<ConstRow>(mode.data())};
        quick(row(3), sources, ~LaneMask{0});
        narrow_function()(row(4), sources, ~LaneMask{0});
        wrong += rows[3] != rows[4] ? 1 : 0;
      }
      CHECK(wrong == 0);
    }
  }
}

}  // namespace
}  // namespace halfwarp::testing
