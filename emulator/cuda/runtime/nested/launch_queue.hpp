// The host's side of the queue in which a grid's threads leave their launches.
#pragma once

#include "emulator/cuda/runtime/modules.hpp"
#include "emulator/cuda/runtime/nested/device_runtime.hpp"

namespace halfwarp::cuda {

struct QueuedCall {
  QueueRecord record;
  std::string arguments;
};

/// Whether it makes calls of the device's runtime.
bool uses_queue(const Kernel& kernel);

class LaunchQueue {
 public:
  explicit LaunchQueue(Device& device) : device_(device) {}

  /// Gives the kernel an empty queue, with room for this many launches and more.
  void attach(const Kernel& kernel, std::size_t launches);

  /// In the order in which they were made. Throws an Error if some did not fit.
  std::vector<QueuedCall> take();

  /// The kernel's symbol, and the source of the file that launches it.
  std::pair<std::string, std::string> kernel_of(const QueueRecord& record) const;

 private:
  Device& device_;
  Buffer* buffer_ = nullptr;
};

/// Where each of the kernel's arguments lies among the call's. Throws an Error if they do not match its parameters.
std::vector<void*> arguments_for(Function& function, QueuedCall& call);

}  // namespace halfwarp::cuda
