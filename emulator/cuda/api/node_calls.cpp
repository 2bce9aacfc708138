// The calls that add a graph's nodes, and that read or change what they do.
#include "emulator/cuda/api/host_process.hpp"
#include "emulator/cuda/api/tasks.hpp"

using namespace halfwarp;
using namespace halfwarp::cuda;

namespace {

/// It runs while the call is served, so it may throw.
using MakeNode = std::function<GraphNode(Runtime&)>;

GraphNode checked_node(Runtime& runtime, const MakeNode& make) {
  GraphNode node = make(runtime);
  runtime.rehearse(node.type, node.task);
  return node;
}

MakeNode plain_node(cudaGraphNodeType type, const Task& task) {
  return [=](Runtime&) { return GraphNode{type, task}; };
}

MakeNode kernel_node(const cudaKernelNodeParams* launch) {
  return [=](Runtime& runtime) {
    const auto& [kernel, grid, block, shared, arguments, extra] = given(launch);
    if (extra != nullptr) throw CallError(cudaErrorNotSupported, "arguments must be in kernelParams, and not in extra");
    return runtime.keep_launch(kernel, launch_shape(grid, block, shared), arguments);
  };
}

MakeNode copy_node(const cudaMemcpy3DParms* copy) {
  return [=](Runtime&) { return GraphNode{cudaGraphNodeTypeMemcpy, volume_copy_task(given(copy)), {}, *copy}; };
}

MakeNode copy_node(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = {pointer_to(address_of(from)), bytes, bytes, 1};
  copy.dstPtr = {to, bytes, bytes, 1};
  copy.extent = {bytes, 1, 1};
  copy.kind = kind;
  return [=](Runtime&) { return GraphNode{cudaGraphNodeTypeMemcpy, copy_task(to, from, bytes, kind), {}, copy}; };
}

MakeNode fill_node(const cudaMemsetParams* fill) {
  return [=](Runtime&) {
    const cudaMemsetParams own = given(fill);
    require_valid(own.elementSize == 1 || own.elementSize == 2 || own.elementSize == 4,
                  "an element has 1, 2 or 4 bytes");
    const Task task = [own](Runtime& runtime) {
      runtime.copier().fill({own.dst, own.pitch}, {own.value, own.elementSize}, own.width * own.elementSize,
                            own.height);
    };
    return GraphNode{cudaGraphNodeTypeMemset, task, {}, own};
  };
}

MakeNode host_node(const cudaHostNodeParams* call) {
  return [=](Runtime&) {
    const cudaHostNodeParams own = given(call);
    require_valid(own.fn != nullptr, "it needs a function");
    return GraphNode{cudaGraphNodeTypeHost, host_task([own] { own.fn(own.userData); }), {}, own};
  };
}

cudaError_t add_node(__HW_NEW_NODE, const MakeNode& make, const char* call = __builtin_FUNCTION()) {
  const auto work = [&](Runtime& runtime) {
    GraphNode made = checked_node(runtime, make);
    if (count != 0) made.after.assign(&given(after), after + count);
    given(node) = runtime.graphs().add_node(graph, std::move(made));
  };
  return serve(work, Kind::work, call);
}

cudaError_t change_node(cudaGraphNode_t node, const MakeNode& make, const char* call = __builtin_FUNCTION()) {
  const auto work = [&](Runtime& runtime) { runtime.graphs().node(node).take_work_of(checked_node(runtime, make)); };
  return serve(work, Kind::work, call);
}

cudaError_t change_node(cudaGraphExec_t ready, cudaGraphNode_t node, const MakeNode& make,
                        const char* call = __builtin_FUNCTION()) {
  const auto work = [&](Runtime& runtime) { runtime.graphs().ready(ready).change(node, checked_node(runtime, make)); };
  return serve(work, Kind::work, call);
}

template <class Parameters>
Parameters& parameters_of(GraphNode& node, cudaGraphNodeType type) {
  require_valid(node.type == type, "the node is of another kind");
  if (auto* parameters = std::get_if<Parameters>(&node.parameters)) return *parameters;
  throw CallError(cudaErrorNotSupported, "of the nodes that a capture makes, only kernels keep their parameters");
}

template <class Parameters>
cudaError_t read_node(cudaGraphNode_t node, cudaGraphNodeType type, Parameters* parameters,
                      const char* call = __builtin_FUNCTION()) {
  const auto work = [&](Runtime& runtime) {
    given(parameters) = parameters_of<Parameters>(runtime.graphs().node(node), type);
  };
  return serve(work, Kind::work, call);
}

}  // namespace

