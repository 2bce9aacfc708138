// GCC would turn the loop of `mov` into a copy in narrow pieces, which the next wide load must wait for.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("no-tree-loop-distribute-patterns")
#endif

#include "emulator/gpu/execute/lane_functions.hpp"

#include <utility>

#include "emulator/gpu/execute/fast/warp_group.hpp"
#include "emulator/gpu/execute/floats/directed_rounding.hpp"
#include "emulator/gpu/execute/floats/fused.hpp"
#include "emulator/gpu/execute/narrow/narrow_arithmetic.hpp"
#include "emulator/gpu/execute/narrow/narrow_operation.hpp"
#include "emulator/gpu/execute/semantics.hpp"

// Highway includes this file again for each target. Only AVX2 is worth a second copy on x86.
#if defined(__x86_64__)
#define HWY_DISABLED_TARGETS ((HWY_AVX2 - 1) | HWY_SSE4 | HWY_SSSE3)
#elif !defined(HWY_COMPILE_ONLY_STATIC)
#define HWY_COMPILE_ONLY_STATIC
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "emulator/gpu/execute/lane_functions.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace halfwarp::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
namespace op = semantics;
using i32 = std::int32_t;
using i64 = std::int64_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

#include "emulator/gpu/execute/lanes/lanewise.hpp"

// clang-format off
LaneFunction predicate_function(Opcode opcode) {
  switch (opcode) {
    case Opcode::mov:     return on_predicates<op::mov<LaneMask>>;
    case Opcode::bit_and: return on_predicates<op::bit_and<LaneMask>>;
    case Opcode::bit_or:  return on_predicates<op::bit_or<LaneMask>>;
    case Opcode::bit_xor: return on_predicates<op::bit_xor<LaneMask>>;
    case Opcode::bit_not: return on_predicates<op::bit_not<LaneMask>>;
    default:              return nullptr;
  }
}

template <class T>
LaneFunction comparison_function(Comparison comparison) {
  switch (comparison) {
    case Comparison::eq: return lanewise<op::equal<T>>;
    case Comparison::ne: return lanewise<op::not_equal<T>>;
    case Comparison::lt: return lanewise<op::less<T>>;
    case Comparison::le: return lanewise<op::less_equal<T>>;
    case Comparison::gt: return lanewise<op::greater<T>>;
    case Comparison::ge: return lanewise<op::greater_equal<T>>;
    case Comparison::lg: return lanewise<op::less_or_greater<T>>;
    case Comparison::equ: return lanewise<op::unless<op::less_or_greater<T>, T>>;
    case Comparison::ltu: return lanewise<op::unless<op::greater_equal<T>, T>>;
    case Comparison::leu: return lanewise<op::unless<op::greater<T>, T>>;
    case Comparison::gtu: return lanewise<op::unless<op::less_equal<T>, T>>;
    case Comparison::geu: return lanewise<op::unless<op::less<T>, T>>;
    case Comparison::num: return lanewise<op::ordered<T>>;
    case Comparison::nan: return lanewise<op::unless<op::ordered<T>, T>>;
  }
  return nullptr;
}

template <class T>
LaneFunction integer_function(const Instruction& instruction) {
  using Bits = std::make_unsigned_t<T>;  // where the sign does not matter, one copy serves both
  using Word = std::conditional_t<std::is_signed_v<T>, i32, u32>;
  switch (instruction.opcode) {
    case Opcode::mad:     return lanewise<op::mad<Bits>>;
    case Opcode::mulhi:   return lanewise<op::mulhi<T>>;
    case Opcode::mul24:   return lanewise<op::mul24<Word>>;
    case Opcode::mad24:   return lanewise<op::mad24<Word>>;
    case Opcode::madwide: return instruction.source_type == Type::i32 ? lanewise<op::madwide<i32>> : lanewise<op::madwide<u32>>;
    case Opcode::prmt:    return lanewise<op::prmt>;
    case Opcode::add3:    return lanewise<op::add3>;
    case Opcode::lea:     return lanewise<op::lea<Bits>>;
    case Opcode::lop3:    return lanewise<op::lop3>;
    case Opcode::shf:     return instruction.mode_as<Funnel>() == Funnel::left ? lanewise<op::shf_left> : lanewise<op::shf_right>;
    case Opcode::dp4a:    return instruction.source_type == Type::i32 ? lanewise<op::dp4a<Word, i32>> : lanewise<op::dp4a<Word, u32>>;
    case Opcode::rem:     return lanewise<op::rem<T>>;
    case Opcode::bit_and: return lanewise<op::bit_and<Bits>>;
    case Opcode::bit_or:  return lanewise<op::bit_or<Bits>>;
    case Opcode::bit_xor: return lanewise<op::bit_xor<Bits>>;
    case Opcode::bit_not: return lanewise<op::bit_not<Bits>>;
    case Opcode::shl:     return lanewise<op::shl<Bits>>;
    case Opcode::shr:     return lanewise<op::shr<T>>;
    case Opcode::bfe:     return lanewise<op::bfe<T>>;
    case Opcode::popc:    return lanewise<op::popc<Bits>>;
    case Opcode::clz:     return lanewise<op::clz<Bits>>;
    case Opcode::brev:    return lanewise<op::brev<Bits>>;
    default:              return nullptr;
  }
}

