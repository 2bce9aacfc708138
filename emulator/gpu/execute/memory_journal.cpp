#include "emulator/gpu/execute/memory_journal.hpp"

#include <algorithm>
#include <cstring>

#include "isa/program.hpp"

namespace halfwarp {

BufferJournal::BufferJournal(Buffer& buffer, std::atomic<std::int64_t>& room)
    : buffer_(buffer),
      bytes_(buffer.data.bytes()),
      skew_(buffer.address % kPageBytes),
      is_kept_(Type::u8, {divide_up(skew_ + bytes_.size(), kPageBytes)}),
      room_(room) {}

void BufferJournal::keep(const std::byte* data, const LaneOffsets& offsets, LaneMask lanes) {
  if (room_.load(std::memory_order_relaxed) < 0) return;
  std::size_t last = SIZE_MAX;
  for (const unsigned lane : Members(lanes)) {
    if (const std::size_t page = page_of(data + offsets[lane]); page != last) keep_page(last = page);
  }
}

void BufferJournal::keep(std::span<const std::byte> bytes) {
  if (bytes.empty() || room_.load(std::memory_order_relaxed) < 0) return;
  for (std::size_t page = page_of(&bytes.front()); page <= page_of(&bytes.back()); ++page) keep_page(page);
}

void BufferJournal::keep_page(std::size_t page) {
  auto* const is_kept = reinterpret_cast<std::uint8_t*>(&is_kept_.bytes()[page]);
  if (__atomic_load_n(is_kept, __ATOMIC_ACQUIRE) != 0) return;
  const std::scoped_lock lock(mutex_);
  if (*is_kept != 0) return;
  const std::size_t start = std::max(page * kPageBytes, skew_) - skew_;
  const std::size_t end = std::min((page + 1) * kPageBytes - skew_, bytes_.size());
  const std::int64_t room_left = room_ -= static_cast<std::int64_t>(end - start);
  if (room_left >= 0) {
    Page& kept = pages_.emplace_back(Page{bytes_.subspan(start, end - start), {}});
    static constexpr std::array<std::byte, kPageBytes> kZeros{};
    if (std::memcmp(kept.place.data(), kZeros.data(), kept.place.size()) != 0)
      kept.before.assign(kept.place.begin(), kept.place.end());
  }
  __atomic_store_n(is_kept, 1, __ATOMIC_RELEASE);
}

void BufferJournal::undo() const {
  for (const Page& page : pages_) {
    if (page.before.empty()) std::ranges::fill(page.place, std::byte{0});
    std::ranges::copy(page.before, page.place.begin());
  }
}

BufferJournal& MemoryJournal::note_use(Buffer& buffer, bool reads) {
  std::atomic<BufferJournal*>& recent =
      recent_[reinterpret_cast<std::uintptr_t>(&buffer) / sizeof(Buffer) % recent_.size()];
  BufferJournal* journal = recent;
  if (journal == nullptr || &journal->buffer() != &buffer) {
    const std::scoped_lock lock(mutex_);
    recent = journal = &buffers_.try_emplace(&buffer, buffer, room_).first->second;
  }
  if (reads && !journal->is_read) journal->is_read = true;
  return *journal;
}

void MemoryJournal::undo() const {
  for (const auto& [buffer, journal] : buffers_) journal.undo();
}

}  // namespace halfwarp
