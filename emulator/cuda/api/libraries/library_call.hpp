// How a call of cuBLAS or cuRAND is served. It fails as the runtime's calls do, with a CallError, whose code is then
// turned into the library's own status.
#pragma once

#include <string_view>

#include "emulator/cuda/api/host_process.hpp"
#include "emulator/cuda/api/libraries/library_time.hpp"

namespace halfwarp::cuda {

/// It owns all that it uses, since a graph may keep it.
using LibraryWork = std::function<LibraryCost(Runtime&)>;

/// As `serve`, but cudaGetLastError hears nothing of it.
cudaError_t serve_library(const std::function<void(Runtime&)>& work, const char* call);

/// Puts the work in the stream, and books its estimated time.
cudaError_t enqueue_library(cudaStream_t stream, const LibraryWork& work, const char* call);

template <class Handle, class Object>
struct LibraryObjects : Handles<Handle, Object> {
  explicit LibraryObjects(const char* kind) noexcept : Handles<Handle, Object>(kind, cudaErrorInitializationError) {}
};

}  // namespace halfwarp::cuda
