// Variables in local memory. The optimiser leaves one there if it is copied whole, as an array of float4 is. If all its
// accesses turn out to be to fixed words, those become registers.
//
//   st.local.u32 [depot+4], a;  ld.local.u32 b, [depot+4]      ->      mov.b32 w, a;  mov.b32 b, w
#include <fmt/core.h>

#include "isa/llvm/writing/writer.hpp"

namespace halfwarp::llvm {

Operand Writer::add_local(std::uint64_t bytes, std::uint64_t alignment) {
  constexpr std::uint64_t kMostBytes = 1 << 24;
  constexpr std::uint64_t kMostAlignment = 1 << 20;
  if (bytes > kMostBytes || alignment > kMostAlignment) throw InputError("this is far too large for local memory");
  const std::string name = fmt::format("__local_depot{}", locals_.size());
  locals_[name] = {bytes, alignment};
  return {kLong, name};
}

void Writer::keep_in_memory(const std::string& symbol) {
  if (const auto local = locals_.find(symbol); local != locals_.end()) local->second.needs_memory = true;
}

void Writer::note_local_access(const Access& access, bool is_barrier) {
  const auto local = locals_.find(access.address.base.text);
  if (local == locals_.end()) return;
  const std::uint64_t offset = access.address.offset;
  const std::uint64_t bytes = access.values.front().type.bytes();
  const bool is_inside = offset < local->second.bytes && bytes <= local->second.bytes - offset;
  local->second.needs_memory |= is_barrier || !is_inside || offset % 4 != 0 || bytes % 4 != 0;
}

void Writer::replace_by_move(Line& line, Local& local) {
  const Access& access = *line.access;
  const auto word_at = [&](std::uint64_t offset) {
    const auto [entry, is_new] = local.words.try_emplace(access.address.offset + offset);
    if (is_new) entry->second = new_register(kWord).text;
    return entry->second;
  };
  const Operand& value = access.values.front();
  const std::string low = word_at(0);
  const std::string home = value.type.bits == 64 ? fmt::format("{{{}, {}}}", low, word_at(4)) : low;
  line.text = fmt::format("mov{} {}, {};", bits_suffix(value.type), access.is_store ? home : value.text,
                          access.is_store ? value.text : home);
  line.access.reset();
}

void Writer::move_locals_to_registers() {
  for (std::vector<Line>& lines : lines_) {
    for (Line& line : lines) {
      const auto local = line.access ? locals_.find(line.access->address.base.text) : locals_.end();
      if (local != locals_.end() && !local->second.needs_memory) replace_by_move(line, local->second);
    }
  }
  std::erase_if(locals_, [](const auto& local) { return !local.second.needs_memory; });
}

}  // namespace halfwarp::llvm
