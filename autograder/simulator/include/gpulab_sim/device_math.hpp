// The maths that CUDA adds to the C library's. The fast versions are as exact as the slow here.
#pragma once

// nvcc makes all of these visible in every file, and programs rely on it.
// NOLINTBEGIN(modernize-deprecated-headers)
#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
// NOLINTEND(modernize-deprecated-headers)

#include <limits>
#include <new>

#include "qualifiers.hpp"

// Plain overloads, so that they win over std::min and std::max after `using namespace std`.
#define GPULAB_SIM_MIN_MAX(T)                                    \
  GPULAB_SIM_INTEGER_MIN_MAX(T, T, T)                            \
  GPULAB_SIM_INTEGER_MIN_MAX(unsigned T, unsigned T, unsigned T) \
  GPULAB_SIM_INTEGER_MIN_MAX(unsigned T, T, unsigned T)          \
  GPULAB_SIM_INTEGER_MIN_MAX(unsigned T, unsigned T, T)
#define GPULAB_SIM_INTEGER_MIN_MAX(Result, A, B)                                   \
  GPULAB_SIM_INLINE Result min(A a, B b) { return (Result)b < (Result)a ? b : a; } \
  GPULAB_SIM_INLINE Result max(A a, B b) { return (Result)a < (Result)b ? b : a; }
GPULAB_SIM_MIN_MAX(int)
GPULAB_SIM_MIN_MAX(long)
GPULAB_SIM_MIN_MAX(long long)
#undef GPULAB_SIM_MIN_MAX
#undef GPULAB_SIM_INTEGER_MIN_MAX

GPULAB_SIM_INLINE float min(float a, float b) { return fminf(a, b); }
GPULAB_SIM_INLINE float max(float a, float b) { return fmaxf(a, b); }
GPULAB_SIM_INLINE double min(double a, double b) { return fmin(a, b); }
GPULAB_SIM_INLINE double max(double a, double b) { return fmax(a, b); }
GPULAB_SIM_INLINE double min(float a, double b) { return fmin(a, b); }
GPULAB_SIM_INLINE double max(float a, double b) { return fmax(a, b); }
GPULAB_SIM_INLINE double min(double a, float b) { return fmin(a, b); }
GPULAB_SIM_INLINE double max(double a, float b) { return fmax(a, b); }
GPULAB_SIM_INLINE unsigned umin(unsigned a, unsigned b) { return min(a, b); }
GPULAB_SIM_INLINE unsigned umax(unsigned a, unsigned b) { return max(a, b); }
GPULAB_SIM_INLINE long long llmin(long long a, long long b) { return min(a, b); }
GPULAB_SIM_INLINE long long llmax(long long a, long long b) { return max(a, b); }
GPULAB_SIM_INLINE unsigned long long ullmin(unsigned long long a, unsigned long long b) {
  return min(a, b);
}
GPULAB_SIM_INLINE unsigned long long ullmax(unsigned long long a, unsigned long long b) {
  return max(a, b);
}

namespace gpulab_sim::math {

template <class T>
GPULAB_SIM_INLINE void sin_cos(double x, T* sine, T* cosine) {
  *sine = static_cast<T>(::sin(x));
  *cosine = static_cast<T>(::cos(x));
}
GPULAB_SIM_INLINE double half_turns(double x) { return ::remainder(x, 2.0) * M_PI; }

/// A GPU goes by the logarithm, so a negative base gives NaN.
GPULAB_SIM_INLINE float fast_power(float x, float y) {
  return x > 0 ? ::powf(x, y) : ::fabsf(::exp2f(y * ::log2f(x)));
}

/// Where the falling function `f` takes `value`, by bisection. Beyond 28, erf and erfc are flat.
template <class Function>
double solve(Function f, double value) {
  double low = -28;
  double high = 28;
  if (!(value < f(low) && value > f(high)))
    return value == f(low) ? -HUGE_VAL : value == f(high) ? HUGE_VAL : NAN;
  double middle = 0;
  for (; low < middle && middle < high && f(middle) != value; middle = (low + high) / 2) {
    (f(middle) > value ? low : high) = middle;
  }
  return middle;
}

/// exp(x * x) * erfc(x), whose factors leave the range of numbers long before it does.
template <class T = long double>
T scaled_erfc(double x) {
  if (x < 50) return expl(T{x} * x) * erfcl(x);
  const T y = 0.5 / x / x;
  return M_2_SQRTPI / 2 / x * (1 - y * (1 - 3 * y * (1 - 5 * y * (1 - 7 * y * (1 - 9 * y)))));
}

/// The modified Bessel function of the first kind and order 0 or 1, by its series.
template <class T = long double>
T bessel(int order, double x) {
  T term = order == 0 ? 1 : x / 2;
  T sum = 0;
  for (int k = 1; sum + term != sum && k < 1000; ++k) {
    sum += term;
    term *= T{x} * x / (4 * k * (k + order));
  }
  return sum;
}

template <class T>
GPULAB_SIM_INLINE double length(int count, const T* values) {
  double result = 0;
  for (int i = 0; i < count; ++i) result = ::hypot(result, double{values[i]});
  return result;
}

}  // namespace gpulab_sim::math

