#include "emulator/cuda/runtime/host_blocks.hpp"

#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

namespace halfwarp::cuda {
namespace {

using BlockSet = std::array<std::atomic<void*>, 8>;

// A prime, so that large blocks, which all start alike within their pages, spread over the sets.
constexpr std::size_t kBlockSets = 16'381;
constinit std::array<BlockSet, kBlockSets> block_starts{};

// Any other model of thread-local storage may call malloc.
[[gnu::tls_model("initial-exec")]] constinit thread_local unsigned own_blocks_depth = 0;

BlockSet& block_set_of(void* block) {
  return block_starts[reinterpret_cast<std::uintptr_t>(block) / alignof(std::max_align_t) % kBlockSets];
}

void replace_one_start(BlockSet& set, void* before, void* after) {
  for (std::atomic<void*>& start : set) {
    void* seen = start;
    if (seen == before && start.compare_exchange_strong(seen, after)) return;
  }
}

}  // namespace

OwnBlocks::OwnBlocks() { ++own_blocks_depth; }

OwnBlocks::~OwnBlocks() { --own_blocks_depth; }

bool OwnBlocks::are_being_made() { return own_blocks_depth != 0; }

void remember_host_block(void* block) {
  if (block != nullptr && !OwnBlocks::are_being_made()) replace_one_start(block_set_of(block), nullptr, block);
}

void forget_host_block(void* block) {
  if (block != nullptr) replace_one_start(block_set_of(block), block, nullptr);
}

std::optional<std::string> heap_overrun(void* address, std::uint64_t bytes, std::string_view role) {
  const auto is_here = [&](const void* start) { return start == address; };
  if (address == nullptr || std::ranges::none_of(block_set_of(address), is_here)) return std::nullopt;
  const std::size_t room = malloc_usable_size(address);
  if (bytes <= room) return std::nullopt;
  return fmt::format("{} bytes overrun {}, which is at most {} from the host's malloc or new", bytes, role, room);
}

}  // namespace halfwarp::cuda
