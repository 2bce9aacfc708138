#include "emulator/cuda/runtime/streams/host_watch.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "emulator/observe/check/checker.hpp"

namespace halfwarp::cuda {
namespace {

/// Each costs every call two system calls, so only the latest are watched.
constexpr std::size_t kMostUses = 256;

std::uint64_t page_bytes() { return static_cast<std::uint64_t>(getpagesize()); }
std::uint64_t page_start(std::uint64_t address) { return address - address % page_bytes(); }

bool protect(ByteRange pages, int rights) {
  return pages.first < pages.end && mprotect(pointer_to(pages.first), pages.end - pages.first, rights) == 0;
}

}  // namespace

void HostWatch::add(const Ticket& operation, ByteRange bytes, bool writes, const CallSite* site) {
  if (checker_ == nullptr || operation->is_known_to_host) return;
  const Buffer& buffer = given(memory_.buffer_near(bytes.first));
  ByteRange pages = {page_start(bytes.first), round_up(bytes.end, page_bytes())};
  // The first and the last page of registered memory may hold anything else of the host's.
  if (allocations_.kind_of(buffer) == MemoryKind::registered) {
    pages = {std::max(pages.first, round_up(buffer.address, page_bytes())),
             std::min(pages.end, page_start(buffer.address + buffer.data.bytes().size()))};
  }
  // A program may fill the next chunk of a buffer with a system call, which would fail on a protected page.
  const Work work = operation->work.value_or(Work{});
  if (work.kind < WorkKind::kernel) {
    if (bytes.first != buffer.address) pages.first = round_up(bytes.first, page_bytes());
    if (bytes.end != buffer.address + buffer.data.bytes().size()) pages.end = page_start(bytes.end);
  }
  std::erase_if(uses_, [&](const Use& use) {
    return use.bytes == bytes && use.writes == writes && use.operation->stream == operation->stream;
  });
  if (uses_.size() == kMostUses) uses_.pop_front();
  uses_.push_back(
      {operation, name_in_prose(work), site != nullptr ? *site : CallSite::here(), &buffer, bytes, pages, writes});
}

void HostWatch::add_expected(const Ticket& operation) {
  for (const auto& [bytes, writes] : std::exchange(expected_, {})) add(operation, bytes, writes);
}

void HostWatch::open() {
  expected_.clear();
  if (!std::exchange(is_closed_, false)) return;
  for (const Use& use : uses_) protect(use.pages, PROT_READ | PROT_WRITE);
}

void HostWatch::forget() {
  open();
  uses_.clear();
}

void HostWatch::close() {
  std::erase_if(uses_, [](const Use& use) { return use.operation->is_known_to_host || use.buffer->is_released; });
  readable_pages_.clear();
  is_closed_ = !uses_.empty();
  for (const bool writes : {false, true}) {
    for (const Use& use : uses_) {
      if (use.writes == writes) protect(use.pages, writes ? PROT_NONE : PROT_READ);
    }
  }
}

bool HostWatch::absorbs(std::uint64_t address) {
  const ByteRange page = {page_start(address), page_start(address) + page_bytes()};
  const auto find = [&](bool writes, ByteRange Use::*range) {
    return std::ranges::find_if(uses_,
                                [&](const Use& use) { return use.writes == writes && (use.*range).contains(address); });
  };
  const bool is_unreadable = find(true, &Use::pages) != uses_.end();
  if (!is_unreadable && find(false, &Use::pages) == uses_.end()) {
    // Another thread's call may have ended the watch since the signal was raised.
    const Buffer* buffer = checker_ != nullptr ? memory_.buffer_holding(address, 1) : nullptr;
    return buffer != nullptr && allocations_.kind_of(*buffer) != MemoryKind::device &&
           protect(page, PROT_READ | PROT_WRITE);
  }
  if (const auto writer = find(true, &Use::bytes); writer != uses_.end()) {
    report(*writer, address);
  } else if (is_unreadable && readable_pages_.insert(page.first).second) {
    return protect(page, PROT_READ);  // if the access is a write, it comes here again
  } else if (const auto reader = find(false, &Use::bytes); reader != uses_.end()) {
    report(*reader, address);
  }
  return protect(page, PROT_READ | PROT_WRITE);
}

void HostWatch::admit(ByteRange bytes, bool writes) {
  if (!is_closed_) return;
  const auto part_of = [&](ByteRange range) {
    return ByteRange{std::max(range.first, bytes.first), std::min(range.end, bytes.end)};
  };
  for (const Use& use : uses_) {
    if (!use.writes && !writes) continue;
    if (const ByteRange both = part_of(use.bytes); both.first < both.end) report(use, both.first);
    if (const ByteRange both = part_of(use.pages); both.first < both.end)
      protect({page_start(both.first), round_up(both.end, page_bytes())}, PROT_READ | PROT_WRITE);
  }
}

ByteRange HostWatch::extent() const {
  ByteRange all;
  for (const Use& use : uses_)
    all = {std::min({all.first, use.bytes.first, use.pages.first}), std::max({all.end, use.bytes.end, use.pages.end})};
  return all;
}

void HostWatch::report(const Use& use, std::uint64_t address) {
  const std::string message = fmt::format(
      "the host {} byte {} of {} before it has waited for {}, which {} it; synchronise first, or a card may {}",
      use.writes ? "uses" : "writes", address - use.buffer->address, allocations_.describe(*use.buffer), use.name,
      use.writes ? "writes" : "reads", use.writes ? "not have written it yet" : "read the new value");
  checker_->add({DefectKind::early_host_access,
                 "",
                 message,
                 {{"starts " + use.name, use.site.locate(), {}, {}},
                  {use.writes ? "uses the memory" : "writes the memory", CallSite::here().locate(), {}, {}}},
                 1});
}

}  // namespace halfwarp::cuda
