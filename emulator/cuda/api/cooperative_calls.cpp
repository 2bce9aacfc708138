// Cooperative launches, and the attributes of launches and streams.
#include <algorithm>
#include <span>

#include "emulator/cuda/api/host_process.hpp"

using namespace halfwarp;
using namespace halfwarp::cuda;

namespace {

void accept_window(const cudaAccessPolicyWindow& window, Runtime& runtime) {
  if (window.base_ptr != nullptr || window.num_bytes != 0)
    runtime.warn_once("an access policy window changes nothing in L2 here, so the timing can differ from a card's");
}

void apply_attribute(const cudaLaunchAttribute& attribute, LaunchShape& shape, Runtime& runtime) {
  const cudaLaunchAttributeValue& value = attribute.val;
  switch (attribute.id) {
    case cudaLaunchAttributeCooperative: shape.cooperative = value.cooperative != 0; return;
    case cudaLaunchAttributeAccessPolicyWindow: return accept_window(value.accessPolicyWindow, runtime);
    case cudaLaunchAttributeClusterDimension:
      if (Dim3{value.clusterDim.x, value.clusterDim.y, value.clusterDim.z}.volume() > 1)
        throw CallError(cudaErrorNotSupported, "thread block clusters are not emulated");
      return;
    case cudaLaunchAttributeProgrammaticStreamSerialization:
      if (value.programmaticStreamSerializationAllowed != 0)
        runtime.warn_once("a launch may not start before the last in its stream has ended here, though a card's may");
      return;
    case cudaLaunchAttributePriority:
      shape.priority = std::clamp(value.priority, greatest_priority(runtime.gpu()), 0);
      return;
    case cudaLaunchAttributeIgnore:
    case cudaLaunchAttributeClusterSchedulingPolicyPreference: return;
  }
  throw CallError(cudaErrorInvalidValue, "halfwarp does not know this attribute of a launch");
}

}  // namespace

cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared,
                                        cudaStream_t stream) {
  LaunchShape shape = launch_shape(grid, block, shared, stream);
  shape.cooperative = true;
  return serve_launch(kernel, shape, arguments);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* kernel, void** arguments) {
  LaunchShape shape;
  const auto read_config = [&](Runtime& runtime) {
    const cudaLaunchConfig_t& own = given(config);
    shape = launch_shape(own.gridDim, own.blockDim, own.dynamicSmemBytes, own.stream);
    require_valid(own.numAttrs == 0 || own.attrs != nullptr, "numAttrs is not 0, but attrs is null");
    for (const cudaLaunchAttribute& attribute : std::span(own.attrs, own.numAttrs))
      apply_attribute(attribute, shape, runtime);
  };
  const cudaError_t code = serve(read_config, Kind::work, "cudaLaunchKernelEx");
  return code == cudaSuccess ? serve_launch(kernel, shape, arguments) : code;
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID attribute, const cudaStreamAttrValue* value) {
  return serve([&](Runtime& runtime) {
    runtime.streams().stream(stream);
    require_valid(attribute == cudaStreamAttributeAccessPolicyWindow,
                  "halfwarp knows only a stream's access policy window");
    accept_window(given(value).accessPolicyWindow, runtime);
  });
}

cudaError_t cudaCtxResetPersistingL2Cache() {
  return serve([](Runtime&) {});  // no line of L2 persists
}
