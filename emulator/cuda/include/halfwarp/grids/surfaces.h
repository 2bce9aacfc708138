// Surface objects, through which a kernel reads and writes a CUDA array. Here they are ordinary loads and stores.
// Left out: layers, cubes and surface references.
#pragma once

#include "../texture_api.h"

typedef unsigned long long cudaSurfaceObject_t;
enum cudaSurfaceBoundaryMode { cudaBoundaryModeZero, cudaBoundaryModeClamp, cudaBoundaryModeTrap };

// What a surface object is the address of.
struct __halfwarp_surface {
  char* texels;
  int row_bytes, rows, planes;
};

__HW_BEGIN_CALLS
cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* object, const struct cudaResourceDesc* resource);
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t object);
__HW_END_CALLS

#ifdef __CUDA__
extern "C++" {
namespace __halfwarp {
// Null if the access is to be left out. `x` counts bytes.
template <class Texel>
__HW_DEVICE Texel* surface_texel(cudaSurfaceObject_t object, int x, int y, int z, cudaSurfaceBoundaryMode mode) {
  const __halfwarp_surface surface = *(const __halfwarp_surface*)object;
  const int near_x = max(min(x, surface.row_bytes - (int)sizeof(Texel)), 0);
  const int near_y = max(min(y, surface.rows - 1), 0);
  const int near_z = max(min(z, surface.planes - 1), 0);
  if (mode != cudaBoundaryModeClamp && (near_x != x || near_y != y || near_z != z)) {
    if (mode == cudaBoundaryModeTrap) __assert_fail("the place is within the surface", "", 0, "");
    return nullptr;
  }
  return (Texel*)(surface.texels + ((long)near_z * surface.rows + near_y) * surface.row_bytes + near_x);
}
}  // namespace __halfwarp

#define __HW_SURFACE_CALLS(dimensions, y, z, ...)                                                 \
  template <class Texel>                                                                          \
  __HW_DEVICE Texel surf##dimensions##read(cudaSurfaceObject_t object, __VA_ARGS__,               \
                                           cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) { \
    const Texel* texel = __halfwarp::surface_texel<Texel>(object, x, y, z, mode);                 \
    return texel != nullptr ? *texel : Texel();                                                   \
  }                                                                                               \
  template <class Texel>                                                                          \
  __HW_DEVICE void surf##dimensions##read(Texel* value, cudaSurfaceObject_t object, __VA_ARGS__,  \
                                          cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {  \
    const Texel* texel = __halfwarp::surface_texel<Texel>(object, x, y, z, mode);                 \
    *value = texel != nullptr ? *texel : Texel();                                                 \
  }                                                                                               \
  template <class Texel>                                                                          \
  __HW_DEVICE void surf##dimensions##write(Texel value, cudaSurfaceObject_t object, __VA_ARGS__,  \
                                           cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) { \
    if (Texel* texel = __halfwarp::surface_texel<Texel>(object, x, y, z, mode)) *texel = value;   \
  }
__HW_SURFACE_CALLS(1D, 0, 0, int x)
__HW_SURFACE_CALLS(2D, y, 0, int x, int y)
__HW_SURFACE_CALLS(3D, y, z, int x, int y, int z)
#undef __HW_SURFACE_CALLS
}
#endif
