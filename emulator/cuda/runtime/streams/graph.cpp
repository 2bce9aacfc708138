#include "emulator/cuda/runtime/streams/graph.hpp"

#include <algorithm>

#include "emulator/cuda/runtime/runtime.hpp"

namespace halfwarp::cuda {
namespace {

/// What each node follows, by the nodes' places in the order of their making.
std::vector<std::set<std::size_t>> edges_of(const Graph& graph) {
  std::map<cudaGraphNode_t, std::size_t> places;
  for (const auto& entry : graph) places.emplace(entry.first, places.size());
  std::vector<std::set<std::size_t>> edges;
  for (const auto& entry : graph) {
    std::set<std::size_t>& own = edges.emplace_back();
    for (cudaGraphNode_t earlier : entry.second.after) own.insert(places.at(earlier));
  }
  return edges;
}

}  // namespace

cudaKernelNodeParams KeptLaunch::parameters() {
  places_.resize(values_.size());
  std::ranges::transform(values_, places_.begin(), [](std::string& value) { return value.data(); });
  launch_.kernelParams = places_.data();
  return launch_;
}

void GraphNode::take_work_of(const GraphNode& other) {
  require_valid(type == other.type, "the node is of another kind");
  task = other.task;
  parameters = other.parameters;
  // A program may use again the arguments that it has read back.
  if (auto* launch = std::get_if<KeptLaunch>(&parameters)) launch->parameters();
}

ReadyGraph::ReadyGraph(Graph graph) : nodes_(std::move(graph)) {
  std::map<cudaGraphNode_t, std::size_t> unplaced;
  std::map<cudaGraphNode_t, std::vector<cudaGraphNode_t>> followers;
  std::set<cudaGraphNode_t> free;
  for (const auto& [handle, node] : nodes_) {
    unplaced[handle] = node.after.size();
    if (node.after.empty()) free.insert(handle);
    for (cudaGraphNode_t earlier : node.after) followers[earlier].push_back(handle);
  }
  while (!free.empty()) {
    order_.push_back(free.extract(free.begin()).value());
    for (cudaGraphNode_t follower : followers[order_.back()]) {
      if (--unplaced[follower] == 0) free.insert(follower);
    }
  }
  require_valid(order_.size() == nodes_.size(), "the graph's dependencies go round in a circle");
}

void ReadyGraph::launch(Runtime& runtime) const {
  Streams& streams = runtime.streams();
  Stream& whole = streams.current();
  const Ticket begun = streams.mark(whole, {last_launch_});
  std::map<cudaGraphNode_t, Ticket> ends;
  std::vector<Ticket> all;
  for (cudaGraphNode_t handle : order_) {
    if (runtime.sticky_error() != cudaSuccess) break;
    const GraphNode& node = nodes_.at(handle);
    Stream own = {whole.number, whole.flags, whole.priority, true, begun};
    std::vector<Ticket> earlier;
    earlier.reserve(node.after.size());
    for (cudaGraphNode_t each : node.after) earlier.push_back(ends.at(each));
    streams.mark(own, std::move(earlier));
    if (node.task) streams.put(own, [&] { node.task(runtime); });
    all.push_back(ends[handle] = own.last);
  }
  last_launch_ = streams.mark(whole, std::move(all));
}

void ReadyGraph::change(cudaGraphNode_t node, const GraphNode& like) {
  require_valid(nodes_.contains(node), "the node is not in the executable graph");
  nodes_.at(node).take_work_of(like);
}

cudaGraphExecUpdateResult ReadyGraph::update(const Graph& other) {
  if (edges_of(nodes_) != edges_of(other)) return cudaGraphExecUpdateErrorTopologyChanged;
  const auto type_of = [](const auto& entry) { return entry.second.type; };
  if (!std::ranges::equal(nodes_, other, {}, type_of, type_of)) return cudaGraphExecUpdateErrorNodeTypeChanged;
  auto from = other.begin();
  for (auto& entry : nodes_) entry.second.task = from++->second.task;
  return cudaGraphExecUpdateSuccess;
}

cudaGraph_t Graphs::clone(cudaGraph_t handle) {
  const Graph& original = graph(handle);
  cudaGraph_t made = add({});
  std::map<cudaGraphNode_t, cudaGraphNode_t> copies;
  for (const auto& [own, each] : original) copies[own] = add_node(made, {each.type, each.task, {}, each.parameters});
  for (const auto& [own, each] : original) {
    for (cudaGraphNode_t earlier : each.after) node(copies[own]).after.push_back(copies[earlier]);
  }
  return made;
}

cudaGraphNode_t Graphs::add_node(cudaGraph_t handle, GraphNode node) {
  Graph& nodes = graph(handle);
  for (cudaGraphNode_t earlier : node.after) require_valid(nodes.contains(earlier), "a dependency is not in the graph");
  auto* const made = owners_.add(handle);
  nodes.emplace(made, std::move(node));
  return made;
}

void Graphs::destroy(cudaGraph_t handle) {
  for (const auto& entry : graph(handle)) owners_.destroy(entry.first);
  graphs_.destroy(handle);
}

void Graphs::destroy(cudaGraphNode_t handle) {
  Graph& nodes = graph_with(handle);
  nodes.erase(handle);
  for (auto& entry : nodes) std::erase(entry.second.after, handle);
  owners_.destroy(handle);
}

}  // namespace halfwarp::cuda
