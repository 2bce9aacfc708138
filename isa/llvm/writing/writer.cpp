#include "isa/llvm/writing/writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "emulator/support/expression/tokens.hpp"
#include "emulator/support/text.hpp"

namespace halfwarp::llvm {

void Budget::spend(std::uint64_t amount) {
  constexpr std::uint64_t kMostWork = 2'000'000;
  spent_ += amount;
  if (spent_ > kMostWork) throw InputError("this file has too much code to translate");
}

Writer::Writer(const Function& function, const Dominators& dominators, const Loops& loops, Budget& budget)
    : function_(function),
      dominators_(dominators),
      loops_(loops),
      budget_(budget),
      lines_(function.blocks.size()),
      hoisted_(function.blocks.size()),
      branches_(function.blocks.size()) {}

Operand Writer::new_register(Scalar type) {
  constexpr std::array kFamilies = {"%p", "%r", "%rd"};
  const unsigned family = type == kPredicate ? 0 : register_bits(type) / 32;
  const std::string name = kFamilies.at(family) + std::to_string(registers_.at(family)++);
  homes_[name] = block;
  return {type, name};
}

std::string Writer::new_label() { return fmt::format("$step{}", labels_++); }

std::string Writer::label_of(unsigned target) const {
  constexpr std::size_t kLongestName = 40;
  return fmt::format("${}_{}", as_identifier(function_.blocks[target].name.substr(0, kLongestName)), target);
}

std::string Writer::spelled(const Operands& operands) {
  std::vector<std::string> texts;
  for (const Operand& operand : operands) {
    if (!operand.is_register()) keep_in_memory(operand.text);
    texts.push_back(operand.type == kPredicate ? in_register(operand).text : operand.text);
  }
  return join(texts);
}

unsigned Writer::home_for(const Operands& sources) const {
  unsigned latest = 0;
  for (const Operand& source : sources) {
    const auto known = homes_.find(source.text);
    if (known != homes_.end() && dominators_.dominates(latest, known->second)) latest = known->second;
  }
  unsigned home = block;
  for (unsigned depth = 0; depth < kDeepestNesting; ++depth) {
    const auto before = loops_.before_loop(home, latest);
    if (!before) break;
    home = *before;
  }
  return home;
}

Operand Writer::compute(Scalar type, const std::string& opcode, const Operands& sources) {
  const std::string operands = opcode == "mov.pred" ? sources.front().text : spelled(sources);
  // Blocks come in the dominators' order, so an entry that does not serve this block serves no later one.
  const auto [entry, is_new] = computed_.try_emplace(opcode + ' ' + operands);
  if (is_new || !dominators_.dominates(entry->second.block, block)) {
    const auto is_predicate = [](const Operand& source) { return source.type == kPredicate; };
    const unsigned home = hoists && std::ranges::none_of(sources, is_predicate) ? home_for(sources) : block;
    entry->second = {home, new_register(type)};
    homes_[entry->second.result.text] = home;
    budget_.spend(1);
    (home == block ? lines_ : hoisted_)[home].push_back(
        {place, fmt::format("{} {}, {};", opcode, entry->second.result.text, operands)});
  }
  return {type, entry->second.result.text};
}

void Writer::emit(const std::string& opcode, const Operands& operands) {
  emit_text(operands.empty() ? opcode + ';' : fmt::format("{} {};", opcode, spelled(operands)));
}

void Writer::emit_text(std::string text, bool is_barrier) {
  constexpr std::size_t kUsualLength = 100;
  budget_.spend(1 + text.size() / kUsualLength);
  lines_[block].push_back({place, std::move(text), is_barrier});
}

void Writer::add_access(Access access, bool is_barrier) {
  note_local_access(access, is_barrier);
  emit_text({}, is_barrier);
  lines_[block].back().access = std::make_unique<Access>(std::move(access));
}

void Writer::jump_if(const Operand& condition, const std::string& label, bool is_negated) {
  if (condition.type != kPredicate) throw InputError("a condition must be an i1");
  emit_text(fmt::format("@{}{} bra {};", is_negated ? "!" : "", in_register(condition).text, label));
}

Operand Writer::in_register(const Operand& operand) {
  return operand.is_register() ? operand : compute(operand.type, "mov" + bits_suffix(operand.type), {operand});
}

std::string Writer::finish() {
  std::string text = fmt::format("\t.reg .pred %p<{}>;\n\t.reg .b32 %r<{}>;\n\t.reg .b64 %rd<{}>;\n", registers_[0] + 1,
                                 registers_[1] + 1, registers_[2] + 1);
  for (const auto& [name, local] : locals_)
    text += fmt::format("\t.local .align {} .b8 {}[{}];\n", local.alignment, name, local.bytes);
  std::string last_place;
  for (const unsigned at : function_.order) {
    if (at != 0 && !lines_[at].empty()) text += label_of(at) + ":\n";
    lines_[at].insert(lines_[at].begin() + static_cast<std::ptrdiff_t>(branches_[at]),
                      std::make_move_iterator(hoisted_[at].begin()), std::make_move_iterator(hoisted_[at].end()));
    merge_accesses(lines_[at]);
    for (const Line& line : lines_[at]) {
      if (line.place != last_place) text += '\t' + (last_place = line.place) + '\n';
      if (line.access || !line.text.empty()) text += '\t' + (line.access ? line.access->text() : line.text) + '\n';
    }
  }
  return text;
}

}  // namespace halfwarp::llvm
