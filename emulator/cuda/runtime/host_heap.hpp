// The heap that the runtime shares with the program.
#pragma once

#include <cstdint>
#include <optional>

namespace halfwarp::cuda {

/// The room in the block that `malloc` or `new` returned at this address, if that is less than `bytes`. It may be up
/// to a page more than was asked for. Nothing for any other address, or if the heap is not laid out as glibc's is.
std::optional<std::uint64_t> smaller_heap_block(std::uint64_t address, std::uint64_t bytes);

/// Takes the heap's free blocks out of use, so that `malloc` next gives fresh pages. Programs that never clear their
/// first arrays work on a card, and must not find what the runtime's start has left there.
void retire_used_heap();

}  // namespace halfwarp::cuda