// Macros, because the C library has taken these names, and its sincos would write unseen.
#define __sinf ::sinf
#define __cosf ::cosf
#define __tanf ::tanf
#define __tanhf ::tanhf
#define __expf ::expf
#define __exp10f ::exp10f
#define __logf ::logf
#define __log2f ::log2f
#define __log10f ::log10f
#define __powf ::gpulab_sim::math::fast_power
#define __sincosf ::gpulab_sim::math::sin_cos<float>
#define sincosf(...) ::gpulab_sim::math::sin_cos<float>(__VA_ARGS__)
#define sincos(...) ::gpulab_sim::math::sin_cos(__VA_ARGS__)

// Templates give way to the C library's own versions, where it has them.
#define GPULAB_SIM_UNARY(name, formula)         \
  template <class = void>                       \
  GPULAB_SIM_INLINE double name(double x) {     \
    return formula;                             \
  }                                             \
  template <class = void>                       \
  GPULAB_SIM_INLINE float name(float x) {       \
    return static_cast<float>(name(double{x})); \
  }                                             \
  template <class = void>                       \
  GPULAB_SIM_INLINE float name##f(float x) {    \
    return name(x);                             \
  }
GPULAB_SIM_UNARY(rsqrt, 1 / sqrt(x))
GPULAB_SIM_UNARY(rcbrt, 1 / cbrt(x))
GPULAB_SIM_UNARY(sinpi, x == rint(x) ? x * 0 : sin(gpulab_sim::math::half_turns(x)))
GPULAB_SIM_UNARY(cospi, sinpi(remainder(x, 2.0) + 0.5))
GPULAB_SIM_UNARY(normcdf, erfc(-x* M_SQRT1_2) / 2)
GPULAB_SIM_UNARY(erfinv, gpulab_sim::math::solve([](double y) { return -erf(y); }, -x))
GPULAB_SIM_UNARY(erfcinv, gpulab_sim::math::solve([](double y) { return erfc(y); }, x))
GPULAB_SIM_UNARY(normcdfinv, -M_SQRT2* erfcinv(2 * x))
GPULAB_SIM_UNARY(erfcx, static_cast<double>(gpulab_sim::math::scaled_erfc(x)))
GPULAB_SIM_UNARY(cyl_bessel_i0, static_cast<double>(gpulab_sim::math::bessel(0, x)))
GPULAB_SIM_UNARY(cyl_bessel_i1, static_cast<double>(gpulab_sim::math::bessel(1, x)))
#undef GPULAB_SIM_UNARY

GPULAB_SIM_INLINE void sincospi(double x, double* sine, double* cosine) {
  *sine = sinpi(x);
  *cosine = cospi(x);
}
GPULAB_SIM_INLINE void sincospi(float x, float* sine, float* cosine) {
  *sine = sinpif(x);
  *cosine = cospif(x);
}
GPULAB_SIM_INLINE void sincospif(float x, float* sine, float* cosine) { sincospi(x, sine, cosine); }

#define GPULAB_SIM_NORMS(T, f)                                                                  \
  GPULAB_SIM_INLINE T rhypot##f(T x, T y) { return 1 / hypot##f(x, y); }                        \
  GPULAB_SIM_INLINE T norm3d##f(T x, T y, T z) { return hypot##f(hypot##f(x, y), z); }          \
  GPULAB_SIM_INLINE T norm4d##f(T x, T y, T z, T w) { return hypot##f(norm3d##f(x, y, z), w); } \
  GPULAB_SIM_INLINE T norm##f(int count, const T* values) {                                     \
    return static_cast<T>(gpulab_sim::math::length(count, values));                             \
  }                                                                                             \
  GPULAB_SIM_INLINE T rnorm3d##f(T x, T y, T z) { return 1 / norm3d##f(x, y, z); }              \
  GPULAB_SIM_INLINE T rnorm4d##f(T x, T y, T z, T w) { return 1 / norm4d##f(x, y, z, w); }      \
  GPULAB_SIM_INLINE T rnorm##f(int count, const T* values) { return 1 / norm##f(count, values); }
GPULAB_SIM_NORMS(float, f)
GPULAB_SIM_NORMS(double, )
#undef GPULAB_SIM_NORMS

GPULAB_SIM_INLINE double fdivide(double x, double y) { return x / y; }
GPULAB_SIM_INLINE float fdividef(float x, float y) { return x / y; }
GPULAB_SIM_INLINE float __fdividef(float x, float y) {
  return fabsf(y) > 0x1p126F ? x * copysignf(0, y) : x / y;  // a GPU takes 1 / y for zero there
}
GPULAB_SIM_INLINE float __saturatef(float x) { return fminf(fmaxf(x, 0), 1); }
GPULAB_SIM_INLINE float __frsqrt_rn(float x) { return rsqrtf(x); }
