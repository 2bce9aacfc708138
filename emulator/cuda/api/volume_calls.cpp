// The calls for memory and arrays of three dimensions.
#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "emulator/cuda/api/host_process.hpp"
#include "emulator/cuda/api/tasks.hpp"

using namespace halfwarp;
using namespace halfwarp::cuda;

namespace {

bool fits_within(std::uint64_t start, std::uint64_t length, std::uint64_t side) {
  return start <= side && length <= side - start;
}

bool is_empty_extent(const cudaExtent& extent) { return extent.width == 0 || extent.height == 0 || extent.depth == 0; }

/// `at.x` is in bytes. An absurd place saturates, so that it cannot wrap round to a real one.
Rows rows_from(const void* start, std::uint64_t pitch, std::uint64_t height, cudaPos at) {
  const std::uint64_t slice_pitch = byte_size(Type::u8, {pitch, height});
  std::uint64_t address = address_of(start);
  for (const std::uint64_t more :
       {byte_size(Type::u8, {at.z, slice_pitch}), byte_size(Type::u8, {at.y, pitch}), std::uint64_t{at.x}})
    address += std::min(more, UINT64_MAX - address);
  return {pointer_to(address), pitch, slice_pitch};
}

/// The extent's width is in bytes.
Rows rows_in_memory(const cudaPitchedPtr& memory, cudaPos at, const cudaExtent& extent, cudaError_t pitch_code,
                    std::string_view role) {
  if (!fits_within(at.x, extent.width, memory.pitch)) {
    throw CallError(extent.width > memory.pitch ? pitch_code : cudaErrorInvalidValue,
                    fmt::format("a row of {} bytes from byte {} does not fit the pitch of {}, which is {}",
                                extent.width, at.x, role, memory.pitch));
  }
  if ((extent.depth > 1 || at.z != 0) && !fits_within(at.y, extent.height, memory.ysize)) {
    throw CallError(extent.height > memory.ysize ? pitch_code : cudaErrorInvalidValue,
                    fmt::format("{} rows from row {} do not fit a slice of {}, whose ysize is {}", extent.height, at.y,
                                role, memory.ysize));
  }
  return rows_from(memory.ptr, memory.pitch, memory.ysize, at);
}

std::uint64_t texel_bytes_of(const cudaArray& array) { return array.row_bytes / array.width; }

Rows rows_in_array(const cudaArray& array, cudaPos at, const cudaExtent& extent) {
  const std::uint64_t height = std::max<std::uint64_t>(array.height, 1);
  const std::uint64_t depth = std::max<std::uint64_t>(array.depth, 1);
  if (!fits_within(at.x, extent.width, array.width) || !fits_within(at.y, extent.height, height) ||
      !fits_within(at.z, extent.depth, depth)) {
    throw CallError(cudaErrorInvalidValue,
                    fmt::format("the copy goes past the edge of the array, which has {} x {} x {} texels; with an "
                                "array, the extent's width counts texels, not bytes",
                                array.width, height, depth));
  }
  return rows_from(array.texels, array.row_bytes, height, {at.x * texel_bytes_of(array), at.y, at.z});
}

void copy_volume(Runtime& runtime, const cudaMemcpy3DParms& copy) {
  require_valid((copy.srcArray == nullptr) != (copy.srcPtr.ptr == nullptr) &&
                    (copy.dstArray == nullptr) != (copy.dstPtr.ptr == nullptr),
                "each side needs either an array or a pointer; clear the parameters before filling them in");
  std::optional<std::uint64_t> texel_bytes;
  for (const cudaArray* array : {copy.srcArray, copy.dstArray}) {
    if (array == nullptr) continue;
    const std::uint64_t own = texel_bytes_of(runtime.textures().known(array));
    require_valid(texel_bytes.value_or(own) == own, "the two arrays have texels of different sizes");
    texel_bytes = own;
  }
  if (copy.srcArray != nullptr) require_device_side(copy.kind, cudaMemcpyDeviceToHost, "array");
  if (copy.dstArray != nullptr) require_device_side(copy.kind, cudaMemcpyHostToDevice, "array");
  if (is_empty_extent(copy.extent)) return;
  cudaExtent in_bytes = copy.extent;
  in_bytes.width = byte_size(Type::u8, {in_bytes.width, texel_bytes.value_or(1)});
  // An array is looked at first, since it shows best that a width is in the wrong unit.
  Rows from;
  Rows to;
  if (copy.srcArray != nullptr) from = rows_in_array(*copy.srcArray, copy.srcPos, copy.extent);
  if (copy.dstArray != nullptr) to = rows_in_array(*copy.dstArray, copy.dstPos, copy.extent);
  if (copy.srcArray == nullptr)
    from = rows_in_memory(copy.srcPtr, copy.srcPos, in_bytes, cudaErrorInvalidPitchValue, "the source");
  if (copy.dstArray == nullptr)
    to = rows_in_memory(copy.dstPtr, copy.dstPos, in_bytes, cudaErrorInvalidPitchValue, "the destination");
  runtime.copier().copy(to, from, in_bytes.width, in_bytes.height, copy.kind, in_bytes.depth);
}

void fill_volume(Runtime& runtime, const cudaPitchedPtr& memory, int value, const cudaExtent& extent) {
  if (is_empty_extent(extent)) return;
  runtime.copier().fill(rows_in_memory(memory, {}, extent, cudaErrorInvalidValue, "the destination"), value,
                        extent.width, extent.height, extent.depth);
}

}  // namespace

