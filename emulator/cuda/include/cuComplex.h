// Complex numbers as two floats or two doubles, for the host and the device.
#pragma once
#pragma GCC system_header

#include "cuda_runtime.h"

#include <math.h>

// A quotient divides by the divisor's length twice, since its square could overflow.
#define __HW_COMPLEX(Complex, T, f)                                                                            \
  typedef T##2 Complex;                                                                                        \
  __HW_ANYWHERE Complex make_##Complex(T real, T imaginary) { return make_##T##2(real, imaginary); }           \
  __HW_ANYWHERE T cuCreal##f(Complex a) { return a.x; }                                                        \
  __HW_ANYWHERE T cuCimag##f(Complex a) { return a.y; }                                                        \
  __HW_ANYWHERE T cuCabs##f(Complex a) { return hypot##f(a.x, a.y); }                                          \
  __HW_ANYWHERE Complex cuConj##f(Complex a) { return make_##Complex(a.x, -a.y); }                             \
  __HW_ANYWHERE Complex cuCadd##f(Complex a, Complex b) { return make_##Complex(a.x + b.x, a.y + b.y); }       \
  __HW_ANYWHERE Complex cuCsub##f(Complex a, Complex b) { return make_##Complex(a.x - b.x, a.y - b.y); }       \
  __HW_ANYWHERE Complex cuCmul##f(Complex a, Complex b) {                                                      \
    return make_##Complex(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                                       \
  }                                                                                                            \
  __HW_ANYWHERE Complex cuCfma##f(Complex a, Complex b, Complex c) { return cuCadd##f(cuCmul##f(a, b), c); }   \
  __HW_ANYWHERE Complex cuCdiv##f(Complex a, Complex b) {                                                      \
    const T length = cuCabs##f(b);                                                                             \
    return cuCmul##f(make_##Complex(a.x / length, a.y / length), make_##Complex(b.x / length, -b.y / length)); \
  }

__HW_COMPLEX(cuFloatComplex, float, f)
__HW_COMPLEX(cuDoubleComplex, double, )
#undef __HW_COMPLEX

typedef cuFloatComplex cuComplex;
__HW_ANYWHERE cuComplex make_cuComplex(float real, float imaginary) { return make_float2(real, imaginary); }
__HW_ANYWHERE cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) { return make_double2(a.x, a.y); }
__HW_ANYWHERE cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a) { return make_float2((float)a.x, (float)a.y); }
