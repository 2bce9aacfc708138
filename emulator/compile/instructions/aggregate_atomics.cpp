// If all lanes apply an integer atomic to one global word, they first combine their values, and one lane does it for
// them. Each lane still gets the result that it would have got in its turn.
//
//   red.add [p], 1      ->      ballot m;  popc n, m;  in the first lane of m: red.add [p], n
#include <algorithm>

#include "emulator/compile/analysis/new_names.hpp"
#include "emulator/compile/analysis/uniformity.hpp"
#include "emulator/compile/passes.hpp"
#include "isa/rewrite.hpp"

namespace halfwarp {
namespace {

std::optional<std::uint8_t> reduction_for(const Instruction& atomic) {
  const auto name = std::ranges::find(kReductionNames, kAtomicNames.at(atomic.mode));
  return name != kReductionNames.end() ? std::optional(static_cast<std::uint8_t>(name - kReductionNames.begin()))
                                       : std::nullopt;
}

class Aggregator {
 public:
  Aggregator(NewNames& names, const Instruction& atomic, std::vector<Instruction>& out)
      : names_(names), atomic_(atomic), out_(out) {}

  void run(bool adds_one_value) {
    const Operand lanes =
        emit({.opcode = Opcode::mov, .type = Type::b32, .sources = {Operand::special(Special::activemask)}});
    const Operand from_own_up = word(Opcode::shl, {Operand::immediate(UINT32_MAX), Operand::special(Special::laneid)});
    const Operand lanes_before =
        word(Opcode::lop3, {lanes, from_own_up, Operand::immediate(0), Operand::immediate(kFirstWithoutSecond)});
    const Operand value = atomic_.sources[0];
    Instruction single = atomic_;
    single.sources = {adds_one_value ? word(Opcode::mul, {word(Opcode::popc, {lanes}), value})
                                     : emit({.opcode = Opcode::redux,
                                             .type = atomic_.type == Type::i32 ? Type::i32 : Type::u32,
                                             .mode = reduction_for(atomic_).value_or(0),
                                             .sources = {value, lanes}})};
    single.guard = emit({.opcode = Opcode::setp, .type = Type::u32, .sources = {lanes_before, Operand::immediate(0)}});
    if (atomic_.results.empty()) {
      out_.push_back(std::move(single));
      return;
    }
    single.discards_old_value = true;
    const Operand first_lane = word(Opcode::clz, {word(Opcode::brev, {lanes})});
    const Operand turn = word(Opcode::popc, {lanes_before});
    const Operand start = emit({.opcode = Opcode::shfl,
                                .type = Type::b32,
                                .mode = static_cast<std::uint8_t>(Shuffle::idx),
                                .sources = {emit(single), first_lane, Operand::immediate(31)}});
    out_.push_back(
        {.opcode = Opcode::mad, .type = Type::u32, .results = atomic_.results, .sources = {turn, value, start}});
  }

 private:
  static constexpr std::uint64_t kFirstWithoutSecond = 0x30;

  Operand emit(Instruction instruction) {
    instruction.results = {names_.add_register("t", instruction.opcode == Opcode::setp ? Type::pred : Type::b32)};
    return out_.emplace_back(std::move(instruction)).results[0];
  }

  Operand word(Opcode opcode, std::vector<Operand> sources) {
    return emit(
        {.opcode = opcode, .type = opcode == Opcode::lop3 ? Type::b32 : Type::u32, .sources = std::move(sources)});
  }

  NewNames& names_;
  const Instruction& atomic_;
  std::vector<Instruction>& out_;
};

}  // namespace

void aggregate_atomics(Kernel& kernel, const Gpu& gpu) {
  if (!gpu.compiler.aggregates_atomics || !gpu.features.shuffles ||
      std::ranges::none_of(kernel.code, &Instruction::is_atomic))
    return;
  const Uniformity uniform(kernel);
  NewNames names(kernel);
  rewrite(kernel, [&](unsigned pc, std::vector<Instruction>& out) {
    const Instruction& atomic = kernel.code[pc];
    const bool is_on_one_word = atomic.is_atomic() && uses_pointers(atomic.space) && !atomic.guard &&
                                size_of(atomic.type) == 4 && !kFloatTypes.contains(atomic.type) &&
                                uniform.holds(atomic.address.base) && uniform.holds(atomic.address.index);
    const bool adds_one_value =
        is_on_one_word && atomic.mode_as<Atomic>() == Atomic::add && uniform.holds(atomic.sources[0]);
    if (adds_one_value || (is_on_one_word && atomic.results.empty() && reduction_for(atomic))) {
      Aggregator(names, atomic, out).run(adds_one_value);
    } else {
      out.push_back(atomic);
    }
  });
}

}  // namespace halfwarp