cudaError_t cudaGraphAddEmptyNode(__HW_NEW_NODE) {
  return add_node(node, graph, after, count, plain_node(cudaGraphNodeTypeEmpty, nullptr));
}
cudaError_t cudaGraphAddEventRecordNode(__HW_NEW_NODE, cudaEvent_t event) {
  return add_node(node, graph, after, count, plain_node(cudaGraphNodeTypeEventRecord, record_task(event)));
}
cudaError_t cudaGraphAddEventWaitNode(__HW_NEW_NODE, cudaEvent_t event) {
  return add_node(node, graph, after, count, plain_node(cudaGraphNodeTypeWaitEvent, wait_task(event)));
}
cudaError_t cudaGraphAddChildGraphNode(__HW_NEW_NODE, cudaGraph_t child) {
  return add_node(node, graph, after, count, [&](Runtime& runtime) {
    return GraphNode{cudaGraphNodeTypeGraph, graph_task(ReadyGraph(runtime.graphs().graph(child)))};
  });
}

cudaError_t cudaGraphAddKernelNode(__HW_NEW_NODE, const cudaKernelNodeParams* launch) {
  return add_node(node, graph, after, count, kernel_node(launch));
}
cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, cudaKernelNodeParams* launch) {
  return serve([&](Runtime& runtime) {
    given(launch) = parameters_of<KeptLaunch>(runtime.graphs().node(node), cudaGraphNodeTypeKernel).parameters();
  });
}
cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const cudaKernelNodeParams* launch) {
  return change_node(node, kernel_node(launch));
}
cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t ready, cudaGraphNode_t node,
                                             const cudaKernelNodeParams* launch) {
  return change_node(ready, node, kernel_node(launch));
}

cudaError_t cudaGraphAddMemcpyNode(__HW_NEW_NODE, const cudaMemcpy3DParms* copy) {
  return add_node(node, graph, after, count, copy_node(copy));
}
cudaError_t cudaGraphAddMemcpyNode1D(__HW_NEW_NODE, void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return add_node(node, graph, after, count, copy_node(to, from, bytes, kind));
}
cudaError_t cudaGraphMemcpyNodeGetParams(cudaGraphNode_t node, cudaMemcpy3DParms* copy) {
  return read_node(node, cudaGraphNodeTypeMemcpy, copy);
}
cudaError_t cudaGraphMemcpyNodeSetParams(cudaGraphNode_t node, const cudaMemcpy3DParms* copy) {
  return change_node(node, copy_node(copy));
}
cudaError_t cudaGraphMemcpyNodeSetParams1D(cudaGraphNode_t node, void* to, const void* from, size_t bytes,
                                           cudaMemcpyKind kind) {
  return change_node(node, copy_node(to, from, bytes, kind));
}
cudaError_t cudaGraphExecMemcpyNodeSetParams(cudaGraphExec_t ready, cudaGraphNode_t node,
                                             const cudaMemcpy3DParms* copy) {
  return change_node(ready, node, copy_node(copy));
}
cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t ready, cudaGraphNode_t node, void* to, const void* from,
                                               size_t bytes, cudaMemcpyKind kind) {
  return change_node(ready, node, copy_node(to, from, bytes, kind));
}

cudaError_t cudaGraphAddMemsetNode(__HW_NEW_NODE, const cudaMemsetParams* fill) {
  return add_node(node, graph, after, count, fill_node(fill));
}
cudaError_t cudaGraphMemsetNodeGetParams(cudaGraphNode_t node, cudaMemsetParams* fill) {
  return read_node(node, cudaGraphNodeTypeMemset, fill);
}
cudaError_t cudaGraphMemsetNodeSetParams(cudaGraphNode_t node, const cudaMemsetParams* fill) {
  return change_node(node, fill_node(fill));
}
cudaError_t cudaGraphExecMemsetNodeSetParams(cudaGraphExec_t ready, cudaGraphNode_t node,
                                             const cudaMemsetParams* fill) {
  return change_node(ready, node, fill_node(fill));
}

cudaError_t cudaGraphAddHostNode(__HW_NEW_NODE, const cudaHostNodeParams* call) {
  return add_node(node, graph, after, count, host_node(call));
}
cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t node, cudaHostNodeParams* call) {
  return read_node(node, cudaGraphNodeTypeHost, call);
}
cudaError_t cudaGraphHostNodeSetParams(cudaGraphNode_t node, const cudaHostNodeParams* call) {
  return change_node(node, host_node(call));
}
cudaError_t cudaGraphExecHostNodeSetParams(cudaGraphExec_t ready, cudaGraphNode_t node,
                                           const cudaHostNodeParams* call) {
  return change_node(ready, node, host_node(call));
}
