// How large the host's own allocations are, for a copy that would overrun one.
#pragma once

#include <cstdint>
#include <optional>

namespace halfwarp::cuda {

/// The room in the block that `malloc` or `new` returned at this address, if that is less than `bytes`. It may be up
/// to a page more than was asked for. Nothing for any other address, or if the heap is not laid out as glibc's is.
std::optional<std::uint64_t> smaller_heap_block(std::uint64_t address, std::uint64_t bytes);

}  // namespace halfwarp::cuda
