// Declares the module's variables in PTX, with their first values.
#pragma once

#include <map>
#include <string>

#include "isa/llvm/syntax.hpp"
#include "isa/ptx/ptx.hpp"

namespace halfwarp::llvm {

class Variables {
 public:
  explicit Variables(const Module& module);

  std::string declarations() const { return own_ + others_; }
  const ptx::ArrayShapes& shapes() const { return shapes_; }

  /// Throws an InputError if the symbol is a variable that could not be declared.
  void require_declared(const std::string& symbol) const;

 private:
  std::string declaration_of(const Variable& variable);

  std::string own_;  // of single functions, which come first in shared memory
  std::string others_;
  ptx::ArrayShapes shapes_;
  std::map<std::string, std::string> refusals_;
  std::uint64_t bytes_left_ = std::uint64_t{1} << 24U;  // for all first values
};

}  // namespace halfwarp::llvm
