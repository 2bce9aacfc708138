#include "emulator/observe/check/unwritten_check.hpp"

#include <algorithm>

#include "emulator/observe/check/library_code.hpp"

namespace halfwarp {
namespace {

template <class Bits>
bool test_and_mark(Bits& written, std::uint64_t first, const AccessOperands& access) {
  bool was_written = false;
  for (std::uint64_t at = first; at < first + access.width; ++at) {
    was_written = was_written || written[at];
    if (access.writes) written[at] = true;
  }
  return was_written;
}

}  // namespace

bool UnwrittenCheck::touch_shared(std::uint64_t address) { return test_and_mark(shared_, address, context_.operands); }

bool UnwrittenCheck::touch_global(std::uint64_t address) {
  const Buffer* buffer = context_.memory.buffer_near(address);
  if (buffer == nullptr || !buffer->data.is_empty) return true;
  const std::uint64_t offset = address - buffer->address;
  return test_and_mark(global_[buffer][offset / kPageBytes], offset % kPageBytes, context_.operands);
}

void UnwrittenCheck::on_issue(const IssueEvent& event) {
  const WarpAccess* access = event.access;
  if (access == nullptr || (access->space != Space::shared && access->space != Space::global)) return;
  const bool is_shared = access->space == Space::shared;
  const Instruction& instruction = context_.instruction(event.pc);
  // An exchange is also a way to give a word its first value.
  const bool reads = !instruction.is_store() && !instruction.is_exchange();
  for (const unsigned lane : Members(access->lanes)) {
    const std::uint64_t address = context_.address_of(*access, lane);
    const bool was_written = is_shared ? touch_shared(address) : touch_global(address);
    if (was_written || !reads || (is_shared && is_library_code(*context_.launch.kernel, event.pc))) continue;
    context_.log.add(is_shared ? DefectKind::uninitialised_shared : DefectKind::uninitialised_global,
                     context_.sighting(event, lane), {}, 1, [&] {
                       return DefectLog::Words{context_.name_at(access->space, address, access->width) +
                                                   " is read before anything writes it" +
                                                   (is_shared ? "; shared memory starts with garbage" : ""),
                                               context_.action_at(event.pc)};
                     });
  }
}

void UnwrittenCheck::note_write(const Buffer& buffer, std::uint64_t offset, std::uint64_t bytes) {
  for (std::uint64_t at = offset, end = offset + bytes; at < end;) {
    std::bitset<kPageBytes>& page = global_[&buffer][at / kPageBytes];
    const std::uint64_t stop = std::min(end, round_up(at + 1, kPageBytes));
    if (stop - at == kPageBytes) page.set();
    for (at = stop - at == kPageBytes ? stop : at; at < stop; ++at) page[at % kPageBytes] = true;
  }
}

UnwrittenCheck::Gaps UnwrittenCheck::gaps_in(const Buffer& buffer, std::uint64_t offset, std::uint64_t bytes) {
  Gaps gaps;
  for (std::uint64_t at = offset, end = offset + bytes; buffer.data.is_empty && at < end;) {
    const std::bitset<kPageBytes>& page = global_[&buffer][at / kPageBytes];
    const std::uint64_t stop = std::min(end, round_up(at + 1, kPageBytes));
    for (at = page.all() ? stop : at; at < stop; ++at) {
      if (!page[at % kPageBytes] && gaps.bytes++ == 0) gaps.first = at;
    }
  }
  return gaps;
}

}  // namespace halfwarp
