// The host's types and functions for arrays, texture objects and texture references.
// Left out: 3D arrays, layers, mipmaps and surfaces.
#pragma once

#include "host_types.h"
#include "vectors.h"

typedef unsigned long long cudaTextureObject_t;
typedef struct cudaArray* cudaArray_t;
typedef const struct cudaArray* cudaArray_const_t;

enum cudaChannelFormatKind {
  cudaChannelFormatKindSigned,
  cudaChannelFormatKindUnsigned,
  cudaChannelFormatKindFloat,
  cudaChannelFormatKindNone
};
enum cudaResourceType { cudaResourceTypeArray = 0, cudaResourceTypeLinear = 2, cudaResourceTypePitch2D = 3 };
enum cudaTextureAddressMode { cudaAddressModeWrap, cudaAddressModeClamp, cudaAddressModeMirror, cudaAddressModeBorder };
enum cudaTextureFilterMode { cudaFilterModePoint, cudaFilterModeLinear };
enum cudaTextureReadMode { cudaReadModeElementType, cudaReadModeNormalizedFloat };
enum { cudaTextureType1D = 1, cudaTextureType2D, cudaTextureType3D };

struct cudaChannelFormatDesc {
  int x, y, z, w;  // bits
  cudaChannelFormatKind f;
};

struct cudaResourceDesc {
  cudaResourceType resType;
  union {
    struct {
      cudaArray_t array;
    } array;
    struct {
      void* devPtr;
      cudaChannelFormatDesc desc;
      size_t sizeInBytes;
    } linear;
    struct {
      void* devPtr;
      cudaChannelFormatDesc desc;
      size_t width, height, pitchInBytes;
    } pitch2D;
  } res;
};

struct cudaTextureDesc {
  cudaTextureAddressMode addressMode[3];
  cudaTextureFilterMode filterMode;
  cudaTextureReadMode readMode;
  int normalizedCoords;
};

struct textureReference {
  int normalized;
  cudaTextureFilterMode filterMode;
  cudaTextureAddressMode addressMode[3];
  cudaChannelFormatDesc channelDesc;
};

// On the device, clang makes a variable of this type a .texref.
template <class Texel, int Dimensions = 1, cudaTextureReadMode Mode = cudaReadModeElementType>
struct __HW_QUALIFIER(device_builtin_texture_type) texture : textureReference {};

#pragma GCC visibility push(default)
extern "C" {
cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind kind);
cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format, size_t width, size_t height = 0,
                            unsigned flags = 0);
cudaError_t cudaFreeArray(cudaArray_t array);
cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x_bytes, size_t y, const void* from, size_t bytes,
                              cudaMemcpyKind kind);
cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x_bytes, size_t y, const void* from, size_t pitch,
                                size_t width_bytes, size_t height, cudaMemcpyKind kind);
cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t x_bytes, size_t y, size_t bytes,
                                cudaMemcpyKind kind);
cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from, size_t x_bytes, size_t y,
                                  size_t width_bytes, size_t height, cudaMemcpyKind kind);
cudaError_t cudaCreateTextureObject(cudaTextureObject_t* object, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* description, const struct cudaResourceViewDesc* view);
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t object);

// What all the ways to bind a reference come to. With no resource, it unbinds.
cudaError_t __halfwarpBindTexture(const textureReference* reference, const cudaResourceDesc* resource,
                                  cudaTextureReadMode mode, size_t* offset);
}
#pragma GCC visibility pop

namespace __halfwarp {
template <class Channel>
cudaChannelFormatDesc format_of(const Channel*, int channels) {
  const int bits = 8 * sizeof(Channel);
  const cudaChannelFormatKind kind = Channel(0.5) > 0  ? cudaChannelFormatKindFloat
                                     : Channel(-1) < 0 ? cudaChannelFormatKindSigned
                                                       : cudaChannelFormatKindUnsigned;
  return {bits, channels > 1 ? bits : 0, channels > 2 ? bits : 0, channels > 3 ? bits : 0, kind};
}
template <class Vector, class Channel = decltype(Vector::x)>
cudaChannelFormatDesc texel_format(int) {
  return format_of((const Channel*)0, sizeof(Vector) / sizeof(Channel));
}
template <class Scalar>
cudaChannelFormatDesc texel_format(...) {
  return format_of((const Scalar*)0, 1);
}
}  // namespace __halfwarp

template <class Texel>
cudaChannelFormatDesc cudaCreateChannelDesc() {
  return __halfwarp::texel_format<Texel>(0);
}

#define __HW_FOR_REFERENCES template <class Texel, int Dimensions, cudaTextureReadMode Mode>
#define __HW_REFERENCE const texture<Texel, Dimensions, Mode>& reference

__HW_FOR_REFERENCES cudaError_t cudaBindTexture(size_t* offset, __HW_REFERENCE, const void* data,
                                                const cudaChannelFormatDesc& format, size_t bytes = ~0U) {
  cudaResourceDesc resource = {cudaResourceTypeLinear, {}};
  resource.res.linear = {(void*)data, format, bytes};
  return __halfwarpBindTexture(&reference, &resource, Mode, offset);
}
__HW_FOR_REFERENCES cudaError_t cudaBindTexture(size_t* offset, __HW_REFERENCE, const void* data, size_t bytes = ~0U) {
  return cudaBindTexture(offset, reference, data, cudaCreateChannelDesc<Texel>(), bytes);
}
__HW_FOR_REFERENCES cudaError_t cudaBindTexture2D(size_t* offset, __HW_REFERENCE, const void* data,
                                                  const cudaChannelFormatDesc& format, size_t width, size_t height,
                                                  size_t pitch) {
  cudaResourceDesc resource = {cudaResourceTypePitch2D, {}};
  resource.res.pitch2D = {(void*)data, format, width, height, pitch};
  return __halfwarpBindTexture(&reference, &resource, Mode, offset);
}
__HW_FOR_REFERENCES cudaError_t cudaBindTexture2D(size_t* offset, __HW_REFERENCE, const void* data, size_t width,
                                                  size_t height, size_t pitch) {
  return cudaBindTexture2D(offset, reference, data, cudaCreateChannelDesc<Texel>(), width, height, pitch);
}
// An array has its own format.
__HW_FOR_REFERENCES cudaError_t cudaBindTextureToArray(__HW_REFERENCE, cudaArray_const_t array,
                                                       const cudaChannelFormatDesc& = {}) {
  const cudaResourceDesc resource = {cudaResourceTypeArray, {{(cudaArray_t)array}}};
  return __halfwarpBindTexture(&reference, &resource, Mode, 0);
}
#undef __HW_REFERENCE
#undef __HW_FOR_REFERENCES

inline cudaError_t cudaUnbindTexture(const textureReference& reference) {
  return __halfwarpBindTexture(&reference, 0, cudaReadModeElementType, 0);
}
