// What a getelementptr adds to its pointer, with the constants taken out of its indices. Neighbouring accesses then
// share one register, and differ only in their offsets.
//
//   %j = add nsw i32 %i, 1;  %k = sext i32 %j to i64;  getelementptr float, ptr %a, i64 %k      is      4 * %i + 4
#pragma once

#include <functional>
#include <vector>

#include "isa/llvm/syntax.hpp"

namespace halfwarp::llvm {

struct AddressSteps {
  struct Term {
    const Value* index;
    bool is_signed;  // how it is widened to 64 bits
    std::uint64_t scale;
  };

  std::vector<Term> terms;
  std::uint64_t offset = 0;
};

/// Whether a value stays the same in the loop round the getelementptr.
using IsInvariant = std::function<bool(const Value&)>;

/// The terms that do not change in the loop come first, so that they can be added before it.
AddressSteps steps_of(const Value& getelementptr, const IsInvariant& is_invariant);

}  // namespace halfwarp::llvm
