// The calls for surface objects. Each is a small block of device memory that describes an array.
#include <algorithm>
#include <cstring>

#include "emulator/cuda/api/host_process.hpp"

using namespace halfwarp;
using namespace halfwarp::cuda;

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* object, const cudaResourceDesc* resource) {
  return serve([&](Runtime& runtime) {
    cudaSurfaceObject_t& handle = given(object);
    require_valid(given(resource).resType == cudaResourceTypeArray, "a surface must be over a CUDA array");
    const cudaArray& array = runtime.textures().known(resource->res.array.array);
    const auto extent = [](std::uint64_t count) { return static_cast<int>(std::max<std::uint64_t>(count, 1)); };
    const __halfwarp_surface surface = {static_cast<char*>(array.texels), extent(array.row_bytes), extent(array.height),
                                        extent(array.depth)};
    Allocations& allocations = runtime.allocations();
    const void* block = allocations.allocate(MemoryKind::device, sizeof surface);
    const Allocations::Stretch bytes = allocations.stretch(block, sizeof surface, "the surface");
    std::memcpy(bytes.data, &surface, sizeof surface);
    allocations.note_write(bytes, 0, sizeof surface);
    handle = address_of(block);
    runtime.warn_once(
        "surfaces are ordinary loads and stores of rows here, so their counts and timing differ from a card's");
  });
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t object) {
  return serve([&](Runtime& runtime) {
    if (object != 0) runtime.allocations().release(MemoryKind::device, pointer_to(object));
  });
}
