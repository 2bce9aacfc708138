// Runs the kernels that kernels launch. Each runs as an ordinary launch once its parent's grid has ended, which is one
// of the orders that CUDA 12 allows. A grid is complete only when its children are.
#pragma once

#include <deque>

#include "emulator/cuda/runtime/nested/launch_queue.hpp"
#include "emulator/cuda/runtime/program_result.hpp"
#include "emulator/cuda/runtime/streams/streams.hpp"

namespace halfwarp::cuda {

class Runtime;
struct LaunchShape;

class ChildGrids {
 public:
  ChildGrids(Runtime& runtime, Device& device) : runtime_(runtime), queue_(device) {}

  /// Before each launch. Returns false, with a fault, if the GPU cannot run a kernel that launches others.
  bool prepare_for(const Kernel& kernel);

  /// After the host's launch of this kernel, while its stream is the current one.
  void run_all_of(const Function& function, const LaunchShape& shape);

  std::uint64_t count() const { return count_; }
  const std::vector<FailedCall>& failed_launches() const { return failed_.all(); }

 private:
  struct Family;

  Family family_of(const Function& parent, const LaunchShape& shape, Stream& stream, std::size_t pending_elsewhere);
  void run_next(std::deque<Family>& families, const CallSite& site);
  void note_failure(const Family& family, const CallError& error);
  void warn_of_private_memory(const Function& child, const std::vector<void*>& arguments);

  Runtime& runtime_;
  LaunchQueue queue_;
  std::uint64_t count_ = 0;
  FailedCalls failed_;
};

}  // namespace halfwarp::cuda
