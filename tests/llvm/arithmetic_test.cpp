// LLVM's arithmetic at every kind of width, against the host's.
#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <functional>

#include "emulator/support/plain_text.hpp"
#include "tests/llvm/ir_kernels.hpp"

namespace halfwarp::testing {
namespace {

__extension__ using Huge = unsigned __int128;
__extension__ using SignedHuge = __int128;

Huge cut_to(unsigned bits, Huge value) { return value << (128 - bits) >> (128 - bits); }
SignedHuge signed_at(unsigned bits, Huge value) {
  return static_cast<SignedHuge>(value << (128 - bits)) >> (128 - bits);
}

struct IrOperands {
  unsigned bits;
  Huge x;
  Huge y;

  SignedHuge sx() const { return signed_at(bits, x); }
  SignedHuge sy() const { return signed_at(bits, y); }
  unsigned count() const { return static_cast<unsigned>(y % bits); }
  bool fits(SignedHuge value) const { return signed_at(bits, static_cast<Huge>(value)) == value; }
  SignedHuge clamped(SignedHuge value) const {
    const SignedHuge greatest = (SignedHuge{1} << (bits - 1)) - 1;
    return std::clamp(value, -greatest - 1, greatest);
  }
};

/// Nothing where the result is undefined.
using Meaning = std::function<std::optional<SignedHuge>(const IrOperands&)>;

Longs edge_values(unsigned bits) {
  const std::uint64_t top = std::uint64_t{1} << (std::min(bits, 64U) - 1);
  return {0,
          1,
          2,
          3,
          7,
          64,
          100,
          top - 1,
          top,
          top + 1,
          UINT64_MAX,
          UINT64_MAX - 6,
          0x9E37'79B9'7F4A'7C15,
          0x1234'5678'9ABC'DEF0};
}

/// `text` makes `%z` from `%x`, `%y` and the shift count `%n`, all of type T. A wide `%x` is a:b, and `%y` is b:a.
/// Both halves of the result are checked at once, as their sum with a factor.
void check_integers(unsigned bits, const std::string& text, const Meaning& meaning, const std::string& rest = "") {
  const std::string body = R"(
  %wide_a = zext i64 %a to i128
  %wide_b = zext i64 %b to i128
  %high_a = shl i128 %wide_a, 64
  %high_b = shl i128 %wide_b, 64
  %ba = or i128 %high_b, %wide_a
  %ab = or i128 %high_a, %wide_b
  %x = NARROW i128 %ba to T
  %y = NARROW i128 %ab to T
  %n = NARROW i128 %count to T
  )" + text + R"(
  %whole = WIDEN T %z to i128
  %top = lshr i128 %whole, 64
  %low = trunc i128 %whole to i64
  %high = trunc i128 %top to i64
  %mixed = mul i64 %high, 1000003
  %r = add i64 %low, %mixed)";
  const auto typed = [&](std::string ir) {
    ir = replace_all(replace_all(ir, "NARROW", bits == 128 ? "bitcast" : "trunc"), "WIDEN",
                     bits == 128 ? "bitcast" : "zext");
    return replace_all(ir, "T", fmt::format("i{}", bits));
  };
  const std::string count = fmt::format("%short = urem i64 %b, {}\n%count = zext i64 %short to i128", bits);
  Longs left;
  Longs right;
  Longs wanted;
  for (const std::uint64_t a : edge_values(bits)) {
    for (const std::uint64_t b : edge_values(bits)) {
      const bool counts = text.find("%n") != std::string::npos;
      const auto result =
          meaning({bits, cut_to(bits, Huge{b} << 64U | a), counts ? b % bits : cut_to(bits, Huge{a} << 64U | b)});
      if (!result) continue;
      const Huge z = cut_to(bits, static_cast<Huge>(*result));
      left.push_back(a);
      right.push_back(b);
      wanted.push_back(static_cast<std::uint64_t>(z) + 1000003 * static_cast<std::uint64_t>(z >> 64U));
    }
  }
  CAPTURE(bits, text);
  CHECK(run_ir(ir_kernel(count + typed(body), typed(rest)), left, right) == wanted);
}

template <class Function>
Meaning meaning_of(Function function) {
  return [=](const IrOperands& v) { return static_cast<SignedHuge>(function(v)); };
}

#define GIVES(expression) meaning_of([]([[maybe_unused]] const IrOperands& v) { return (expression); })

TEST_CASE("IR's integer instructions are right at any width up to 128 bits", "[llvm]") {
  const std::pair<const char*, Meaning> instructions[] = {{"add T %x, %y", GIVES(v.x + v.y)},
                                                          {"sub T %x, %y", GIVES(v.x - v.y)},
                                                          {"sub T 0, %y", GIVES(0 - v.y)},
                                                          {"mul T %x, %y", GIVES(v.x * v.y)},
                                                          {"and T %x, %y", GIVES(v.x & v.y)},
                                                          {"or T %x, %y", GIVES(v.x | v.y)},
                                                          {"xor T %x, -1", GIVES(~v.x)},
                                                          {"shl T %x, %n", GIVES(v.x << v.count())},
                                                          {"lshr T %x, %n", GIVES(v.x >> v.count())},
                                                          {"ashr T %x, %n", GIVES(v.sx() >> v.count())}};
  const std::pair<const char*, Meaning> comparisons[] = {
      {"eq", GIVES(v.x == v.y)},  {"ne", GIVES(v.x != v.y)},       {"ult", GIVES(v.x < v.y)},
      {"uge", GIVES(v.x >= v.y)}, {"sgt", GIVES(v.sx() > v.sy())}, {"sle", GIVES(v.sx() <= v.sy())}};
  for (const unsigned bits : {1U, 5U, 8U, 16U, 32U, 33U, 64U, 65U, 128U}) {
    for (const auto& [text, meaning] : instructions) check_integers(bits, std::string("%z = ") + text, meaning);
    for (const auto& [name, meaning] : comparisons)
      check_integers(bits, fmt::format("%c = icmp {} T %x, %y\n%z = select i1 %c, T 1, T 0", name), meaning);
  }
}

Meaning division_by(std::optional<std::uint64_t> constant, const std::string& opcode) {
  return [=](IrOperands v) -> std::optional<SignedHuge> {
    if (constant) v.y = cut_to(v.bits, *constant);
    if (v.y == 0 || (opcode[0] == 's' && !v.fits(v.sx() / v.sy()))) return std::nullopt;
    if (opcode[0] == 's') return opcode == "sdiv" ? v.sx() / v.sy() : v.sx() % v.sy();
    return static_cast<SignedHuge>(opcode == "udiv" ? v.x / v.y : v.x % v.y);
  };
}

TEST_CASE("IR's division is right, and by a constant it is a multiply", "[llvm]") {
  for (const unsigned bits : {8U, 32U, 64U}) {
    const std::uint64_t top = std::uint64_t{1} << (bits - 1);
    for (const std::string opcode : {"udiv", "sdiv", "urem", "srem"}) {
      check_integers(bits, "%z = " + opcode + " T %x, %y", division_by({}, opcode));
      for (const std::uint64_t divisor :
           Longs{1, 2, 3, 7, 16, 100, 641, top - 1, top, top + 1, UINT64_MAX - 6, UINT64_MAX}) {
        check_integers(bits,
                       fmt::format("%z = {} T %x, {}", opcode, static_cast<std::int64_t>(signed_at(bits, divisor))),
                       division_by(divisor, opcode));
      }
    }
  }
  CHECK(ptx_of_ir(ir_kernel("%r = sdiv i64 %a, 7")).find("div.") == std::string::npos);
}

Huge reversed_in(const IrOperands& v, unsigned unit) {
  Huge result = 0;
  for (unsigned at = 0; at < v.bits; at += unit) result = result << unit | cut_to(unit, v.x >> at);
  return result;
}

TEST_CASE("IR's integer intrinsics are right", "[llvm]") {
  const auto low = [](Huge value) { return static_cast<std::uint64_t>(value); };
  const std::tuple<const char*, const char*, Meaning> intrinsics[] = {
      {"smin", "T %y", GIVES(std::min(v.sx(), v.sy()))},
      {"umax", "T %y", GIVES(std::max(v.x, v.y))},
      {"abs", "i1 false", GIVES(v.sx() < 0 ? -v.sx() : v.sx())},
      {"scmp.T", "T %y", GIVES(int{v.sx() > v.sy()} - int{v.sx() < v.sy()})},
      {"uadd.sat", "T %y", GIVES(std::min(v.x + v.y, cut_to(v.bits, ~Huge{0})))},
      {"usub.sat", "T %y", GIVES(v.x - std::min(v.x, v.y))},
      {"sadd.sat", "T %y", GIVES(v.clamped(v.sx() + v.sy()))},
      {"ssub.sat", "T %y", GIVES(v.clamped(v.sx() - v.sy()))},
      {"fshl", "T %y, T %y", GIVES(v.x << v.count() | v.y >> (v.bits - v.count()))},
      {"fshr", "T %y, T %y", GIVES(v.x << (v.bits - v.count()) | v.y >> v.count())},
      {"bswap", "", GIVES(reversed_in(v, 8))},
      {"bitreverse", "", GIVES(reversed_in(v, 1))},
      {"ctpop", "", [&](const IrOperands& v) { return std::popcount(low(v.x)); }},
      {"ctlz", "i1 false",
       [&](const IrOperands& v) { return std::countl_zero(low(v.x)) + static_cast<int>(v.bits) - 64; }},
      {"cttz", "i1 false", [&](const IrOperands& v) { return std::countr_zero(low(v.x | Huge{1} << v.bits)); }}};
  const std::pair<const char*, Meaning> overflows[] = {
      {"sadd", GIVES(!v.fits(v.sx() + v.sy()))}, {"uadd", GIVES((v.x + v.y) >> v.bits != 0)},
      {"ssub", GIVES(!v.fits(v.sx() - v.sy()))}, {"usub", GIVES(v.x < v.y)},
      {"smul", GIVES(!v.fits(v.sx() * v.sy()))}, {"umul", GIVES((v.x * v.y) >> v.bits != 0)}};
  for (const unsigned bits : {16U, 32U, 48U, 64U}) {
    for (const auto& [name, more, meaning] : intrinsics) {
      const std::string head = fmt::format("T @llvm.{}.T(T %x{}{})", name, *more == '\0' ? "" : ", ", more);
      check_integers(bits, "%z = call " + head, meaning, fmt::format("declare T @llvm.{}.T(...)", name));
    }
    for (const auto& [name, meaning] : overflows) {
      const std::string head = fmt::format("{{T, i1}} @llvm.{}.with.overflow.T(T %x, T %y)", name);
      check_integers(bits, "%both = call " + head + "\n%c = extractvalue {T, i1} %both, 1\n%z = zext i1 %c to T",
                     meaning, "declare " + head);
    }
  }
}

#undef GIVES

Longs bits_of_doubles(const std::vector<double>& values) {
  Longs bits;
  for (const double value : values) bits.push_back(std::bit_cast<std::uint64_t>(value));
  return bits;
}

TEST_CASE("IR's classes of floats, and its clamping casts, are right", "[llvm]") {
  const Longs classes = {0x7FF0'0000'0000'0001,
                         0xFFF8'0000'0000'0000,
                         0xFFF0'0000'0000'0000,
                         0xBFF0'0000'0000'0000,
                         0x8000'0000'0000'0001,
                         0x8000'0000'0000'0000,
                         0,
                         0x000F'FFFF'FFFF'FFFF,
                         0x0010'0000'0000'0000,
                         0x7FF0'0000'0000'0000};
  for (const unsigned mask : {0U, 1U, 2U, 3U, 60U, 96U, 264U, 504U, 516U, 0x155U, 0x2AAU, 1023U}) {
    Longs wanted;
    for (unsigned i = 0; i < classes.size(); ++i) wanted.push_back(mask >> i & 1U);
    const std::string body = fmt::format(
        "%x = bitcast i64 %a to double\n%c = call i1 @llvm.is.fpclass.f64(double %x, i32 {})\n%r = zext i1 %c to i64",
        mask);
    CAPTURE(mask);
    CHECK(run_ir(ir_kernel(body, "declare i1 @llvm.is.fpclass.f64(double, i32)"), classes) == wanted);
  }
  const std::string cast = ir_kernel(
      "%x = bitcast i64 %a to double\n%c = call i8 @llvm.fptosi.sat.i8.f64(double %x)\n%r = zext i8 %c to i64",
      "declare i8 @llvm.fptosi.sat.i8.f64(double)");
  CHECK(run_ir(cast, bits_of_doubles({3.9, 300, -1e30, NAN, -2.5})) == Longs{3, 127, 128, 0, 254});
}

TEST_CASE("IR's products are fused only where that is allowed, and nothing else needs them", "[llvm]") {
  const double x = 1 + 0x1p-30;
  const auto result = [&](const std::string& text) {
    const std::string body = "%x = bitcast i64 %a to double\n" + text + "\n%r = bitcast double %z to i64";
    return std::bit_cast<double>(run_ir(ir_kernel(body), bits_of_doubles({x})).front());
  };
  const std::string product = "%p = fmul contract double %x, %x\n";
  CHECK(result(product + "%z = fsub contract double %p, 1.0") == std::fma(x, x, -1));
  CHECK(result(product + "%z = fsub contract double 1.0, %p") == std::fma(-x, x, 1));
  CHECK(result(product + "%z = fsub double %p, 1.0") == 0x1p-29);
  CHECK(result(product + "store double %p, ptr %from_right\n%z = fsub contract double %p, 1.0") == 0x1p-29);
}

TEST_CASE("IR's halves and bfloats are rounded at each step", "[llvm]") {
  const std::string body = R"(
  %x = uitofp i64 %a to T
  %sum = fadd T %x, 1.0
  %third = fdiv T %sum, 3.0
  %pair = insertelement <2 x T> splat (T 2.0), T %third, i32 1
  %twice = fmul <2 x T> %pair, %pair
  %is_less = fcmp olt T %third, 100.0
  %chosen = select i1 %is_less, <2 x T> %pair, <2 x T> %twice
  %bits = bitcast <2 x T> %chosen to i32
  %r = zext i32 %bits to i64)";
  CHECK(run_ir(ir_kernel(replace_all(body, "T", "half")), {0, 383}) == Longs{0x3555'4000, 0x7400'4400});
  CHECK(run_ir(ir_kernel(replace_all(body, "T", "bfloat")), {0, 383}) == Longs{0x3EAB'4000, 0x4680'4080});
}

}  // namespace
}  // namespace halfwarp::testing
