#include "emulator/observe/check/global_check.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace halfwarp {

void GlobalCheck::start_launch() {
  first_block_ = block_ + 1;
  releasing_blocks_.clear();
  empty_buffers_.clear();
  for (const Buffer& buffer : context_.memory.buffers()) {
    if (buffer.data.is_empty) empty_buffers_.emplace_back(buffer.physical_address, buffer.data.bytes().size());
  }
}

void GlobalCheck::start_block() {
  ++block_;
  has_acquired_ = false;
}

GlobalCheck::Word& GlobalCheck::word_at(std::uint32_t address) {
  const std::uint32_t page = address / 4 / kPageWords;
  if (last_page_.second == nullptr || last_page_.first != page) last_page_ = {page, &pages_[page]};
  return (*last_page_.second)[address / 4 % kPageWords];
}

void GlobalCheck::set_written(std::uint64_t start, std::uint64_t bytes, bool is_written) {
  constexpr std::uint64_t kPageBytes = 4ULL * kPageWords;
  for (std::uint64_t at = start; at < start + bytes; ++at) {
    const auto address = static_cast<std::uint32_t>(at);
    if (is_written) {
      word_at(address).written_bytes |= static_cast<std::uint8_t>(1U << (address % 4));
    } else if (pages_.contains(address / kPageBytes)) {
      word_at(address) = {};
      at |= 3U;
    } else {
      at |= kPageBytes - 1;
    }
  }
}

bool GlobalCheck::starts_empty(std::uint32_t address) const {
  return std::ranges::any_of(empty_buffers_,
                             [&](const auto& buffer) { return address - buffer.first < buffer.second; });
}

void GlobalCheck::on_issue(const IssueEvent& event) {
  const Instruction& instruction = context_.instruction(event.pc);
  const bool is_global = event.access != nullptr && event.access->space == Space::global;
  if ((instruction.opcode == Opcode::fence && event.lanes != 0) || (is_global && instruction.is_swap()))
    releasing_blocks_.insert(block_);
  if (!is_global) return;
  const WarpAccess& access = *event.access;
  has_acquired_ = has_acquired_ || instruction.opcode == Opcode::atom;
  const bool is_store = instruction.opcode == Opcode::st;
  if (!is_store && empty_buffers_.empty()) return;

  for (const unsigned lane : Members(access.lanes)) {
    const std::uint32_t address = access.address[lane];
    if (!is_store && !starts_empty(address)) continue;
    const auto bytes = static_cast<std::uint8_t>(low_bits(std::min(access.width, 4U)) << (address % 4));
    bool is_written = false;  // any of it: the rest may be a structure's padding
    for (unsigned at = 0; at < access.width; at += 4) {
      Word& word = word_at(address + at);
      is_written = is_written || (word.written_bytes & bytes) != 0;
      if (is_store) store(event, lane, word, bytes);
      if (is_store || access.is_atomic) word.written_bytes |= bytes;
    }
    if (is_store || is_written || instruction.is_exchange()) continue;
    context_.log.add(DefectKind::uninitialised_global, context_.sighting(event, lane), {}, 1, [&] {
      return DefectLog::Words{
          context_.name_at(Space::global, address, access.width) + " is read before anything writes it", "reads it"};
    });
  }
}

void GlobalCheck::store(const IssueEvent& event, unsigned lane, Word& word, std::uint8_t bytes) {
  const Sighting now = context_.sighting(event, lane);
  const bool is_another = word.block != block_ && word.block >= first_block_;
  if (is_another && (word.its_bytes & bytes) != 0 && !(has_acquired_ && releasing_blocks_.contains(word.block))) {
    context_.log.add(DefectKind::global_race, {word.pc, word.block - first_block_, word.thread}, now, 1, [&] {
      return DefectLog::Words{
          fmt::format("race on {}: two blocks write it, and blocks run in any order",
                      context_.name_at(Space::global, event.access->address[lane], event.access->width)),
          "writes it", "writes it"};
    });
  }
  word.its_bytes = word.block == block_ ? word.its_bytes | bytes : bytes;
  word.block = block_;
  word.pc = now.pc;
  word.thread = static_cast<std::uint16_t>(now.thread);
}

}  // namespace halfwarp
