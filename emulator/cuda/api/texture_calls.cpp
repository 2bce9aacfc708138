// The calls for arrays, texture objects, texture references and surfaces.
#include <algorithm>
#include <cstring>

#include "emulator/cuda/api/host_process.hpp"

using namespace halfwarp;
using namespace halfwarp::cuda;

namespace {

/// A reference may start anywhere, but an object may not.
void require_aligned(const cudaResourceDesc& resource) {
  constexpr size_t kPitchStep = 32;  // an H100's
  if (resource.resType == cudaResourceTypeArray) return;
  const bool is_pitched = resource.resType == cudaResourceTypePitch2D;
  const void* start = is_pitched ? resource.res.pitch2D.devPtr : resource.res.linear.devPtr;
  require_valid(address_of(start) % GlobalMemory::kAlignment == 0,
                "the texture's memory must start at a multiple of textureAlignment");
  require_valid(!is_pitched || resource.res.pitch2D.pitchInBytes % kPitchStep == 0,
                "a texture's pitch must be a multiple of 32 bytes; cudaMallocPitch gives one");
}

Task to_array_task(cudaArray_t to, size_t x_bytes, size_t y, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return [=](Runtime& runtime) {
    require_device_side(kind, cudaMemcpyHostToDevice, "array");
    runtime.copier().copy(runtime.textures().rows_of(to, x_bytes, y).start, from, bytes, kind);
  };
}

Task rows_to_array_task(cudaArray_t to, size_t x_bytes, size_t y, Rows from, size_t width_bytes, size_t height,
                        cudaMemcpyKind kind) {
  return [=](Runtime& runtime) {
    require_device_side(kind, cudaMemcpyHostToDevice, "array");
    runtime.copier().copy(runtime.textures().rows_of(to, x_bytes, y, width_bytes, height), from, width_bytes, height,
                          kind);
  };
}

}  // namespace

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format, size_t width, size_t height,
                            unsigned flags) {
  return serve([&](Runtime& runtime) {
    require_flags(flags, cudaArraySurfaceLoadStore | cudaArrayTextureGather);
    given(array) = runtime.textures().allocate_array(given(format), width, height);
    (*array)->flags = flags;
  });
}

cudaError_t cudaFreeArray(cudaArray_t array) {
  return serve([&](Runtime& runtime) { runtime.textures().release_array(array); });
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x_bytes, size_t y, const void* from, size_t bytes,
                              cudaMemcpyKind kind) {
  return serve(to_array_task(to, x_bytes, y, from, bytes, kind));
}

cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t x_bytes, size_t y, size_t bytes,
                                cudaMemcpyKind kind) {
  return serve([&](Runtime& runtime) {
    require_device_side(kind, cudaMemcpyDeviceToHost, "array");
    runtime.copier().copy(to, runtime.textures().rows_of(from, x_bytes, y).start, bytes, kind);
  });
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x_bytes, size_t y, const void* from, size_t pitch,
                                size_t width_bytes, size_t height, cudaMemcpyKind kind) {
  return serve(rows_to_array_task(to, x_bytes, y, {from, pitch}, width_bytes, height, kind));
}

cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from, size_t x_bytes, size_t y,
                                  size_t width_bytes, size_t height, cudaMemcpyKind kind) {
  return serve([&](Runtime& runtime) {
    require_device_side(kind, cudaMemcpyDeviceToHost, "array");
    runtime.copier().copy({to, pitch}, runtime.textures().rows_of(from, x_bytes, y, width_bytes, height), width_bytes,
                          height, kind);
  });
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x_bytes, size_t y, const void* from, size_t bytes,
                                   cudaMemcpyKind kind, cudaStream_t stream) {
  return enqueue(stream, cudaGraphNodeTypeMemcpy, to_array_task(to, x_bytes, y, from, bytes, kind));
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x_bytes, size_t y, const void* from, size_t pitch,
                                     size_t width_bytes, size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
  return enqueue(stream, cudaGraphNodeTypeMemcpy,
                 rows_to_array_task(to, x_bytes, y, {from, pitch}, width_bytes, height, kind));
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* object, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* description, const cudaResourceViewDesc* view) {
  return serve([&](Runtime& runtime) {
    if (view != nullptr) throw CallError(cudaErrorNotSupported, "resource views are not supported");
    require_aligned(given(resource));
    given(object) = runtime.textures().create(*resource, given(description));
  });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t object) {
  return serve([&](Runtime& runtime) { runtime.textures().destroy(object); });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* object, const cudaResourceDesc* resource) {
  return serve([&](Runtime& runtime) {
    given(object) = 0;
    require_valid(given(resource).resType == cudaResourceTypeArray, "a surface needs an array");
    const cudaArray& array = runtime.textures().known(resource->res.array.array);
    const auto count = [](std::uint64_t size) { return static_cast<int>(std::max<std::uint64_t>(size, 1)); };
    const __halfwarp_surface surface = {static_cast<char*>(array.texels), count(array.row_bytes), count(array.height),
                                        count(array.depth)};
    Allocations& allocations = runtime.allocations();
    const void* place = allocations.allocate(MemoryKind::device, sizeof surface);
    const Allocations::Stretch stretch = allocations.stretch(place, sizeof surface, "the surface");
    std::memcpy(stretch.data, &surface, sizeof surface);
    allocations.note_write(stretch, 0, sizeof surface);
    *object = address_of(place);
  });
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t object) {
  return serve([&](Runtime& runtime) { runtime.allocations().release(MemoryKind::device, pointer_to(object)); });
}

// On the device, a reference is a variable that holds a handle.
cudaError_t __halfwarpBindTexture(const textureReference* reference, const cudaResourceDesc* resource,
                                  cudaTextureReadMode mode, size_t* offset) {
  const auto work = [&](Runtime& runtime) {
    Array& variable = runtime.modules().variable(reference).data;
    cudaTextureDesc description = {};
    description.filterMode = reference->filterMode;
    description.readMode = mode;
    description.normalizedCoords = reference->normalized;
    std::ranges::copy(reference->addressMode, description.addressMode);
    const std::uint64_t handle = resource != nullptr ? runtime.textures().create(*resource, description) : 0;
    if (variable.type() == Type::u64) {  // else no kernel uses it
      runtime.textures().destroy(variable.bits(0));
      variable.set_bits(0, handle);
    }
    if (offset != nullptr) *offset = 0;
  };
  return serve(work, Kind::work, "cudaBindTexture");
}
