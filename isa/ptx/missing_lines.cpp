#include "isa/ptx/missing_lines.hpp"

#include <algorithm>

#include "isa/liveness.hpp"

namespace halfwarp::ptx {
namespace {

bool may_be_blamed(const Instruction& instruction) {
  if (instruction.opcode == Opcode::div || instruction.opcode == Opcode::rem) return true;
  if (instruction.is_jump()) return static_cast<bool>(instruction.guard);
  return !instruction.is_arithmetic() && instruction.opcode != Opcode::nop;
}

class LineGuesser {
 public:
  explicit LineGuesser(Kernel& kernel) : kernel_(kernel), starts_(block_starts(kernel)) {
    for (const SourceLine& line : kernel.lines) has_line_.push_back(!line.is_guess);
  }

  void run() {
    take_from_addresses();
    take_from_readers();
    take_from_writers();
    take_from_following();
    for (std::size_t pc = 0; pc < kernel_.code.size(); ++pc) {
      SourceLine& line = kernel_.lines[pc];
      line.is_guess = line.is_guess && may_be_blamed(kernel_.code[pc]);
    }
  }

 private:
  bool in_one_block(unsigned first, unsigned second) const {
    return std::ranges::upper_bound(starts_, first) == std::ranges::upper_bound(starts_, second);
  }

  void take_line(unsigned pc, unsigned from) {
    kernel_.lines[pc] = {kernel_.lines[from].file, kernel_.lines[from].line, true};
    has_line_[pc] = true;
  }

  /// `a[i]` has its sum on the same line as its access.
  void take_from_addresses() {
    std::vector<std::optional<unsigned>> last_sum(kernel_.registers.size());
    for (unsigned pc = 0; pc < kernel_.code.size(); ++pc) {
      const Instruction& instruction = kernel_.code[pc];
      for (const Operand& part : {instruction.address.base, instruction.address.index}) {
        const std::optional<unsigned> sum = part.is_register() ? last_sum[part.value] : std::nullopt;
        if (!has_line_[pc] && sum) take_line(pc, *sum);
      }
      const bool is_sum = has_line_[pc] && (instruction.opcode == Opcode::add || instruction.opcode == Opcode::madwide);
      for (const Operand& result : instruction.results)
        last_sum[result.value] = is_sum ? std::optional(pc) : std::nullopt;
    }
  }

  /// A value is made for its first reader. But arithmetic that was lifted out of a loop or a branch must not make it
  /// seem that a warp has reached that line.
  void take_from_readers() {
    std::vector<std::optional<unsigned>> next_reader(kernel_.registers.size());
    for (auto pc = static_cast<unsigned>(kernel_.code.size()); pc-- > 0;) {
      const Instruction& instruction = kernel_.code[pc];
      for (const Operand& result : instruction.results) {
        const std::optional<unsigned> reader = next_reader[result.value];
        if (!has_line_[pc] && reader && (may_be_blamed(instruction) || in_one_block(pc, *reader)))
          take_line(pc, *reader);
      }
      for_each_input(instruction, [&](const Operand& input) {
        if (has_line_[pc] && input.is_register()) next_reader[input.value] = pc;
      });
    }
  }

  /// A store or a branch goes with the last of its operands to be made. The rest go with what they follow.
  void take_from_writers() {
    std::vector<std::optional<unsigned>> last_writer(kernel_.registers.size());
    std::optional<unsigned> last_certain;
    for (unsigned pc = 0; pc < kernel_.code.size(); ++pc) {
      const Instruction& instruction = kernel_.code[pc];
      std::optional<unsigned> from;
      for_each_input(instruction, [&](const Operand& input) {
        if (input.is_register() && may_be_blamed(instruction)) from = std::max(from, last_writer[input.value]);
      });
      if (!kernel_.lines[pc].is_guess) last_certain = pc;
      if (!from && last_certain && in_one_block(*last_certain, pc)) from = last_certain;
      if (!has_line_[pc] && from) take_line(pc, *from);
      for (const Operand& result : instruction.results) {
        if (has_line_[pc]) last_writer[result.value] = pc;
      }
    }
  }

  void take_from_following() {
    for (auto pc = static_cast<unsigned>(kernel_.code.size()) - 1; pc-- > 0;) {
      if (!has_line_[pc] && has_line_[pc + 1] && in_one_block(pc, pc + 1)) take_line(pc, pc + 1);
    }
  }

  Kernel& kernel_;
  std::vector<unsigned> starts_;
  std::vector<bool> has_line_;
};

}  // namespace

void guess_missing_lines(Kernel& kernel) {
  if (std::ranges::any_of(kernel.lines, &SourceLine::is_guess)) LineGuesser(kernel).run();
}

}  // namespace halfwarp::ptx
