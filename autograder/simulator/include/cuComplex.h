// CUDA's complex numbers, for the host and the device.
#pragma once

#include <math.h>

#include "gpulab_sim/vector_types.hpp"

#define GPULAB_SIM_COMPLEX(Complex, T, f)                                                      \
  using Complex = T##2;                                                                        \
  GPULAB_SIM_INLINE Complex make_##Complex(T real, T imaginary) { return {real, imaginary}; }  \
  GPULAB_SIM_INLINE T cuCreal##f(Complex a) { return a.x; }                                    \
  GPULAB_SIM_INLINE T cuCimag##f(Complex a) { return a.y; }                                    \
  GPULAB_SIM_INLINE T cuCabs##f(Complex a) { return hypot##f(a.x, a.y); }                      \
  GPULAB_SIM_INLINE Complex cuConj##f(Complex a) { return {a.x, -a.y}; }                       \
  GPULAB_SIM_INLINE Complex cuCadd##f(Complex a, Complex b) { return {a.x + b.x, a.y + b.y}; } \
  GPULAB_SIM_INLINE Complex cuCsub##f(Complex a, Complex b) { return {a.x - b.x, a.y - b.y}; } \
  GPULAB_SIM_INLINE Complex cuCmul##f(Complex a, Complex b) {                                  \
    return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};                                     \
  }                                                                                            \
  GPULAB_SIM_INLINE Complex cuCfma##f(Complex a, Complex b, Complex c) {                       \
    return cuCadd##f(cuCmul##f(a, b), c);                                                      \
  }                                                                                            \
  GPULAB_SIM_INLINE Complex cuCdiv##f(Complex a, Complex b) {                                  \
    const long double x = b.x, y = b.y, square = x * x + y * y; /* too wide to overflow */     \
    return {T((a.x * x + a.y * y) / square), T((a.y * x - a.x * y) / square)};                 \
  }
GPULAB_SIM_COMPLEX(cuFloatComplex, float, f)
GPULAB_SIM_COMPLEX(cuDoubleComplex, double, )
#undef GPULAB_SIM_COMPLEX

using cuComplex = cuFloatComplex;
GPULAB_SIM_INLINE cuComplex make_cuComplex(float real, float imaginary) {
  return {real, imaginary};
}
GPULAB_SIM_INLINE cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) { return {a.x, a.y}; }
GPULAB_SIM_INLINE cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a) {
  return {float(a.x), float(a.y)};
}
