#include "emulator/gpu/memory/partition/warm_l2.hpp"

#include <algorithm>
#include <utility>

namespace halfwarp {
namespace {

constexpr std::uint32_t kLinesInPage = std::tuple_size_v<SectorPage>;

std::uint64_t lines_in(const SectorPage& page) {
  return kLinesInPage - static_cast<std::uint64_t>(std::ranges::count(page, 0));
}

}  // namespace

WarmL2::WarmL2(const Gpu& gpu)
    : format_(gpu.memory),
      most_lines_(static_cast<std::uint64_t>(gpu.l2.size / gpu.l2.copies) / format_.line_bytes()) {}

SectorPage WarmL2::sectors_in(std::uint32_t page) const {
  const auto found = pages_.find(page);
  return found != pages_.end() ? found->second.sectors : SectorPage{};
}

L2Use::Page& WarmL2::page_in(L2Use& use, std::uint32_t line) const {
  const auto [entry, is_new] = use.pages.try_emplace(line / kLinesInPage);
  if (is_new) entry->second.found = sectors_in(entry->first);
  return entry->second;
}

SectorMask WarmL2::take(L2Use& use, std::uint32_t line, SectorMask sectors) const {
  if (use.overflows) return 0;
  L2Use::Page& page = page_in(use, line);
  SectorMask& used = page.used[line % kLinesInPage];
  if (used == 0 && ++use.lines > most_lines_) use.overflows = true;
  const auto fresh = static_cast<SectorMask>(sectors & ~used);
  used |= sectors;
  return fresh & page.found[line % kLinesInPage];
}

void WarmL2::take_bytes(L2Use& use, std::uint64_t physical_address, std::uint64_t bytes) const {
  const unsigned line_bytes = format_.line_bytes();
  if (bytes / line_bytes > most_lines_) use.overflows = true;
  const SectorMask whole = format_.sectors_of(0, line_bytes);
  const std::uint64_t end = physical_address + bytes;
  for (std::uint64_t at = physical_address / line_bytes * line_bytes; at < end && !use.overflows;) {
    std::uint32_t line = format_.line_of(static_cast<std::uint32_t>(at));
    SectorPage& used = page_in(use, line).used;
    do {
      if (std::exchange(used[line % kLinesInPage], whole) == 0 && ++use.lines > most_lines_) use.overflows = true;
      at += line_bytes;
    } while (++line % kLinesInPage != 0 && at < end);
  }
}

bool WarmL2::would_repeat(const L2Use& use) const {
  return std::ranges::all_of(use.pages, [&](const auto& entry) {
    const auto& [used, found] = entry.second;
    const SectorPage now = sectors_in(entry.first);
    unsigned changed = 0;
    for (std::size_t line = 0; line < kLinesInPage; ++line) changed |= used[line] & (found[line] ^ now[line]);
    return changed == 0;
  });
}

L2Use WarmL2::repeated(L2Use use) const {
  for (auto& [number, page] : use.pages) page.found = sectors_in(number);
  return use;
}

std::uint64_t WarmL2::lines_within(std::uint64_t physical_address, std::uint64_t bytes) const {
  const std::uint32_t first = format_.line_of(static_cast<std::uint32_t>(physical_address)) / kLinesInPage;
  std::uint64_t lines = 0;
  for (const auto& [number, page] : pages_) {
    if (number >= first && std::uint64_t{number - first} * kLinesInPage * format_.line_bytes() < bytes)
      lines += lines_in(page.sectors);
  }
  return lines;
}

void WarmL2::add(const L2Use& use) {
  if (use.overflows) return clear();
  if (use.pages.empty()) return;
  Owner& owner = owners_[++uses_];
  owner.pages.reserve(use.pages.size());
  for (const auto& [number, taken] : use.pages) {
    Page& page = pages_[number];
    const std::uint64_t before = lines_in(page.sectors);
    if (const auto former = owners_.find(page.owner); former != owners_.end()) {
      former->second.lines -= before;
      if (former->second.lines == 0) owners_.erase(former);
    }
    for (std::size_t line = 0; line < kLinesInPage; ++line) page.sectors[line] |= taken.used[line];
    page.owner = uses_;
    owner.pages.push_back(number);
    owner.lines += lines_in(page.sectors);
    lines_ += lines_in(page.sectors) - before;
  }
  while (lines_ > most_lines_ && owners_.size() > 1) forget_oldest();
  if (lines_ <= most_lines_) return;
  // It fits only without the other lines of its pages.
  clear();
  add(use);
}

void WarmL2::forget_oldest() {
  const auto& [number, owner] = *owners_.begin();
  for (const std::uint32_t page : owner.pages) {
    if (const auto found = pages_.find(page); found != pages_.end() && found->second.owner == number)
      pages_.erase(found);
  }
  lines_ -= owner.lines;
  owners_.erase(owners_.begin());
}

void WarmL2::clear() {
  pages_.clear();
  owners_.clear();
  lines_ = 0;
}

}  // namespace halfwarp
