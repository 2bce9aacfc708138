// The objects of one kind that a program has created. Handles are counted through all kinds, so one that has been
// destroyed never returns, and one of another kind is never taken for it.
#pragma once

#include <map>
#include <string>

#include "emulator/cuda/runtime/call_error.hpp"

namespace halfwarp::cuda {

/// The lowest numbers name the default streams.
inline void* next_handle() {
  static std::uintptr_t last = 0x100;
  return reinterpret_cast<void*>(++last);  // NOLINT(performance-no-int-to-ptr)
}

template <class Handle, class Object>
class Handles {
 public:
  /// An unknown handle gives this code.
  Handles(const char* kind, cudaError_t code) noexcept : kind_(kind), code_(code) {}

  Handle add(Object object) {
    return objects_.emplace(static_cast<Handle>(next_handle()), std::move(object)).first->first;
  }

  Object& at(Handle handle) {
    const auto found = objects_.find(handle);
    if (found != objects_.end()) return found->second;
    throw CallError(code_, std::string("the ") + kind_ + " was never created, or has been destroyed");
  }

  void destroy(Handle handle) {
    at(handle);
    objects_.erase(handle);
  }

  void destroy_all() { objects_.clear(); }

 private:
  const char* kind_;
  cudaError_t code_;
  std::map<Handle, Object> objects_;
};

}  // namespace halfwarp::cuda
