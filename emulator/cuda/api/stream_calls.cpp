// The calls for streams and events.
#include "emulator/cuda/api/host_process.hpp"
#include "emulator/cuda/api/tasks.hpp"

using namespace halfwarp;
using namespace halfwarp::cuda;

namespace {

[[noreturn]] void fail_handle(const char* cause) { throw CallError(cudaErrorInvalidResourceHandle, cause); }

Stream& stream_to_wait_for(Runtime& runtime, cudaStream_t handle) {
  Stream& stream = runtime.streams().stream(handle);
  runtime.stream_capture().require_uncaptured(stream);
  runtime.stream_capture().require_relaxed();
  return stream;
}

const Event& event_to_wait_for(Runtime& runtime, cudaEvent_t handle) {
  runtime.stream_capture().require_uncaptured(handle);
  return runtime.streams().event(handle);
}

/// "Not ready" is an answer, and not an error.
cudaError_t ask_if_ready(const std::function<bool(Runtime&)>& is_ready, const char* call = __builtin_FUNCTION()) {
  bool answer = true;
  const cudaError_t code = serve([&](Runtime& runtime) { answer = is_ready(runtime); }, Kind::work, call);
  return answer ? code : cudaErrorNotReady;
}

void warn_of_timing(Runtime& runtime, const Event& first, const Event& last) {
  static std::set<CallSite> idle_sites;
  if (first.work_before == last.work_before) {
    if (const auto [site, is_new] = idle_sites.insert(CallSite::here()); is_new) {
      runtime.warn_once("the events" + site->at() +
                        " time a stretch with no GPU work in it, and give about 0: they keep the emulated card's time, "
                        "in which host code takes none");
    }
  } else if (!runtime.is_timed()) {
    runtime.warn_once("kernels take no time under --functional, so the program's own timings are not the card's");
  } else if (runtime.streams().host_functions().was_any_early()) {
    runtime.warn_once(
        "a host function is called as soon as later work is put in its stream here, so if the host waits for that "
        "function, the wait takes no time and work overlaps more than on a card");
  }
}

}  // namespace

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  return serve([&](Runtime& runtime) {
    require_flags(flags, cudaStreamNonBlocking);
    given(stream) = runtime.streams().create_stream(flags, priority);
  });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return cudaStreamCreateWithPriority(stream, flags, 0);
}

cudaError_t cudaStreamCreate(cudaStream_t* stream) { return cudaStreamCreateWithFlags(stream, cudaStreamDefault); }

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  const auto work = [&](Runtime& runtime) {
    if (least != nullptr) *least = 0;
    if (greatest != nullptr) *greatest = greatest_priority(runtime.gpu());
  };
  return serve(work, Kind::question);
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return serve([&](Runtime& runtime) { given(flags) = runtime.streams().stream(stream).flags; });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return serve([&](Runtime& runtime) { given(priority) = runtime.streams().stream(stream).priority; });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return serve([&](Runtime& runtime) { runtime.streams().destroy(stream); });
}

int __halfwarpUsePerThreadStreams() {
  return serve([](Runtime& runtime) { runtime.streams().give_each_thread_a_default(); });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return ask_if_ready([&](Runtime& runtime) { return runtime.streams().poll(stream_to_wait_for(runtime, stream)); });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return serve([&](Runtime& runtime) { runtime.streams().wait_for(stream_to_wait_for(runtime, stream)); });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  return serve([&](Runtime& runtime) {
    require_flags(flags, cudaEventWaitExternal);
    runtime.streams().event(event);
    if (flags == cudaEventWaitExternal || !runtime.stream_capture().wait(runtime.streams().stream(stream), event))
      runtime.enqueue(stream, cudaGraphNodeTypeWaitEvent, wait_task(event));
  });
}

// Unlike a host function, a callback is called after a fault too, and is told of it.
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data, unsigned flags) {
  cudaError_t status = cudaSuccess;
  const auto work = [&](Runtime& runtime) {
    require_valid(callback != nullptr && flags == 0, "it needs a function, and the flags must be 0");
    runtime.stream_capture().require_uncaptured(runtime.streams().stream(stream));
    status = runtime.sticky_error();
    runtime.enqueue(stream, cudaGraphNodeTypeHost, host_task([=] { callback(stream, status, data); }));
  };
  const cudaError_t code = serve(work, Kind::recovery);
  return code != cudaSuccess ? code : status;
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  return serve([&](Runtime& runtime) {
    require_valid(function != nullptr, "it needs a function");
    runtime.enqueue(stream, cudaGraphNodeTypeHost, host_task([=] { function(data); }));
  });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return serve([&](Runtime& runtime) {
    require_flags(flags, cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess);
    const bool is_timed = (flags & cudaEventDisableTiming) == 0;
    require_valid(!is_timed || (flags & cudaEventInterprocess) == 0, "an event for other processes cannot be timed");
    given(event) = runtime.streams().create_event(is_timed);
  });
}

cudaError_t cudaEventCreate(cudaEvent_t* event) { return cudaEventCreateWithFlags(event, cudaEventDefault); }

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return serve([&](Runtime& runtime) { runtime.streams().destroy(event); });
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
  const auto work = [&](Runtime& runtime) {
    require_flags(flags, cudaEventRecordExternal);
    const Stream& own = runtime.streams().stream(stream);
    runtime.streams().event(event);
    if (flags == cudaEventRecordExternal || !runtime.stream_capture().record(event, own))
      runtime.enqueue(stream, cudaGraphNodeTypeEventRecord, record_task(event));
  };
  return serve(work, Kind::work, "cudaEventRecord");
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return cudaEventRecordWithFlags(event, stream, cudaEventRecordDefault);
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return ask_if_ready([&](Runtime& runtime) { return runtime.streams().poll(event_to_wait_for(runtime, event).mark); });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return serve([&](Runtime& runtime) { runtime.streams().wait_for(event_to_wait_for(runtime, event).mark); });
}

// A card answers "not ready" if an event has not been reached. Whether it has may turn on how long the host's own code
// took, which is not known here, so the call waits and warns.
cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return serve([&](Runtime& runtime) {
    const auto seconds_at = [&](cudaEvent_t handle) {
      const Event& event = event_to_wait_for(runtime, handle);
      if (!event.is_timed) fail_handle("an event was created with cudaEventDisableTiming");
      if (!event.mark) fail_handle("an event has not been recorded");
      static std::set<CallSite> early_sites;
      if (!event.mark->end && !runtime.streams().host_functions().was_any_early() &&
          early_sites.insert(CallSite::here()).second) {
        runtime.warn_once("cudaEventElapsedTime" + CallSite::here().at() +
                          " asks for an event that the host has not waited for. A card may return cudaErrorNotReady; "
                          "call cudaEventSynchronize first");
      }
      runtime.streams().wait_for(event.mark);
      return event.mark->end.value_or(0);
    };
    const double first = seconds_at(start);
    given(milliseconds) = static_cast<float>(1000 * (seconds_at(end) - first));
    warn_of_timing(runtime, runtime.streams().event(start), runtime.streams().event(end));
  });
}
