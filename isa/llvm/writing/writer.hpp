// Collects the PTX of one function, block by block. Each register is written once, except those of phis and of the
// loops that a rule makes, so a computation that a dominating block has done already is not done again.
#pragma once

#include <array>
#include <map>

#include "isa/llvm/analysis/loops.hpp"
#include "isa/llvm/writing/line.hpp"

namespace halfwarp::llvm {

/// Bounds the work for a file, since a short instruction on a long vector can become many.
class Budget {
 public:
  void spend(std::uint64_t amount);

 private:
  std::uint64_t spent_ = 0;
};

class Writer {
 public:
  Writer(const Function& function, const Dominators& dominators, const Loops& loops, Budget& budget);

  unsigned block = 0;   // which gets the lines
  std::string place;    // the .loc that they get
  bool hoists = false;  // whether `compute` may put an instruction before the loops in which it does not change

  Operand new_register(Scalar type);
  std::string new_label();
  std::string label_of(unsigned target) const;

  /// An instruction whose only effect is its result.
  Operand compute(Scalar type, const std::string& opcode, const Operands& sources);

  /// Any other, which keeps its place among the accesses.
  void emit(const std::string& opcode, const Operands& operands);
  void emit_text(std::string text, bool is_barrier = true);
  void add_access(Access access, bool is_barrier);
  void jump_if(const Operand& condition, const std::string& label, bool is_negated = false);

  /// All that follows in this block is its branches.
  void start_branches() { branches_[block] = lines_[block].size(); }

  Operand in_register(const Operand& operand);

  // Integers, in integers.cpp. Narrow ones are computed in their registers' width.

  /// `stem` lacks that width, as in "add.s". The result has the type of the first source.
  Operand integer(const std::string& stem, const Operands& sources);
  Operand compare(const std::string& stem, const Operand& a, const Operand& b);
  Operand select(const Operand& condition, const Operand& yes, const Operand& no);

  /// As an integer of its register's width.
  Operand extended(const Operand& operand, bool is_signed);
  Operand resized(const Operand& operand, unsigned bits, bool is_signed = false);

  /// Lays the sources' bits end to end, lowest first, and cuts them up anew. Zeros follow the last source.
  Operands regrouped(const Operands& sources, const std::vector<Scalar>& types);

  // Local memory, in locals.cpp.

  /// Declares a variable, and returns its address.
  Operand add_local(std::uint64_t bytes, std::uint64_t alignment);
  void move_locals_to_registers();

  /// The declarations and the blocks, without the braces round them.
  std::string finish();

 private:
  struct Computed {
    unsigned block;
    Operand result;
  };

  struct Local {
    std::uint64_t bytes = 0;
    std::uint64_t alignment = 1;
    bool needs_memory = false;
    std::map<std::uint64_t, std::string> words{};  // the register for each offset, if it does not
  };

  void keep_in_memory(const std::string& symbol);
  void note_local_access(const Access& access, bool is_barrier);
  void replace_by_move(Line& line, Local& local);
  std::string spelled(const Operands& operands);
  unsigned home_for(const Operands& sources) const;

  const Function& function_;
  const Dominators& dominators_;
  const Loops& loops_;
  Budget& budget_;
  std::vector<std::vector<Line>> lines_;    // by block
  std::vector<std::vector<Line>> hoisted_;  // which go before the block's branches
  std::vector<std::size_t> branches_;
  std::map<std::string, unsigned> homes_;  // the block that writes each register
  std::map<std::string, Computed> computed_;
  std::array<unsigned, 3> registers_{};
  std::map<std::string, Local> locals_;
  unsigned labels_ = 0;
};

}  // namespace halfwarp::llvm
