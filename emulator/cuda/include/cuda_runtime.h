// Everything that a CUDA file may use without including anything; it is force-included ahead of each one.
// Left out: the driver API.
#pragma once
// Only in a system header may a __device__ function overload a constexpr one of the standard library.
#pragma GCC system_header

#if defined(__CUDA_ARCH__) && defined(__HW_ARCH)
#undef __CUDA_ARCH__
#define __CUDA_ARCH__ __HW_ARCH
#endif

#include "halfwarp/qualifiers.h"

#ifdef __CUDA__
// These come before any standard header, whose using-declarations then carry them into std.
#include "halfwarp/math.h"
#include "halfwarp/math_overloads.h"
#include "halfwarp/min_max.h"

#include "halfwarp/intrinsics/host_math.h"

#include "halfwarp/c_library.h"

#include "halfwarp/atomics.h"
#include "halfwarp/builtin_variables.h"
#include "halfwarp/conversions.h"
#include "halfwarp/dialect.h"
#include "halfwarp/float_intrinsics.h"
#include "halfwarp/integer_intrinsics.h"
#include "halfwarp/intrinsics/packed.h"
#include "halfwarp/memory_intrinsics.h"
#include "halfwarp/synchronization.h"
#include "halfwarp/textures.h"
#include "halfwarp/warp.h"
#endif

#include "halfwarp/graph_api.h"
#include "halfwarp/grids/launch_api.h"
#include "halfwarp/grids/surfaces.h"
#include "halfwarp/grids/volume_api.h"
#include "halfwarp/host_api.h"
#include "halfwarp/queries/calls.h"
#include "halfwarp/queries/memory_pools.h"
#include "halfwarp/texture_api.h"

#ifdef __cplusplus
// A program may include this file inside extern "C".
extern "C++" {
#include "halfwarp/host_overloads.h"
#include "halfwarp/queries/occupancy.h"
#include "halfwarp/texture_references.h"
}
#endif
