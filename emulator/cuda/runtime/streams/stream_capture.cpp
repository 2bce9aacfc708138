#include "emulator/cuda/runtime/streams/stream_capture.hpp"

#include <algorithm>

namespace halfwarp::cuda {
namespace {

constexpr const char* kSpoilt = "an earlier error has spoilt the capture";
constexpr const char* kNotInCapture = "this cannot be done while a stream is being captured";

/// Whether every node is one of these, or comes before one.
bool all_lead_to(const Graph& graph, std::vector<cudaGraphNode_t> open) {
  std::set<cudaGraphNode_t> reached;
  while (!open.empty()) {
    cudaGraphNode_t next = open.back();
    open.pop_back();
    if (reached.insert(next).second) std::ranges::copy(graph.at(next).after, std::back_inserter(open));
  }
  return reached.size() == graph.size();
}

}  // namespace

void StreamCapture::begin(const Stream& stream, cudaStreamCaptureMode mode) {
  if (streams_.is_legacy(stream))
    throw CallError(cudaErrorStreamCaptureUnsupported, "the default stream cannot be captured; create another");
  if (points_.contains(stream.number)) throw CallError(cudaErrorIllegalState, "the stream is being captured already");
  require_valid(static_cast<unsigned>(mode) <= cudaStreamCaptureModeRelaxed, "that is not a mode of capture");
  cudaGraph_t graph = graphs_.add({});
  captures_[graph] = {stream.number, mode};
  points_[stream.number] = {graph, {}, stream.flags == cudaStreamDefault};
}

cudaGraph_t StreamCapture::end(const Stream& stream) {
  cudaGraph_t graph = graph_of(stream);
  if (graph == nullptr) throw CallError(cudaErrorIllegalState, "the stream is not being captured");
  if (captures_.at(graph).origin != stream.number)
    fail(graph, cudaErrorStreamCaptureUnmatched, "a capture must end in the stream in which it began");
  const bool is_spoilt = captures_.extract(graph).mapped().is_spoilt;
  const std::vector<cudaGraphNode_t> last = points_.at(stream.number).last;
  std::erase_if(points_, [&](const auto& entry) { return entry.second.graph == graph; });
  if (!is_spoilt && all_lead_to(graphs_.graph(graph), last)) return graph;
  graphs_.destroy(graph);
  if (is_spoilt) throw CallError(cudaErrorStreamCaptureInvalidated, kSpoilt);
  throw CallError(cudaErrorStreamCaptureUnjoined,
                  "another stream has captured work that this one does not wait for; record an event there, and wait "
                  "for it here");
}

void StreamCapture::end_all() {
  captures_.clear();
  points_.clear();
  events_.clear();
}

cudaGraph_t StreamCapture::graph_of(const Stream& stream) const {
  const auto point = points_.find(stream.number);
  return point != points_.end() ? point->second.graph : nullptr;
}

cudaStreamCaptureStatus StreamCapture::status(const Stream& stream) const {
  cudaGraph_t graph = graph_of(stream);
  if (graph == nullptr) return cudaStreamCaptureStatusNone;
  return captures_.at(graph).is_spoilt ? cudaStreamCaptureStatusInvalidated : cudaStreamCaptureStatusActive;
}

bool StreamCapture::takes(const Stream& stream) {
  if (stream.is_in_graph) return false;
  for (const auto& [number, point] : points_) {
    if (streams_.is_legacy(stream) && point.blocks_legacy) {
      fail(point.graph, cudaErrorStreamCaptureImplicit,
           "it uses the default stream, which would wait for one that is being captured");
    }
  }
  if (status(stream) == cudaStreamCaptureStatusInvalidated) throw CallError(cudaErrorStreamCaptureInvalidated, kSpoilt);
  return points_.contains(stream.number);
}

void StreamCapture::keep(const Stream& stream, GraphNode node) {
  Point& point = points_.at(stream.number);
  node.after = point.last;
  point.last.assign(1, graphs_.add_node(point.graph, std::move(node)));
}

bool StreamCapture::record(cudaEvent_t event, const Stream& stream) {
  const bool is_taken = takes(stream);
  events_.erase(event);
  if (is_taken) events_[event] = points_.at(stream.number);
  return is_taken;
}

bool StreamCapture::wait(const Stream& stream, cudaEvent_t event) {
  const bool is_taken = takes(stream);
  const auto found = events_.find(event);
  if (found == events_.end()) {
    if (is_taken && streams_.event(event).mark)
      fail(graph_of(stream), cudaErrorStreamCaptureIsolation, "the event was recorded outside the capture");
    return is_taken;
  }
  const Point& other = found->second;
  require_valid(captures_.contains(other.graph), "the event was last recorded in a capture that has ended");
  if (streams_.is_legacy(stream))
    fail(other.graph, cudaErrorStreamCaptureImplicit, "the default stream cannot join a capture");
  Point& own =
      points_.try_emplace(stream.number, Point{other.graph, {}, stream.flags == cudaStreamDefault}).first->second;
  if (own.graph != other.graph) fail(own.graph, cudaErrorStreamCaptureMerge, "the event is of another capture");
  for (cudaGraphNode_t node : other.last) {
    if (std::ranges::find(own.last, node) == own.last.end()) own.last.push_back(node);
  }
  return true;
}

void StreamCapture::require_uncaptured(const Stream& stream) {
  if (takes(stream)) fail(graph_of(stream), cudaErrorStreamCaptureUnsupported, kNotInCapture);
}

void StreamCapture::require_uncaptured(cudaEvent_t event) {
  const auto found = events_.find(event);
  if (found == events_.end()) return;
  require_valid(captures_.contains(found->second.graph), "the event was last recorded in a capture, so never ran");
  fail(found->second.graph, cudaErrorCapturedEvent, "the event is being captured, so it is never reached");
}

void StreamCapture::require_none() {
  if (!captures_.empty()) fail(captures_.begin()->first, cudaErrorStreamCaptureUnsupported, kNotInCapture);
}

void StreamCapture::require_relaxed() {
  for (const auto& [graph, capture] : captures_) {
    if (capture.mode == cudaStreamCaptureModeGlobal ||
        (capture.mode == cudaStreamCaptureModeThreadLocal && capture.thread == std::this_thread::get_id()))
      fail(graph, cudaErrorStreamCaptureUnsupported, kNotInCapture);
  }
}

void StreamCapture::spoil(const Stream& stream) { captures_.at(graph_of(stream)).is_spoilt = true; }

void StreamCapture::fail(cudaGraph_t graph, cudaError_t code, const std::string& cause) {
  captures_.at(graph).is_spoilt = true;
  throw CallError(code, cause);
}

}  // namespace halfwarp::cuda
