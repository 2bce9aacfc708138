// The work that both a call on a stream and a node of a graph can do.
#pragma once

#include "emulator/cuda/runtime/runtime.hpp"

namespace halfwarp::cuda {

inline Task copy_task(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return [=](Runtime& runtime) { runtime.copier().copy(to, from, bytes, kind); };
}

Task volume_copy_task(const cudaMemcpy3DParms& copy);

inline Task host_task(const std::function<void()>& function) {
  return [=](Runtime& runtime) { runtime.streams().host_functions().add(function); };
}

inline Task graph_task(const ReadyGraph& graph) {
  return [=](Runtime& runtime) { graph.launch(runtime); };
}

inline Task record_task(cudaEvent_t event) {
  return [=](Runtime& runtime) {
    Streams& streams = runtime.streams();
    streams.record(streams.event(event), streams.current());
  };
}

inline Task wait_task(cudaEvent_t event) {
  return [=](Runtime& runtime) {
    Streams& streams = runtime.streams();
    streams.mark(streams.current(), {streams.event(event).mark});
  };
}

}  // namespace halfwarp::cuda
