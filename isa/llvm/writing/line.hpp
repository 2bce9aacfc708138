// A line of a block's PTX. Loads and stores are kept in pieces until their neighbours are known.
#pragma once

#include <memory>

#include "isa/llvm/writing/operand.hpp"

namespace halfwarp::llvm {

struct Access {
  bool is_store = false;
  Pointer address;
  std::uint64_t alignment = 1;
  std::string qualifier;  // such as ".global.nc" or ".shared.volatile"
  std::string type;       // such as ".f32"
  Operands values;

  std::string text() const;
};

struct Line {
  std::string place;  // its .loc
  std::string text;
  bool is_barrier = false;  // to moving accesses
  std::unique_ptr<Access> access{};
};

/// "[%rd3+16]".
std::string in_brackets(const Pointer& address);

/// Joins neighbouring loads, and neighbouring stores, into vector accesses where their alignment allows.
void merge_accesses(std::vector<Line>& block);

}  // namespace halfwarp::llvm
