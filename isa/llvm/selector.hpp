// Chooses the PTX for one function. A value becomes one operand for each of its parts, and a pointer becomes an address
// in the space that it is known to have. Each instruction and intrinsic has a rule, in one of the files of rules/.
#pragma once

#include <functional>
#include <set>

#include "isa/llvm/llvm.hpp"
#include "isa/llvm/names.hpp"
#include "isa/llvm/source_lines.hpp"
#include "isa/llvm/variables.hpp"
#include "isa/llvm/writing/writer.hpp"

namespace halfwarp::llvm {

/// What the functions of a file share.
struct Translation {
  const Module& module;
  Options options;
  SourceLines lines;
  Variables variables;
  Budget budget{};
  std::set<std::string> library{};  // declarations of the functions that stand in for intrinsics
};

class Selector {
 public:
  Selector(Translation& translation, const Function& selected, bool is_kernel);

  /// The function's body. What is not supported is an InputError with no place, and `current` then says where it is.
  std::string run();
  const Value* current() const { return current_; }

  Translation& file;
  const Function& function;
  const Dominators dominators;
  const Loops loops;
  const PointerAnalysis pointers;
  Writer out;

  // Operands, in values.cpp. Among `parts`, a pointer is an address in the space of its type.
  Operands parts(const Value& value);
  Operand scalar(const Value& value);
  Pointer pointer(const Value& value);
  Operand address_in(Space space, const Pointer& pointer);
  void define(const Value& value, Operands parts);
  void define_pointer(const Value& value, const Pointer& pointer);

  /// Defines a scalar, or each element of a vector, from the same element of its first `count` operands.
  void define_lanes(const Value& value, std::size_t count, const std::function<Operand(const Operands&)>& lane);

  /// ".ftz.f32" and the like.
  std::string float_type(Scalar type) const;

  // Phis, in phis.cpp.
  void read_phi(const Value& phi);

  /// The copies that the branches from this block need. What they read is computed at once.
  std::map<unsigned, std::vector<std::string>> copies_by_target();

 private:
  struct Definition {
    unsigned block = 0;
    Operands parts{};
    std::optional<Pointer> pointer{};
  };

  void select(const Value& value);
  void read_arguments();
  void mark_rolled_loops();
  const Definition& definition_of(const Value& value);
  Operands constant_parts(const Value& value);
  void find_phis();
  const Operands& inputs_of(const Value& phi);

  bool is_kernel_;
  bool flushes_denormals_;
  const Value* current_ = nullptr;
  std::map<const Value*, Definition> definitions_;
  std::map<const Value*, Operands> phi_inputs_;
  std::vector<std::vector<std::pair<const Value*, const Value*>>> phi_sources_;  // by block: a phi, and what it gets
  std::set<unsigned> rolled_loops_;                                              // their first blocks
};

}  // namespace halfwarp::llvm
