#include "emulator/cuda/api/libraries/library_call.hpp"

#include <utility>

#include "emulator/support/host_error.hpp"

namespace halfwarp::cuda {

cudaError_t serve_library(const std::function<void(Runtime&)>& work, const char* call) {
  const cudaError_t before = last_error();
  const cudaError_t code = serve(work, Kind::work, call);
  last_error() = before;
  return code;
}

cudaError_t enqueue_library(cudaStream_t stream, const LibraryWork& work, const char* call) {
  const auto work_and_book = [work, call](Runtime& runtime) {
    runtime.streams().host_functions().finish_before_work();
    runtime.stream_races().expect_nothing();  // a call that failed may have left some
    try {
      const LibraryCost cost = work(runtime);
      runtime.add_library_call(call, runtime.is_timed() ? seconds_for(cost, runtime.gpu()) : 0);
    } catch (const HostError& error) {
      // The program is not to blame, so it must not seem to have run well.
      const Error placed = reworded(error, CallSite::here().locate(), call + (": " + error.cause()));
      runtime.fail(cudaErrorUnknown, std::make_shared<const Error>(placed));
    }
  };
  const cudaError_t before = last_error();
  const cudaError_t code = enqueue(stream, cudaGraphNodeTypeKernel, work_and_book, call);
  last_error() = before;
  return code != cudaSuccess ? code : serve_library([](Runtime&) {}, call);
}

}  // namespace halfwarp::cuda
