// The lane functions round in software, and on the fallback target they fuse multiply-adds in software too. Both are
// checked against the host's scalar arithmetic, in the host's own rounding modes.
#include <fmt/core.h>

#include <bit>
#include <cfenv>
#include <random>

#include "emulator/gpu/execute/lane_functions.hpp"
#include "emulator/gpu/execute/semantics.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/testing.hpp"

namespace halfwarp::testing {
namespace {

using Bits = std::uint64_t;
using Operands = std::array<Bits, 3>;
constexpr unsigned kThreads = 1000;  // the last warp is not full
constexpr unsigned kRounds = 8;

template <class T>
T from_bits(Bits bits) {
  T value;
  std::memcpy(&value, &bits, sizeof(T));
  return value;
}

template <class T>
Bits to_bits(T value) {
  Bits bits = 0;
  std::memcpy(&bits, &value, sizeof(T));
  return bits;
}

struct Operation {
  std::string name;
  Type result;
  Type source;
  unsigned sources;
  std::function<Bits(const Operands&)> on_host;  // called through a pointer, so it stays inside its mode
};

template <class To, class From>
Operation conversion(Type to, Type from) {
  return {"cvt", to, from, 1, [](const Operands& x) { return to_bits(static_cast<To>(from_bits<From>(x[0]))); }};
}

template <class T>
void add_operations(std::vector<Operation>& all, Type type) {
  const auto add = [&](const char* name, unsigned sources, T (*compute)(T, T, T)) {
    all.push_back({name, type, type, sources, [compute](const Operands& x) {
                     return to_bits(compute(from_bits<T>(x[0]), from_bits<T>(x[1]), from_bits<T>(x[2])));
                   }});
  };
  add("add", 2, [](T a, T b, T) { return a + b; });
  add("sub", 2, [](T a, T b, T) { return a - b; });
  add("mul", 2, [](T a, T b, T) { return a * b; });
  add("mad", 3, [](T a, T b, T c) { return std::fma(a, b, c); });
  add("nmad", 3, [](T a, T b, T c) { return std::fma(-a, b, c); });
  add("msub", 3, [](T a, T b, T c) { return std::fma(a, b, -c); });
  add("div", 2, [](T a, T b, T) { return a / b; });
  add("rcp", 1, [](T a, T, T) { return 1 / a; });
  add("sqrt", 1, [](T a, T, T) { return std::sqrt(a); });
  add("round", 1, [](T a, T, T) { return std::nearbyint(a); });
  all.push_back(conversion<T, std::int32_t>(type, Type::i32));
  all.push_back(conversion<T, std::uint32_t>(type, Type::u32));
  all.push_back(conversion<T, std::int64_t>(type, Type::i64));
  all.push_back(conversion<T, std::uint64_t>(type, Type::u64));
}

/// Edges first, in every combination for the first two operands; then ordinary values and any bits.
Bits operand(Type type, unsigned thread, unsigned which, std::mt19937_64& random) {
  const std::vector<Bits> integers = {
      0,          1,         ~0ULL,   1ULL << 63U, (1ULL << 63U) + 1, (1ULL << 63U) - 1, 1ULL << 31U, (1ULL << 31U) + 1,
      0xFFFFFFFF, 0x1000001, 0x10000, 1ULL << 32U};
  const std::vector<double> reals = {0, -0.0, 1, -1, 3, 0.5, -2.5, 3e38, -1e300, 1e-45, -1e-310, HUGE_VAL};
  const std::size_t edge = (which == 0 ? thread : thread / 12 + which / 2 * thread) % 12;
  if (!kFloatTypes.contains(type)) return thread < 144 ? integers[edge] : random() >> (random() % 2 * (random() % 64));
  if (thread % 4 == 0 && thread >= 144) return random();
  const double value = thread < 144 ? reals[edge] : static_cast<double>(static_cast<std::int64_t>(random())) * 0x1p-57;
  return type == Type::f32 ? to_bits(static_cast<float>(value)) : to_bits(value);
}

/// Operands with few bits set, whose results are often exact, or halfway, or cancel. A warp's exponents are alike, and
/// in some warps they are at the ends of the range.
template <class T>
Operands hard_operands(unsigned thread, std::mt19937_64& random) {
  using Limits = std::numeric_limits<T>;
  constexpr std::array kScales = {
      0, 0, 0, Limits::min_exponent / 2 - 8, Limits::min_exponent, Limits::max_exponent / 2};
  const int scale = kScales.at(thread / kMaxWarpSize % kScales.size());
  const auto below = [&](int count) { return static_cast<int>(random() % static_cast<unsigned>(count)); };
  const auto sparse = [&](int exponent) {
    T value = 1;
    for (int bits = below(4); bits > 0; --bits)
      value += std::ldexp(below(2) == 0 ? T{1} : T{-1}, -1 - below(Limits::digits));
    return std::ldexp(below(2) == 0 ? value : -value, exponent);
  };
  const T a = sparse(scale + below(4) - 2);
  const T b = sparse((below(2) == 0 ? scale : 0) + below(4) - 2);
  const int distance = below(4 * Limits::digits) - 3 * Limits::digits;
  const T c = below(4) == 0                     ? -a * b
              : a * b == 0 || std::isinf(a * b) ? sparse(scale)
                                                : sparse(std::ilogb(a * b) + distance);
  return {to_bits(a), to_bits(b), to_bits(c)};
}

void fill_operands(Rig& rig, Type type, bool is_hard, std::mt19937_64& random) {
  for (unsigned thread = 0; thread < kThreads; ++thread) {
    const Operands hard =
        type == Type::f32 ? hard_operands<float>(thread, random) : hard_operands<double>(thread, random);
    for (unsigned i = 0; i < 3; ++i)
      rig.buffer(i).set_bits(thread, is_hard ? hard.at(i) : operand(type, thread, i, random));
  }
}

std::string kernel_for(const Operation& operation, const std::string& mnemonic) {
  return fmt::format(R"(.kernel k(as: {0}*, bs: {0}*, cs: {0}*, out: {1}*)
    .reg a, b, c: {0}, d: {1}
    ld.global.{0} a, as[%tid.x]
    ld.global.{0} b, bs[%tid.x]
    ld.global.{0} c, cs[%tid.x]
    {2} d, {3}
    st.global.{1} out[%tid.x], d)",
                     name_of(operation.source), name_of(operation.result), mnemonic,
                     std::string("a, b, c").substr(0, 3 * operation.sources - 2));
}

std::string first_wrong(const Operation& operation, Rig& rig, int mode) {
  for (unsigned thread = 0; thread < kThreads; ++thread) {
    const Operands x = {rig.buffer(0).bits(thread), rig.buffer(1).bits(thread), rig.buffer(2).bits(thread)};
    std::fesetround(mode);
    const Bits wanted = operation.on_host(x);
    std::fesetround(FE_TONEAREST);
    const Bits got = rig.buffer(3).bits(thread);
    const auto is_nan = [&](Bits bits) { return std::isnan(decode(bits, operation.result).real); };
    // Some compilers' own conversion of an unsigned 0 gives -0 when rounding down.
    const bool is_right = kIntegerTypes.contains(operation.source) && x[0] == 0 ? got == 0 : got == wanted;
    if (!is_right && !(is_nan(got) && is_nan(wanted)))
      return fmt::format("{:#x}, {:#x}, {:#x} give {:#x}, not {:#x}", x[0], x[1], x[2], got, wanted);
  }
  return {};
}

void check_both_targets(const Operation& operation, const std::string& mnemonic, Rig& rig, int mode) {
  for (const VectorTarget target : {VectorTarget::best, VectorTarget::fallback}) {
    std::ranges::fill(rig.buffer(3).bytes(), std::byte{0x55});
    rig.run({kThreads}, {}, {.functional = true, .vector_target = target});
    const std::string problem = first_wrong(operation, rig, mode);
    INFO(mnemonic << " on " << lane_functions(target).target << ": " << problem);
    CHECK(problem.empty());
  }
}

TEST_CASE("every rounding mode gives the host's scalar result, on both vector targets", "[execute][rounding]") {
  std::vector<Operation> operations = {conversion<float, double>(Type::f32, Type::f64)};
  add_operations<float>(operations, Type::f32);
  add_operations<double>(operations, Type::f64);
  const std::vector<std::pair<const char*, int>> modes = {
      {"rn", FE_TONEAREST}, {"rz", FE_TOWARDZERO}, {"rm", FE_DOWNWARD}, {"rp", FE_UPWARD}};
  const Gpu gpu = gpu_named("fermi");
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed): the test must repeat
  for (const Operation& operation : operations) {
    for (const auto& [suffix, mode] : modes) {
      std::string mnemonic = fmt::format("{}.{}.{}", operation.name, suffix, name_of(operation.result));
      if (operation.name == "cvt") mnemonic += fmt::format(".{}", name_of(operation.source));
      Rig rig(kernel_for(operation, mnemonic), gpu, kThreads);
      for (unsigned round = 0; round < (kFloatTypes.contains(operation.source) ? kRounds : 1); ++round) {
        fill_operands(rig, operation.source, round != 0, random);
        check_both_targets(operation, mnemonic, rig, mode);
      }
    }
  }
}

TEST_CASE("sines and cosines of floats are those of doubles, but for the last bit of a few", "[execute][rounding]") {
  unsigned differing = 0;
  unsigned wrong = 0;
  for (std::uint64_t bits = 0; bits < 0xFF800000; bits += 40'009) {
    const auto angle = from_bits<float>(bits);
    if (std::isnan(angle)) continue;
    for (const auto& [got, exact] : {std::pair{semantics::sin(angle), std::sin(double{angle})},
                                     {semantics::cos(angle), std::cos(double{angle})}}) {
      differing += got != static_cast<float>(exact) ? 1 : 0;
      wrong += std::abs(got - exact) > 0x1p-23 * std::abs(exact) ? 1 : 0;
    }
  }
  CHECK(wrong == 0);
  CHECK(differing < 10);
  CHECK(std::signbit(semantics::sin(-0.0F)));
}

}  // namespace
}  // namespace halfwarp::testing