/// `Plain` is the operation as the host would do it, if it has the instruction.
template <class T, op::Signs Signs, auto Plain>
LaneFunction fused_function() {
  using Form = op::Fused<T, Signs>;
  if constexpr (HWY_NATIVE_FMA != 0) return lanewise<Plain>;
  else return kQuickIf<Form::is_easy, Form::when_easy, Form::in_general>;
}

template <class T>
LaneFunction directed_function(const Instruction& instruction) {
  namespace directed = op::directed;
  using directed::exact_sign;
  using directed::quick_sign;
  switch (instruction.opcode) {
    case Opcode::add:  return lanewise_in_mode<directed::add<T>>;
    case Opcode::sub:  return lanewise_in_mode<directed::sub<T>>;
    case Opcode::mul:  return by_range<T, directed::mul<T, quick_sign>, directed::mul<T, exact_sign>>();
    case Opcode::mad:  return by_range<T, directed::mad<T, quick_sign>, directed::mad<T, exact_sign>>();
    case Opcode::nmad: return by_range<T, directed::nmad<T, quick_sign>, directed::nmad<T, exact_sign>>();
    case Opcode::msub: return by_range<T, directed::msub<T, quick_sign>, directed::msub<T, exact_sign>>();
    case Opcode::div:  return by_range<T, directed::div<T, quick_sign>, directed::div<T, exact_sign>>();
    case Opcode::rcp:  return by_range<T, directed::rcp<T, quick_sign>, directed::rcp<T, exact_sign>>();
    case Opcode::sqrt: return by_range<T, directed::sqrt<T, quick_sign>, directed::sqrt<T, exact_sign>>();
    case Opcode::round:
      if (instruction.rounding == Rounding::toward_zero) return lanewise<directed::round_in<Rounding::toward_zero, T>>;
      if (instruction.rounding == Rounding::down) return lanewise<directed::round_in<Rounding::down, T>>;
      return lanewise<directed::round_in<Rounding::up, T>>;
    default:           return nullptr;
  }
}

template <class T>
LaneFunction float_function(const Instruction& instruction) {
  switch (instruction.opcode) {
    case Opcode::mad:      return fused_function<T, op::Signs::mad, op::mad<T>>();
    case Opcode::round:    return lanewise<op::round<T>>;
    case Opcode::nmad:     return fused_function<T, op::Signs::nmad, op::nmad<T>>();
    case Opcode::msub:     return fused_function<T, op::Signs::msub, op::msub<T>>();
    case Opcode::copysign: return lanewise<op::copysign<T>>;
    case Opcode::rcp:      return lanewise<op::rcp<T>>;
    case Opcode::sqrt:     return lanewise<op::sqrt<T>>;
    case Opcode::rsqrt:    return lanewise<op::rsqrt<T>>;
    case Opcode::sin:      return kQuickIf<op::is_moderate_angle, op::turned_sine<0>, op::sin>;
    case Opcode::cos:      return kQuickIf<op::is_moderate_angle, op::turned_sine<1>, op::cos>;
    case Opcode::ex2:      return lanewise<op::ex2<float>>;
    case Opcode::lg2:      return lanewise<op::lg2<float>>;
    default:               return nullptr;
  }
}

