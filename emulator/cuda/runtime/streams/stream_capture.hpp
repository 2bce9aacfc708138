// Stream capture: work that is put in a captured stream does not run, but becomes a node of a graph. Another stream
// joins the capture when it waits for an event of one that is in it. The error codes are those that an H100 gave.
#pragma once

#include "emulator/cuda/runtime/streams/graph.hpp"

namespace halfwarp::cuda {

class StreamCapture {
 public:
  StreamCapture(Streams& streams, Graphs& graphs) : streams_(streams), graphs_(graphs) {}

  void begin(const Stream& stream, cudaStreamCaptureMode mode);
  cudaGraph_t end(const Stream& stream);
  void end_all();

  cudaStreamCaptureStatus status(const Stream& stream) const;

  /// The graph that the stream's work goes to, or null.
  cudaGraph_t graph_of(const Stream& stream) const;

  /// Whether the stream's work is to be kept. Throws if it can take none, because of some capture.
  bool takes(const Stream& stream);
  void keep(const Stream& stream, GraphNode node);

  /// These two return false, and do nothing, if the call has no part in a capture.
  bool record(cudaEvent_t event, const Stream& stream);
  bool wait(const Stream& stream, cudaEvent_t event);

  /// These throw, and spoil the capture, if one is going on that does not allow the call.
  void require_uncaptured(const Stream& stream);
  void require_uncaptured(cudaEvent_t event);
  void require_none();
  void require_relaxed();

  void spoil(const Stream& stream);

 private:
  struct Capture {
    unsigned origin = 0;
    cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal;
    std::thread::id thread = std::this_thread::get_id();
    bool is_spoilt = false;
  };

  /// How far a stream or an event has come.
  struct Point {
    cudaGraph_t graph = nullptr;
    std::vector<cudaGraphNode_t> last{};
    bool blocks_legacy = false;
  };

  [[noreturn]] void fail(cudaGraph_t graph, cudaError_t code, const std::string& cause);

  Streams& streams_;
  Graphs& graphs_;
  std::map<cudaGraph_t, Capture> captures_;
  std::map<unsigned, Point> points_;  // by the streams' numbers
  std::map<cudaEvent_t, Point> events_;
};

}  // namespace halfwarp::cuda
