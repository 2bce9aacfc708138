// The calls for graphs and stream capture.
#include <algorithm>

#include "emulator/cuda/api/host_process.hpp"
#include "emulator/cuda/api/tasks.hpp"

using namespace halfwarp;
using namespace halfwarp::cuda;

namespace {

/// With no array, it gives only their count.
void list_nodes(const Graph& graph, cudaGraphNode_t* nodes, size_t* count,
                const std::function<bool(cudaGraphNode_t, const GraphNode&)>& is_wanted) {
  const size_t room = nodes != nullptr ? given(count) : SIZE_MAX;
  size_t found = 0;
  if (nodes != nullptr) std::fill_n(nodes, room, nullptr);
  for (const auto& [handle, node] : graph) {
    if (found == room || !is_wanted(handle, node)) continue;
    if (nodes != nullptr) nodes[found] = handle;
    ++found;
  }
  given(count) = found;
}

bool follows_directly(const GraphNode& node, cudaGraphNode_t earlier) {
  return std::ranges::find(node.after, earlier) != node.after.end();
}

}  // namespace

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  return serve([&](Runtime& runtime) { runtime.stream_capture().begin(runtime.streams().stream(stream), mode); });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
  return serve([&](Runtime& runtime) {
    given(graph) = nullptr;
    *graph = runtime.stream_capture().end(runtime.streams().stream(stream));
  });
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus* status, unsigned long long* id) {
  return serve([&](Runtime& runtime) {
    const Stream& own = runtime.streams().stream(stream);
    given(status) = runtime.stream_capture().status(own);
    if (id != nullptr) *id = address_of(runtime.stream_capture().graph_of(own));
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  return cudaStreamGetCaptureInfo(stream, status);
}

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned flags) {
  return serve([&](Runtime& runtime) {
    require_flags(flags, 0);
    given(graph) = runtime.graphs().add({});
  });
}

cudaError_t cudaGraphClone(cudaGraph_t* clone, cudaGraph_t graph) {
  return serve([&](Runtime& runtime) { given(clone) = runtime.graphs().clone(graph); });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  return serve([&](Runtime& runtime) { runtime.graphs().destroy(graph); });
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                                     size_t count) {
  return serve([&](Runtime& runtime) {
    Graph& nodes = runtime.graphs().graph(graph);
    for (size_t i = 0; i < count; ++i) {
      require_valid(from != nullptr && to != nullptr && nodes.contains(from[i]) && nodes.contains(to[i]),
                    "a node is not in the graph");
      nodes.at(to[i]).after.push_back(from[i]);
    }
  });
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                                        size_t count) {
  return serve([&](Runtime& runtime) {
    Graph& nodes = runtime.graphs().graph(graph);
    for (size_t i = 0; i < count; ++i) {
      require_valid(
          from != nullptr && to != nullptr && nodes.contains(to[i]) && std::erase(nodes.at(to[i]).after, from[i]) != 0,
          "the graph has no such dependency");
    }
  });
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t node) {
  return serve([&](Runtime& runtime) { runtime.graphs().destroy(node); });
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  const auto is_any = [](cudaGraphNode_t, const GraphNode&) { return true; };
  return serve([&](Runtime& runtime) { list_nodes(runtime.graphs().graph(graph), nodes, count, is_any); });
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  const auto is_root = [](cudaGraphNode_t, const GraphNode& node) { return node.after.empty(); };
  return serve([&](Runtime& runtime) { list_nodes(runtime.graphs().graph(graph), nodes, count, is_root); });
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t* nodes, size_t* count) {
  return serve([&](Runtime& runtime) {
    const GraphNode& own = runtime.graphs().node(node);
    list_nodes(runtime.graphs().graph_with(node), nodes, count,
               [&](cudaGraphNode_t other, const GraphNode&) { return follows_directly(own, other); });
  });
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t* nodes, size_t* count) {
  const auto follows = [&](cudaGraphNode_t, const GraphNode& other) { return follows_directly(other, node); };
  return serve([&](Runtime& runtime) { list_nodes(runtime.graphs().graph_with(node), nodes, count, follows); });
}

cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to, size_t* count) {
  return serve([&](Runtime& runtime) {
    require_valid((from == nullptr) == (to == nullptr), "it needs both arrays, or neither");
    const size_t room = from != nullptr ? given(count) : SIZE_MAX;
    size_t found = 0;
    for (const auto& [handle, node] : runtime.graphs().graph(graph)) {
      for (size_t i = 0; i < node.after.size() && found < room; ++i, ++found) {
        if (from != nullptr && to != nullptr) std::tie(from[found], to[found]) = std::tie(node.after[i], handle);
      }
    }
    given(count) = found;
  });
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType* type) {
  return serve([&](Runtime& runtime) { given(type) = runtime.graphs().node(node).type; });
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* ready, cudaGraph_t graph, cudaGraphNode_t* /*faulty*/, char* log,
                                 size_t log_bytes) {
  if (log != nullptr && log_bytes != 0) *log = '\0';
  return serve([&](Runtime& runtime) { given(ready) = runtime.graphs().instantiate(graph); });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* ready, cudaGraph_t graph, unsigned long long flags) {
  return serve([&](Runtime& runtime) {
    require_valid(flags <= cudaGraphInstantiateFlagAutoFreeOnLaunch, "the call does not take these flags");
    given(ready) = runtime.graphs().instantiate(graph);
  });
}

cudaError_t cudaGraphUpload(cudaGraphExec_t ready, cudaStream_t stream) {
  return serve([&](Runtime& runtime) {
    runtime.graphs().ready(ready);
    runtime.streams().stream(stream);
  });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t ready, cudaStream_t stream) {
  return serve_long([&](Runtime& runtime) {
    const ReadyGraph& graph = runtime.graphs().ready(ready);
    Stream& own = runtime.streams().stream(stream);
    if (runtime.stream_capture().takes(own))
      return runtime.stream_capture().keep(own, {cudaGraphNodeTypeGraph, graph_task(graph)});
    runtime.streams().spend(call_seconds(runtime.gpu(), WorkKind::on_device));  // as measured on an H100
    runtime.streams().put(own, [&] { graph.launch(runtime); });
  });
}

// A refused update is no mistake: programs try one, and else instantiate the graph anew.
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t ready, cudaGraph_t graph, cudaGraphNode_t* faulty,
                                cudaGraphExecUpdateResult* result) {
  if (faulty != nullptr) *faulty = nullptr;
  const cudaError_t code = serve(
      [&](Runtime& runtime) { given(result) = runtime.graphs().ready(ready).update(runtime.graphs().graph(graph)); });
  if (code != cudaSuccess || *result == cudaGraphExecUpdateSuccess) return code;
  return last_error() = cudaErrorGraphExecUpdateFailure;
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t ready) {
  return serve([&](Runtime& runtime) { runtime.graphs().destroy(ready); });
}
