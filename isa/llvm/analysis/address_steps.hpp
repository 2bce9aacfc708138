// What a getelementptr adds to its pointer, with the constants taken out of its indices. Neighbouring accesses then
// share one register, and differ only in their offsets.
//
//   %j = add nsw i32 %i, 1;  %k = sext i32 %j to i64;  getelementptr float, ptr %a, i64 %k      is      4 * %i + 4
#pragma once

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

AddressSteps steps_of(const Value& getelementptr);

}  // namespace halfwarp::llvm
