// Streams and events. Work is done in the order of its calls, so a stream is only a name, and an event is
// a reading of the card's clock.
#include "emulator/cuda/api/host_process.hpp"

using namespace halfwarp;
using namespace halfwarp::cuda;

namespace {

struct Event {
  bool is_timed = true;
  std::optional<CardClock> reading{};
};

// Handles are counted, so that one that has been destroyed never returns.
std::uint64_t last_handle = 0x100;
std::set<const void*> streams;
std::map<const void*, Event> events;

[[noreturn]] void fail_handle(const char* cause) { throw CallError(cudaErrorInvalidResourceHandle, cause); }

Event& known(cudaEvent_t event) {
  const auto found = events.find(event);
  if (found == events.end()) fail_handle("the event was never created, or has been destroyed");
  return found->second;
}

void require_stream(cudaStream_t stream) {
  const bool is_default = stream == nullptr || stream == cudaStreamLegacy ||
                          stream == cudaStreamPerThread;  // NOLINT(performance-no-int-to-ptr)
  if (!is_default && !streams.contains(stream)) fail_handle("the stream was never created, or has been destroyed");
}

cudaError_t wait_for(cudaStream_t stream, const char* call = __builtin_FUNCTION()) {
  return serve([&](Runtime&) { require_stream(stream); }, Kind::work, call);
}

cudaError_t wait_for(cudaEvent_t event, const char* call = __builtin_FUNCTION()) {
  return serve([&](Runtime&) { known(event); }, Kind::work, call);
}

}  // namespace

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return serve([&](Runtime&) { streams.insert(given(stream) = static_cast<cudaStream_t>(pointer_to(++last_handle))); });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned /*flags*/) { return cudaStreamCreate(stream); }
cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned /*flags*/, int /*priority*/) {
  return cudaStreamCreate(stream);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  return serve([&](Runtime&) { given(least) = given(greatest) = 0; }, Kind::question);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return serve([&](Runtime&) {
    if (streams.erase(stream) == 0) fail_handle("the stream was never created, or has been destroyed");
  });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) { return wait_for(stream); }
cudaError_t cudaStreamSynchronize(cudaStream_t stream) { return wait_for(stream); }
cudaError_t cudaStreamWaitEvent(cudaStream_t /*stream*/, cudaEvent_t event, unsigned /*flags*/) {
  return wait_for(event);
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data, unsigned /*flags*/) {
  const cudaError_t status = wait_for(stream);
  if (status != cudaErrorInvalidResourceHandle) callback(stream, status, data);
  return status;
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  const cudaError_t status = wait_for(stream);
  if (status == cudaSuccess) function(data);
  return status;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return serve([&](Runtime&) {
    given(event) = static_cast<cudaEvent_t>(pointer_to(++last_handle));
    events[*event] = {(flags & cudaEventDisableTiming) == 0};
  });
}

cudaError_t cudaEventCreate(cudaEvent_t* event) { return cudaEventCreateWithFlags(event, cudaEventDefault); }

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return serve([&](Runtime&) {
    known(event);
    events.erase(event);
  });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return serve([&](Runtime& runtime) {
    require_stream(stream);
    known(event).reading = runtime.clock();
  });
}

cudaError_t cudaEventQuery(cudaEvent_t event) { return wait_for(event); }
cudaError_t cudaEventSynchronize(cudaEvent_t event) { return wait_for(event); }

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return serve([&](Runtime& runtime) {
    const auto reading_of = [](const Event& event) {
      if (!event.is_timed) fail_handle("an event was created with cudaEventDisableTiming");
      if (!event.reading) fail_handle("an event has not been recorded");
      return event.reading.value_or(CardClock{});
    };
    const CardClock first = reading_of(known(start));
    const CardClock last = reading_of(known(end));
    given(milliseconds) = static_cast<float>(1000 * (last.seconds - first.seconds));

    static std::set<CallSite> idle_sites;
    if (first.pieces_of_work == last.pieces_of_work) {
      if (const auto [site, is_new] = idle_sites.insert(CallSite::here()); is_new) {
        runtime.warn_once("the events" + site->at() +
                          " time a stretch with no GPU work in it, and give 0: they keep the emulated card's time, "
                          "in which host code takes none");
      }
    } else if (!runtime.is_timed()) {
      runtime.warn_once("kernels take no time under --functional, so the program's own timings are not the card's");
    }
  });
}
