// Finds what each pointer of a function points into. Clang gives CUDA's pointers no space, but an access is cheaper
// and better checked with one.
//
//   %p = addrspacecast ptr addrspace(3) @tile to ptr;  %q = getelementptr float, ptr %p, i64 %i      %q is shared
#pragma once

#include <map>
#include <set>

#include "isa/llvm/syntax.hpp"

namespace halfwarp::llvm {

/// What all the values that a pointer can have share.
struct PointerFacts {
  enum class Claim : std::uint8_t {
    none,
    variable,   // no other variable overlaps the object
    exclusive,  // nothing else does
  };

  Space space = Space::generic;
  bool is_read_only = false;     // for as long as the kernel runs
  const void* object = nullptr;  // the one argument, variable or alloca that it comes from
  Claim claim = Claim::none;

  bool may_overlap(const PointerFacts& other) const;
  bool operator==(const PointerFacts&) const = default;
};

class PointerAnalysis {
 public:
  PointerAnalysis(const Module& module, const Function& function, bool is_kernel);

  /// A kernel's `byval` argument is in the space of parameters if it is only read. Otherwise it is a local copy.
  PointerFacts of(const Value& pointer) const;

 private:
  PointerFacts of_argument(const Value& argument, bool is_kernel);
  bool is_only_read(const Value& argument);
  PointerFacts of_symbol(const Value& symbol) const;
  void start(const Value& instruction);
  void merge(const Value& pointer, PointerFacts facts);

  const Module& module_;
  std::map<const Value*, PointerFacts> facts_;
  std::set<const Value*> loaded_from_parameters_;
  std::vector<const Value*> changed_;
};

}  // namespace halfwarp::llvm
