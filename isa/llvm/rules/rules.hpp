// The tables of rules, one for each file here, and what those files share.
#pragma once

#include <span>

#include "isa/llvm/selector.hpp"

namespace halfwarp::llvm {

struct Rule {
  std::string_view name;  // an opcode, or an intrinsic without the types at its end
  void (*select)(Selector&, const Value&);
};

std::span<const Rule> integer_rules();
std::span<const Rule> division_rules();
std::span<const Rule> bit_rules();
std::span<const Rule> overflow_rules();
std::span<const Rule> float_rules();
std::span<const Rule> float_function_rules();
std::span<const Rule> cast_rules();
std::span<const Rule> aggregate_rules();
std::span<const Rule> address_rules();
std::span<const Rule> memory_rules();
std::span<const Rule> copy_rules();
std::span<const Rule> atomic_rules();
std::span<const Rule> control_rules();
std::span<const Rule> call_rules();

/// These come first for an instruction on integers of more than 64 bits.
std::span<const Rule> wide_integer_rules();

// What rules share.
void select_assembly(Selector& ir, const Value& call);
void select_nvvm(Selector& ir, const Value& call);
void compare_pointers(Selector& ir, const Value& comparison);
Operand call_library(Selector& ir, const std::string& name, const Operands& arguments);
Operand converted_float(Selector& ir, Scalar type, const Operand& value);

/// As `define_lanes`, but 16-bit floats are computed in 32 bits.
void define_through_singles(Selector& ir, const Value& value, std::size_t count,
                            const std::function<Operand(const Operands&)>& lane);

/// "lt.s" for an icmp with `slt`.
std::string comparison_of(const Value& comparison);

/// The parts of a value that is passed in the `.param` variables NAME_0 and up.
Operands read_parameter(Writer& out, const std::string& name, const std::vector<Scalar>& types);
void write_parameter(Writer& out, const std::string& name, const Operands& parts);

/// How a load or a store is done.
struct Manner {
  std::uint64_t alignment = 1;
  std::string ordering{};  // such as ".volatile"
  bool extends_sign = false;

  /// For the piece that lies this far in.
  Manner at(std::uint64_t offset) const;
};

Operands load(Writer& out, const Pointer& address, const Type& type, const Manner& manner);
Operand load_scalar(Writer& out, const Pointer& address, Scalar type, const Manner& manner);
void store_scalar(Writer& out, const Pointer& address, const Operand& value, const Manner& manner);
void copy_bytes(Writer& out, const Pointer& to, const Pointer& from, std::uint64_t bytes, std::uint64_t alignment);
void select_atomic(Selector& ir, const Value& value, const std::string& operation, const Operand& operand);

/// The suffix for the order of an atomic instruction, or "".
std::string ordering_of(const Value& instruction);

}  // namespace halfwarp::llvm
