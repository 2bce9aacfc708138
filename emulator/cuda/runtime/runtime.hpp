// CUDA's runtime over one emulated device. A launch's values are computed before its call returns, and its time is
// booked in its stream. As on a card, the program hears of a fault only from a later call.
#pragma once

#include "emulator/cuda/runtime/capture.hpp"
#include "emulator/cuda/runtime/launch_log.hpp"
#include "emulator/cuda/runtime/nested/child_grids.hpp"
#include "emulator/cuda/runtime/streams/launch_uses.hpp"
#include "emulator/cuda/runtime/streams/stream_capture.hpp"
#include "emulator/cuda/runtime/textures.hpp"

namespace halfwarp::cuda {

struct RuntimeOptions {
  Gpu gpu;
  RunOptions run{};
  bool checks = false;
  std::optional<RecordingWindow> window{};
  std::optional<CaptureSettings> capture{};
  bool loads_lazily = false;  // the first launch of each kernel then waits for its code to be loaded
  bool launches_block = false;

  // What cannot wait for the report.
  std::function<void(const std::string&)> on_output{};  // of a kernel's printf
  std::function<void(const std::string&)> on_warning{};
  std::function<void(const Error&)> on_fault{};
};

struct LaunchShape {
  Dim3 grid;
  Dim3 block;
  std::uint64_t dynamic_shared_bytes = 0;
  CallSite site{};
  cudaStream_t stream = nullptr;
  bool cooperative = false;
  std::optional<int> priority{};

  /// The launch whose kernel made this one, and how long this one takes to begin.
  struct Parent {
    std::uint64_t index;
    double lead_seconds;
  };
  std::optional<Parent> parent{};
};

inline LaunchShape launch_shape(dim3 grid, dim3 block, std::size_t shared_bytes, cudaStream_t stream = nullptr,
                                const CallSite& site = CallSite::here()) {
  return {{grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, shared_bytes, site, stream};
}

class Runtime {
 public:
  explicit Runtime(RuntimeOptions options);
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;
  ~Runtime();

  const Gpu& gpu() const { return options_.gpu; }
  bool is_timed() const { return !options_.run.functional; }
  Device& device() { return device_; }
  Allocations& allocations() { return allocations_; }
  Copier& copier() { return copier_; }
  Streams& streams() { return streams_; }
  Graphs& graphs() { return graphs_; }
  StreamCapture& stream_capture() { return stream_capture_; }
  HostWatch& host_watch() { return host_watch_; }
  StreamRaces& stream_races() { return stream_races_; }
  Modules& modules() { return modules_; }
  Textures& textures() { return textures_; }

  /// Does the task in the stream, or keeps it if the stream is being captured.
  void enqueue(cudaStream_t stream, cudaGraphNodeType type, const Task& task);

  /// Throws what a copy or a memset that is to be kept would throw, and changes nothing.
  void rehearse(cudaGraphNodeType type, const Task& task);

  /// `arguments` point at the values of the kernel's parameters.
  void launch(const void* kernel, const LaunchShape& shape, void* const* arguments);

  /// The same launch for later, with a copy of its arguments. Throws if it would be refused.
  GraphNode keep_launch(const void* kernel, const LaunchShape& shape, void* const* arguments);

  /// Fails if halfwarp cannot run the kernel, as for an instruction that it lacks.
  bool refuses(const Kernel& kernel);

  /// Runs one grid in the current stream, and none of its children.
  void run_grid(Function& function, const LaunchShape& shape, void* const* arguments);
  std::uint64_t launches_begun() const { return launches_; }

  /// Work that the host has done in a library's place, and the estimate of the card's time for it.
  void add_library_call(const std::string& name, double seconds);

  /// For kernels with no wish of their own. With none, it is the GPU's.
  void prefer(cudaFuncCache config) { cache_config_ = config; }
  cudaFuncCache preference() const { return cache_config_; }

  /// Launches follow those of the stack, the heap and pending launches. The rest are only kept for the program to read
  /// back.
  std::size_t& limit(cudaLimit which);

  /// The GPU with its storage split as it is for this kernel.
  Gpu gpu_for(const Function& function) const;

  /// After a fault, what every call that needs the card returns.
  cudaError_t sticky_error() const { return sticky_error_; }
  void fail(cudaError_t code, std::shared_ptr<const Error> error);

  /// As a new context would be. On a card too, the kernels' attributes and the threads' last errors stay.
  void reset();

  /// Says it unless the same has been said.
  void warn_once(const std::string& warning);

  /// For the program's end, since it lets all work finish.
  ProgramResult result();
  std::vector<RecordedRun> recorded() { return log_.recorded(check_report()); }

 private:
  static constexpr std::array<std::size_t, 7> kDefaultLimits = {1 << 10, 1 << 20, 8 << 20, 2, 2048, 64, 0};

  std::vector<std::uint64_t> bind(Function& function, void* const* arguments);
  void apply_limits(Function& function);
  L1Config l1_for(const Function& function) const;
  Launch prepare(Function& function, const LaunchShape& shape, void* const* arguments);
  void run(const void* kernel, const LaunchShape& shape, void* const* arguments);
  void load_lazily(const Function& function);
  std::exception_ptr check(const Function& function, Launch launch, LaunchUses& uses);
  std::optional<CheckReport> check_report() const;
  std::optional<std::string> try_capture(const CapturedLaunch& launch);

  RuntimeOptions options_;
  Device device_;
  std::unique_ptr<Checker> checker_;
  Allocations allocations_{device_, checker_.get()};
  Streams::Warn warn_ = [this](const std::string& warning) { warn_once(warning); };
  Streams streams_{options_.gpu, options_.checks, warn_};
  Graphs graphs_;
  StreamCapture stream_capture_{streams_, graphs_};
  HostWatch host_watch_{allocations_, device_.memory(), checker_.get()};
  StreamRaces stream_races_{allocations_, checker_.get()};
  Copier copier_{options_.gpu, allocations_, streams_, stream_capture_, host_watch_, stream_races_, warn_};
  Modules modules_{device_, allocations_};
  Textures textures_{device_, allocations_};
  ChildGrids children_{*this, device_};
  std::map<const Module*, std::set<const Function*>> loaded_;
  std::array<std::size_t, 7> limits_ = kDefaultLimits;
  LaunchLog log_{device_, options_.window};
  cudaFuncCache cache_config_ = cudaFuncCachePreferNone;
  std::uint64_t launches_ = 0;
  Captures captures_;
  LibraryTotals library_calls_;
  std::map<const Kernel*, LaunchSampler> samplers_;
  cudaError_t sticky_error_ = cudaSuccess;
  std::shared_ptr<const Error> first_fault_;
  std::set<std::string> warnings_;
};

}  // namespace halfwarp::cuda
