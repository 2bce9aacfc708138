// Copies and fills. Each moves its bytes at once, and books its time in the current stream.
#pragma once

#include "emulator/cuda/runtime/allocations.hpp"
#include "emulator/cuda/runtime/program_result.hpp"
#include "emulator/cuda/runtime/streams/host_watch.hpp"
#include "emulator/cuda/runtime/streams/stream_capture.hpp"
#include "emulator/cuda/runtime/streams/stream_races.hpp"

namespace halfwarp::cuda {

/// Rows of bytes. A plain copy has one.
struct Rows {
  const void* start = nullptr;
  std::uint64_t pitch = 0;
  std::uint64_t slice_pitch = 0;  // from one slice's first row to the next's, in a 3D copy
};

/// For a copy to or from something that can only be on the device. `usual` is the direction from or to the host.
inline void require_device_side(cudaMemcpyKind kind, cudaMemcpyKind usual, const std::string& thing) {
  if (kind != usual && kind != cudaMemcpyDeviceToDevice && kind != cudaMemcpyDefault)
    throw CallError(cudaErrorInvalidMemcpyDirection, "the direction says that the " + thing + " is on the host");
}

class Copier {
 public:
  /// What a fill repeats: the low bytes of a value.
  struct Pattern {
    unsigned value = 0;
    unsigned bytes = 1;
  };

  Copier(const Gpu& gpu, Allocations& allocations, Streams& streams, StreamCapture& capture, HostWatch& watch,
         StreamRaces& races, Streams::Warn warn)
      : gpu_(gpu),
        allocations_(allocations),
        streams_(streams),
        capture_(capture),
        watch_(watch),
        races_(races),
        warn_(std::move(warn)) {}

  void copy(Rows to, Rows from, std::uint64_t width, std::uint64_t height, cudaMemcpyKind kind,
            std::uint64_t depth = 1);
  void copy(const void* to, const void* from, std::uint64_t bytes, cudaMemcpyKind kind) {
    copy({to, bytes}, {from, bytes}, bytes, 1, kind);
  }
  void fill(Rows to, Pattern pattern, std::uint64_t width, std::uint64_t height, std::uint64_t depth = 1);
  void fill(Rows to, int value, std::uint64_t width, std::uint64_t height, std::uint64_t depth = 1) {
    fill(to, Pattern{static_cast<unsigned>(value)}, width, height, depth);
  }

  /// The copies and fills that this asks for are checked, and not made.
  void rehearse(const std::function<void()>& ask);

  const CopyTotals& totals() const { return totals_; }

 private:
  bool may_begin();
  bool is_shared(const Allocations::Stretch& side) const;
  Ticket book(const Work& work, bool host_waits, Footprint footprint);
  ByteRuns runs_in(const Allocations::Stretch& side, Rows rows, std::uint64_t width, std::uint64_t height,
                   std::uint64_t depth) const;
  void watch(const Ticket& booked, const Allocations::Stretch& side, Rows rows, std::uint64_t bytes, bool writes);

  const Gpu& gpu_;
  Allocations& allocations_;
  Streams& streams_;
  StreamCapture& capture_;
  HostWatch& watch_;
  StreamRaces& races_;
  Streams::Warn warn_;
  bool is_rehearsing_ = false;
  CopyTotals totals_{};
};

}  // namespace halfwarp::cuda
