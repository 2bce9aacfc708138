// A graph is work that has been kept, with what each piece must follow, so that it can be launched at once and again.
#pragma once

#include <variant>

#include "emulator/cuda/runtime/streams/streams.hpp"

namespace halfwarp::cuda {

class Runtime;

/// What a call would do, with its own copy of all that the call was given.
using Task = std::function<void(Runtime&)>;

/// A kernel with its shape, and a copy of its arguments.
class KeptLaunch {
 public:
  KeptLaunch(const cudaKernelNodeParams& launch, std::vector<std::string> values)
      : launch_(launch), values_(std::move(values)) {}

  /// Its arguments point into this object.
  cudaKernelNodeParams parameters();

 private:
  cudaKernelNodeParams launch_;
  std::vector<std::string> values_;
  std::vector<void*> places_;
};

struct GraphNode {
  cudaGraphNodeType type = cudaGraphNodeTypeEmpty;
  Task task{};
  std::vector<cudaGraphNode_t> after{};

  /// Only for the program to read back.
  std::variant<std::monostate, KeptLaunch, cudaMemcpy3DParms, cudaMemsetParams, cudaHostNodeParams> parameters{};

  /// Throws if the other is of another kind.
  void take_work_of(const GraphNode& other);
};

/// Handles are counted, so the nodes are in the order in which they were added.
using Graph = std::map<cudaGraphNode_t, GraphNode>;

class ReadyGraph {
 public:
  /// Throws if the dependencies go round in a circle.
  explicit ReadyGraph(Graph graph);

  /// Does all its work in the current stream.
  void launch(Runtime& runtime) const;

  void change(cudaGraphNode_t node, const GraphNode& like);

  /// Takes the other's tasks. Returns why not, if the two do not have the same shape.
  cudaGraphExecUpdateResult update(const Graph& other);

 private:
  Graph nodes_;
  std::vector<cudaGraphNode_t> order_;  // each after all that it follows
  mutable Ticket last_launch_;          // a launch follows the one before, whatever their streams
};

class Graphs {
 public:
  cudaGraph_t add(Graph graph) { return graphs_.add(std::move(graph)); }
  cudaGraphExec_t instantiate(cudaGraph_t handle) { return ready_.add(ReadyGraph(graph(handle))); }
  cudaGraph_t clone(cudaGraph_t handle);
  cudaGraphNode_t add_node(cudaGraph_t handle, GraphNode node);

  /// These throw if the handle is unknown.
  Graph& graph(cudaGraph_t handle) { return graphs_.at(handle); }
  ReadyGraph& ready(cudaGraphExec_t handle) { return ready_.at(handle); }
  Graph& graph_with(cudaGraphNode_t handle) { return graph(owners_.at(handle)); }
  GraphNode& node(cudaGraphNode_t handle) { return graph_with(handle).at(handle); }
  void destroy(cudaGraph_t handle);
  void destroy(cudaGraphExec_t handle) { ready_.destroy(handle); }
  void destroy(cudaGraphNode_t handle);

 private:
  Handles<cudaGraph_t, Graph> graphs_{"graph", cudaErrorInvalidValue};
  Handles<cudaGraphExec_t, ReadyGraph> ready_{"executable graph", cudaErrorInvalidValue};
  Handles<cudaGraphNode_t, cudaGraph_t> owners_{"node", cudaErrorInvalidValue};
};

}  // namespace halfwarp::cuda
