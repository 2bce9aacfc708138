// What an instruction on floats of 16 or 8 bits gives in one lane. The result is worked out exactly enough in a double,
// and is then rounded once.
#pragma once

#include "emulator/gpu/execute/floats/directed_rounding.hpp"
#include "emulator/gpu/execute/semantics.hpp"
#include "isa/narrow_floats.hpp"
#include "isa/program.hpp"

namespace halfwarp {

/// The parts of an instruction that its result depends on.
struct NarrowForm {
  Opcode opcode;
  Type type;
  Type source_type;   // of every source
  std::uint8_t mode;  // a comparison or a rounding
  SuffixSet flags;
};

class NarrowOperation {
 public:
  explicit NarrowOperation(NarrowForm form) : form_(form), from_(form.source_type), to_(form.type) {}

  /// One element of a source.
  double read(std::uint64_t bits, unsigned element) const {
    if (kNarrowFloatTypes.contains(form_.source_type))
      return flushed(from_.value_of(static_cast<std::uint32_t>(bits) >> (element * from_.bits())),
                     from_.least_normal());
    if (form_.source_type == Type::f32)
      return flushed(std::bit_cast<float>(static_cast<std::uint32_t>(bits)), 0x1p-126);
    return form_.source_type == Type::f64 ? std::bit_cast<double>(bits) : value_of_integer(bits, form_.source_type);
  }

  std::uint64_t result(const std::array<std::uint64_t, 3>& sources) const {
    if (form_.type == Type::f64) return std::bit_cast<std::uint64_t>(read(sources[0], 0));
    if (form_.type == Type::f32) return std::bit_cast<std::uint32_t>(static_cast<float>(read(sources[0], 0)));
    if (form_.opcode == Opcode::pack)
      return narrowed(read(sources[0], 0)) << to_.bits() | narrowed(read(sources[1], 0));
    std::uint32_t word = 0;
    for (unsigned i = 0; i < (kPairTypes.contains(form_.type) ? 2 : 1); ++i)
      word |= narrowed(exact(read(sources[0], i), read(sources[1], i), read(sources[2], i))) << (i * to_.bits());
    return word;
  }

 private:
  static double value_of_integer(std::uint64_t bits, Type type) {
    const std::int64_t whole = decode(bits, type).integer;
    return semantics::rounded_to_odd(kSignedTypes.contains(type)
                                         ? semantics::exact_integer(whole)
                                         : semantics::exact_integer(static_cast<std::uint64_t>(whole)));
  }

  bool has(Suffix flag) const { return form_.flags.contains(flag); }
  Rounding rounding() const { return static_cast<Rounding>(form_.mode); }

  double flushed(double value, double least_normal) const {
    return has(Suffix::ftz) && std::abs(value) < least_normal ? std::copysign(0.0, value) : value;
  }

  /// A product of two narrow floats always fits a double.
  double exact(double a, double b, double c) const {
    if (has(Suffix::keeps_nan) && std::isunordered(a, b)) return NAN;
    switch (form_.opcode) {
      case Opcode::add: return semantics::sum_to_odd(a, b);
      case Opcode::sub: return semantics::sum_to_odd(a, -b);
      case Opcode::mul: return a * b;
      case Opcode::mad: return semantics::sum_to_odd(a * b, c);
      case Opcode::nmad: return semantics::sum_to_odd(-a * b, c);
      case Opcode::msub: return semantics::sum_to_odd(a * b, -c);
      case Opcode::min: return semantics::min(a, b);
      case Opcode::max: return semantics::max(a, b);
      case Opcode::abs: return std::abs(a);
      case Opcode::neg: return -a;
      case Opcode::round: return semantics::directed::round(rounding(), a);
      default: return a;
    }
  }

  std::uint32_t narrowed(double value) const {
    if (has(Suffix::saturate)) value = value > 0 ? std::min(value, 1.0) : 0;
    if (has(Suffix::rectify) && value <= 0) value = 0;
    if (has(Suffix::finite)) value = std::clamp(value, -to_.greatest(), to_.greatest());
    const std::uint32_t bits = to_.bits_of(value, rounding());
    // A conversion flushes only an f32.
    const bool flushes = has(Suffix::ftz) && form_.source_type == form_.type;
    return flushes ? to_.bits_of(flushed(to_.value_of(bits), to_.least_normal())) : bits;
  }

  NarrowForm form_;
  NarrowFloat from_;
  NarrowFloat to_;
};

}  // namespace halfwarp
