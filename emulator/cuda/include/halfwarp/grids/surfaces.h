// Surface objects. A kernel reaches their arrays with ordinary loads and stores. Left out: layers, cubes and
// references.
#pragma once

#include "../texture_api.h"

// It is the address, on the card, of a __halfwarp_surface.
typedef unsigned long long cudaSurfaceObject_t;

struct __halfwarp_surface {
  char* texels;
  int row_bytes, rows, slices;
};

enum cudaSurfaceBoundaryMode { cudaBoundaryModeZero, cudaBoundaryModeClamp, cudaBoundaryModeTrap };

__HW_BEGIN_CALLS
cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* object, const struct cudaResourceDesc* resource);
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t object);
__HW_END_CALLS

#ifdef __CUDA__
extern "C++" {
namespace __halfwarp {

__HW_DEVICE int nearest_below(int place, int end) { return place < 0 ? 0 : place < end ? place : end - 1; }

// Null if the access is to do nothing. `x` is in bytes.
template <class Texel>
__HW_DEVICE Texel* texel_at(cudaSurfaceObject_t object, int x, int y, int z, cudaSurfaceBoundaryMode mode) {
  asm volatile(
      ".pragma \"halfwarp_warning\", \"a surface is read and written as global memory here, so the timing can differ "
      "from a card's\";");
  const __halfwarp_surface surface = *(const __halfwarp_surface*)object;
  const int size = sizeof(Texel);
  if (x % size != 0)
    __assertfail("a surface's x is in bytes, and must be a multiple of the texel's size", __FILE__, __LINE__, "", 1);
  const int column = nearest_below(x / size, surface.row_bytes / size);
  const int row = nearest_below(y, surface.rows), slice = nearest_below(z, surface.slices);
  if (column != x / size || row != y || slice != z) {
    if (mode == cudaBoundaryModeTrap) __assertfail("the place is within the surface", __FILE__, __LINE__, "", 1);
    if (mode == cudaBoundaryModeZero) return nullptr;
  }
  return (Texel*)(surface.texels + ((long long)slice * surface.rows + row) * surface.row_bytes) + column;
}

}  // namespace __halfwarp

#define __HW_LISTED(...) __VA_ARGS__
#define __HW_SURFACE(name, parameters, place)                                                        \
  template <class Texel>                                                                             \
  __HW_DEVICE Texel name##read(cudaSurfaceObject_t object, __HW_LISTED parameters,                   \
                               cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                \
    const Texel* texel = __halfwarp::texel_at<Texel>(object, __HW_LISTED place, mode);               \
    return texel ? *texel : Texel();                                                                 \
  }                                                                                                  \
  template <class Texel>                                                                             \
  __HW_DEVICE void name##read(Texel* value, cudaSurfaceObject_t object, __HW_LISTED parameters,      \
                              cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                 \
    const Texel* texel = __halfwarp::texel_at<Texel>(object, __HW_LISTED place, mode);               \
    *value = texel ? *texel : Texel();                                                               \
  }                                                                                                  \
  template <class Texel>                                                                             \
  __HW_DEVICE void name##write(Texel value, cudaSurfaceObject_t object, __HW_LISTED parameters,      \
                               cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {                \
    if (Texel* texel = __halfwarp::texel_at<Texel>(object, __HW_LISTED place, mode)) *texel = value; \
  }

__HW_SURFACE(surf1D, (int x), (x, 0, 0))
__HW_SURFACE(surf2D, (int x, int y), (x, y, 0))
__HW_SURFACE(surf3D, (int x, int y, int z), (x, y, z))
#undef __HW_SURFACE
#undef __HW_LISTED
}
#endif