Task halfwarp::cuda::volume_copy_task(const cudaMemcpy3DParms& copy) {
  return [copy](Runtime& runtime) { copy_volume(runtime, copy); };
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* memory, cudaExtent extent) {
  return serve([&](Runtime& runtime) {
    cudaPitchedPtr& made = given(memory);
    made = {nullptr, 0, extent.width, extent.height};
    if (is_empty_extent(extent)) return;
    made.pitch = std::max<std::uint64_t>(round_up(extent.width, GlobalMemory::kAlignment), extent.width);
    made.ptr = runtime.allocations().allocate(MemoryKind::device,
                                              byte_size(Type::u8, {made.pitch, extent.height, extent.depth}));
  });
}

cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* format, cudaExtent extent,
                              unsigned flags) {
  return serve([&](Runtime& runtime) {
    if ((flags & (cudaArrayLayered | cudaArrayCubemap)) != 0)
      throw CallError(cudaErrorNotSupported, "layered and cube arrays are not emulated");
    require_flags(flags, cudaArraySurfaceLoadStore | cudaArrayTextureGather);
    cudaArray_t& made = given(array);
    made = runtime.textures().allocate_array(given(format), extent.width, extent.height, extent.depth);
    made->flags = flags;
  });
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc* format, cudaExtent* extent, unsigned* flags, cudaArray_t array) {
  return serve([&](Runtime& runtime) {
    const cudaArray& own = runtime.textures().known(array);
    if (format != nullptr) *format = own.format;
    if (extent != nullptr) *extent = {own.width, own.height, own.depth};
    if (flags != nullptr) *flags = own.flags;
  });
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* format, cudaArray_const_t array) {
  return serve([&](Runtime& runtime) { given(format) = runtime.textures().known(array).format; });
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy) {
  return serve([&](Runtime& runtime) { copy_volume(runtime, given(copy)); });
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream) {
  if (copy == nullptr) return cudaMemcpy3D(copy);
  return enqueue(stream, cudaGraphNodeTypeMemcpy, volume_copy_task(*copy));
}

cudaError_t cudaMemset3D(cudaPitchedPtr memory, int value, cudaExtent extent) {
  return serve([&](Runtime& runtime) { fill_volume(runtime, memory, value, extent); });
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr memory, int value, cudaExtent extent, cudaStream_t stream) {
  return enqueue(stream, cudaGraphNodeTypeMemset,
                 [=](Runtime& runtime) { fill_volume(runtime, memory, value, extent); });
}
