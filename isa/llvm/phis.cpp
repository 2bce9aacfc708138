// A phi becomes two copies: one into its input at the end of each block before it, and one out of the input where it
// stands. So phis may swap their values, and a copy does no harm on another path. The pass coalesce_moves joins them.
#include <fmt/core.h>

#include <algorithm>

#include "isa/llvm/selector.hpp"

namespace halfwarp::llvm {

void Selector::find_phis() {
  std::vector<std::set<unsigned>> predecessors(function.blocks.size());
  for (unsigned block = 0; block < function.blocks.size(); ++block) {
    for (const unsigned next : function.blocks[block].successors()) predecessors[next].insert(block);
  }
  phi_sources_.resize(function.blocks.size());
  for (const unsigned block : dominators.order()) {
    for (const Value* phi : function.blocks[block].instructions) {
      if (!phi->is("phi")) continue;
      std::set<unsigned> sources;
      for (std::size_t i = 0; i < phi->blocks.size(); ++i) {
        if (sources.insert(phi->blocks[i]).second) phi_sources_[phi->blocks[i]].emplace_back(phi, phi->operands[i]);
      }
      if (block == 0 || sources != predecessors[block])
        throw InputError(file.module.source.at(phi->line), "a phi needs a value for just the blocks that lead to it");
    }
  }
}

const Operands& Selector::inputs_of(const Value& phi) {
  const auto [entry, is_new] = phi_inputs_.try_emplace(&phi);
  if (is_new) {
    for (const Part& part : phi.type->parts()) entry->second.push_back(out.new_register(part.scalar));
  }
  return entry->second;
}

void Selector::read_phi(const Value& phi) {
  Operands own;
  for (const Operand& input : inputs_of(phi))
    out.emit("mov" + bits_suffix(input.type), {own.emplace_back(out.new_register(input.type)), input});
  if (phi.type->is_pointer()) return define_pointer(phi, {pointers.of(phi), own.front()});
  define(phi, own);
}

std::map<unsigned, std::vector<std::string>> Selector::copies_by_target() {
  std::map<unsigned, std::vector<std::string>> copies;
  for (const auto& [phi, source] : phi_sources_[out.block]) {
    const Operands values =
        phi->type->is_pointer() ? Operands{address_in(pointers.of(*phi).space, pointer(*source))} : parts(*source);
    const Operands& inputs = inputs_of(*phi);
    file.budget.spend(inputs.size());
    for (std::size_t i = 0; i < inputs.size(); ++i)
      copies[phi->block].push_back(
          fmt::format("mov{} {}, {};", bits_suffix(inputs[i].type), inputs[i].text, values[i].text));
  }
  return copies;
}

}  // namespace halfwarp::llvm