template <class T>
LaneFunction number_function(const Instruction& instruction) {
  using Bits = hwy::MakeUnsigned<T>;
  using Wrapping = decltype(op::wrapping(T{}));
  switch (instruction.opcode) {
    case Opcode::mov:  return lanewise<op::mov<Bits>>;
    case Opcode::selp: return lanewise<op::selp<Bits>>;
    case Opcode::setp: return comparison_function<T>(instruction.mode_as<Comparison>());
    case Opcode::add:  return lanewise<op::add<Wrapping>>;
    case Opcode::sub:  return lanewise<op::sub<Wrapping>>;
    case Opcode::mul:  return lanewise<op::mul<Wrapping>>;
    case Opcode::neg:  return lanewise<op::neg<Wrapping>>;
    case Opcode::div:  return lanewise<op::div<T>>;
    case Opcode::min:  return lanewise<op::min<T>>;
    case Opcode::max:  return lanewise<op::max<T>>;
    case Opcode::abs:  return lanewise<op::abs<T>>;
    default:           break;
  }
  if constexpr (std::integral<T>) return integer_function<T>(instruction);
  else return float_function<T>(instruction);
}

/// Calls `choose` with a value of the C++ type that stands for `type`.
template <class Choose>
LaneFunction with_type(Type type, Choose choose) {
  switch (type) {
    case Type::i8:  return choose(std::int8_t{});
    case Type::u8:  return choose(std::uint8_t{});
    case Type::i16: return choose(std::int16_t{});
    case Type::u16: return choose(std::uint16_t{});
    case Type::i32: return choose(i32{});
    case Type::i64: return choose(i64{});
    case Type::f32: return choose(float{});
    case Type::f64: return choose(double{});
    default:        return size_of(type) == 8 ? choose(u64{}) : choose(u32{});
  }
}
// clang-format on

#include "emulator/gpu/execute/fast/common_narrow.hpp"

LaneFunction arithmetic(const Instruction& instruction) {
  if (instruction.computes_narrow_floats()) {
    const LaneFunction common = common_narrow_function(instruction);
    return common != nullptr ? common : narrow_function();
  }
  if (instruction.type == Type::pred) return predicate_function(instruction.opcode);
  return with_type(instruction.type, [&]<class To>(To) {
    const bool is_directed = instruction.rounding != Rounding::nearest;
    if (instruction.opcode == Opcode::cvt) {
      return with_type(instruction.source_type, [&]<class From>(From) -> LaneFunction {
        if constexpr (std::floating_point<To> && std::numeric_limits<From>::digits > std::numeric_limits<To>::digits) {
          if (is_directed) return lanewise_in_mode<op::directed::cvt<To, From>>;
        }
        return lanewise<op::cvt<To, From>>;
      });
    }
    if constexpr (std::floating_point<To>) {
      if (is_directed) return directed_function<To>(instruction);
    }
    return number_function<op::InRegister<To>>(instruction);
  });
}

#include "emulator/gpu/execute/lanes/lane_addresses.hpp"
// Those for groups use all of the above.
#include "emulator/gpu/execute/fast/group_arithmetic.hpp"
#include "emulator/gpu/execute/fast/group_moves.hpp"

}  // namespace

GroupFunctions for_groups() {
  return {group_form_of, group_follows<u32>, group_follows<u64>, group_move_for, count_distinct};
}

LaneFunctions functions() {
  return {hwy::TargetName(HWY_TARGET), arithmetic,           addresses,      check_addresses,
          lanes_not_moved<u32>,        lanes_not_moved<u64>, load_by_windows};
}

}  // namespace halfwarp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace halfwarp {

#if HWY_TARGETS & HWY_AVX2
// Highway's own dispatch lives in its shared library, which takes 5 ms to load (it calibrates a
// timer). Its headers alone cost nothing.
static bool uses_avx2(VectorTarget target) {
  return target == VectorTarget::best && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
         __builtin_cpu_supports("bmi2");
}
#endif

LaneFunctions lane_functions([[maybe_unused]] VectorTarget target) {
#if HWY_TARGETS & HWY_AVX2
  if (uses_avx2(target)) return N_AVX2::functions();
#endif
  return HWY_STATIC_DISPATCH(functions)();
}

GroupFunctions group_functions([[maybe_unused]] VectorTarget target) {
#if HWY_TARGETS & HWY_AVX2
  if (uses_avx2(target)) return N_AVX2::for_groups();
#endif
  return HWY_STATIC_DISPATCH(for_groups)();
}

}  // namespace halfwarp
#endif
