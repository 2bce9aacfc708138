// The device's side of dynamic parallelism, as PTX that is linked to a program's own. It only writes a record of each
// launch to a queue in global memory, and the host's side reads that when the grid has ended.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "emulator/gpu/machine/gpu.hpp"

namespace halfwarp::cuda {

constexpr std::string_view kQueueSymbol = "__halfwarp_launch_queue";
constexpr std::string_view kQueueName = "the queue of launches";  // of its buffer

/// The queue starts with this, and the records follow.
struct alignas(64) QueueHead {
  std::uint64_t used;  // by the records. It grows past the room if they do not fit
  std::uint64_t room;
  alignas(64) std::array<std::uint32_t, 1 << 14> errors;  // a bit for each thread, set if a launch of its has failed
};

/// Its arguments follow it, laid out as the members of a structure are.
struct alignas(64) QueueRecord {
  enum Kind : std::uint32_t { unused, launch, failed_launch, event_record, event_wait };

  std::uint64_t subject;  // the address of the kernel's name, or the event
  std::uint64_t stream;
  std::array<std::uint32_t, 3> grid;
  std::uint32_t shared_bytes;
  std::array<std::uint32_t, 3> block;
  Kind kind;
  std::uint64_t thread;  // in the whole grid
  std::uint64_t argument_bytes;
};

/// Nothing if the program's PTX calls none of it.
std::string device_runtime_for(const std::string& ptx, const Gpu& gpu);

}  // namespace halfwarp::cuda
