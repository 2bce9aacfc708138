// Where the live blocks from malloc start, so that a copy that overruns one is seen. Any thread may call these, and
// malloc itself does, so they do not lock, and only a complaint allocates.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace halfwarp::cuda {

/// The table has a fixed size, and leaves out a block that it has no place for.
void remember_host_block(void* block);

/// Call it before the block is freed, since another thread may then be given the same address.
void forget_host_block(void* block);

/// While one lives, its thread's new blocks are left out. The emulator's own are many, and no copy is aimed at them.
class OwnBlocks {
 public:
  OwnBlocks();
  OwnBlocks(const OwnBlocks&) = delete;
  OwnBlocks& operator=(const OwnBlocks&) = delete;
  ~OwnBlocks();

  static bool are_being_made();
};

/// The complaint, if a block starts here and is too small for the bytes. It may be larger than was asked for.
std::optional<std::string> heap_overrun(void* address, std::uint64_t bytes, std::string_view role);

}  // namespace halfwarp::cuda
