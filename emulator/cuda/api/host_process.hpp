// The one runtime of a program's process: it starts before `main` with the flags in HALFWARP_FLAGS, serves
// the calls of all threads in turn, and reports when the program exits or crashes.
#pragma once

#include <functional>

#include "emulator/cuda/runtime/runtime.hpp"

namespace halfwarp::cuda {

/// After a fault, work returns the fault's code, and the others are still served. A host function may ask only
/// questions.
enum class Kind { work, question, recovery };

/// Turns an Error into a message and a code, and keeps that as the thread's last.
cudaError_t serve(const std::function<void(Runtime&)>& work, Kind kind = Kind::work,
                  const char* call = __builtin_FUNCTION());

/// Puts work in a stream. It may be kept for a graph, so it must own all that it uses.
inline cudaError_t enqueue(cudaStream_t stream, cudaGraphNodeType type, const Task& task,
                           const char* call = __builtin_FUNCTION()) {
  return serve([&](Runtime& runtime) { runtime.enqueue(stream, type, task); }, Kind::work, call);
}

/// The system is about to read or write these bytes for the host. Any thread may call it at any time.
void note_host_use(const void* data, std::size_t bytes, bool writes);

cudaError_t& last_error();

/// What the first file was compiled for. It helps to choose the GPU, so it is set before the first call is served.
unsigned& compiled_capability();

/// As `serve`, with a progress line on the terminal if it takes long.
cudaError_t serve_long(const std::function<void(Runtime&)>& work, const char* call = __builtin_FUNCTION());
cudaError_t serve_launch(const void* kernel, const LaunchShape& shape, void* const* arguments);

}  // namespace halfwarp::cuda
