// glibc puts two words before each block. The second is the distance to the next block, with flags in its low bits.
#include "emulator/cuda/runtime/host_heap.hpp"

#include <malloc.h>
#include <unistd.h>

#include <fstream>
#include <utility>

#include "emulator/cuda/runtime/allocations.hpp"

namespace halfwarp::cuda {
namespace {

constexpr std::uint64_t kWord = 8;
constexpr std::uint64_t kHeader = 2 * kWord;
constexpr std::uint64_t kFlags = 7;
constexpr std::uint64_t kHasOwnPages = 2;

[[gnu::no_sanitize_address]] std::uint64_t word_at(std::uint64_t address) {
  return *static_cast<const volatile std::uint64_t*>(pointer_to(address));
}

std::uint64_t find_heap_start() {
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    if (line.ends_with(" [heap]")) return std::stoull(line, nullptr, 16);
  }
  return UINT64_MAX;
}

std::uint64_t heap_start() {
  static const std::uint64_t start = find_heap_start();
  return start;
}

/// A program's data may look like a header, so only a walk from the first block can tell.
bool starts_block(std::uint64_t address) {
  const std::uint64_t start = heap_start();
  const std::uint64_t header = address - kHeader;
  if (header < start || address >= address_of(sbrk(0))) return false;
  std::uint64_t at = start;
  while (at < header) {
    const std::uint64_t size = word_at(at + kWord) & ~kFlags;
    if (size == 0 || size % kHeader != 0 || size > header - at) return false;
    at += size;
  }
  return true;
}

}  // namespace

std::optional<std::uint64_t> smaller_heap_block(std::uint64_t address, std::uint64_t bytes) {
  if (address % kHeader != 0 || !is_mapped(address - kHeader, kHeader)) return std::nullopt;
  const std::uint64_t word = word_at(address - kWord);
  const std::uint64_t size = word & ~kFlags;
  const bool has_own_pages = (word & kFlags) == kHasOwnPages;
  const std::uint64_t room = size - (has_own_pages ? kHeader : kWord);
  if (size < 2 * kHeader || bytes <= room) return std::nullopt;
  const auto page = static_cast<std::uint64_t>(getpagesize());
  const bool is_block = has_own_pages ? address % page == kHeader && size % page == 0 && word_at(address - kHeader) == 0
                                      : starts_block(address);
  return is_block ? std::optional(room) : std::nullopt;
}

void retire_used_heap() {
  constexpr std::uint64_t kLargestCached = 1040;  // up to here, each size of block has a free list of its own
  static void* retired = nullptr;                 // a chain, so that a leak checker can reach them
  const std::uint64_t start = heap_start();
  malloc_trim(0);
  const std::uint64_t end = address_of(sbrk(0));
  for (std::uint64_t size = kLargestCached; size >= 2 * kHeader; size -= kHeader) {
    while (void* block = malloc(size - kWord)) {
      *static_cast<void**>(block) = std::exchange(retired, block);
      if (address_of(block) < start || address_of(block) >= end) break;
    }
  }
}

}  // namespace halfwarp::cuda
