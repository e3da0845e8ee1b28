// Arithmetic, comparisons and maths in 16 bits. Read once for each format: see family.hpp.
// A double has enough digits that rounding its sum, product, quotient or root again does no harm.

#define GPULAB_SIM_UNARY(name, name2, formula)          \
  GPULAB_SIM_INLINE GPULAB_SIM_H name(GPULAB_SIM_H a) { \
    const double x = float(a);                          \
    return formula;                                     \
  }                                                     \
  GPULAB_SIM_INLINE GPULAB_SIM_H2 name2(GPULAB_SIM_H2 a) { return {name(a.x), name(a.y)}; }
#define GPULAB_SIM_BINARY(name, name2, formula)                             \
  GPULAB_SIM_INLINE GPULAB_SIM_H name(GPULAB_SIM_H a, GPULAB_SIM_H b) {     \
    const double x = float(a), y = float(b);                                \
    return formula;                                                         \
  }                                                                         \
  GPULAB_SIM_INLINE GPULAB_SIM_H2 name2(GPULAB_SIM_H2 a, GPULAB_SIM_H2 b) { \
    return {name(a.x, b.x), name(a.y, b.y)};                                \
  }
#define GPULAB_SIM_BASIC(name, op)                           \
  GPULAB_SIM_BINARY(__h##name, __h##name##2, x op y)         \
  GPULAB_SIM_BINARY(__h##name##_rn, __h##name##2_rn, x op y) \
  GPULAB_SIM_BINARY(__h##name##_sat, __h##name##2_sat, gpulab_sim::float16::saturated(x op y))
GPULAB_SIM_BASIC(add, +)
GPULAB_SIM_BASIC(sub, -)
GPULAB_SIM_BASIC(mul, *)
GPULAB_SIM_BINARY(__hdiv, __h2div, x / y)
GPULAB_SIM_BINARY(__hmax, __hmax2, gpulab_sim::float16::larger(x, y))
GPULAB_SIM_BINARY(__hmin, __hmin2, -gpulab_sim::float16::larger(-x, -y))
GPULAB_SIM_BINARY(__hmax_nan, __hmax2_nan, std::isunordered(x, y) ? NAN : float(__hmax(a, b)))
GPULAB_SIM_BINARY(__hmin_nan, __hmin2_nan, std::isunordered(x, y) ? NAN : float(__hmin(a, b)))
GPULAB_SIM_UNARY(__hneg, __hneg2, -x)
GPULAB_SIM_UNARY(__habs, __habs2, std::fabs(x))

// Each has a twin with a `u`, which is true if either value is a NaN.
#define GPULAB_SIM_COMPARISON(name, formula)                                       \
  GPULAB_SIM_INLINE bool __h##name(GPULAB_SIM_H a, GPULAB_SIM_H b) {               \
    const float x = a, y = b;                                                      \
    return formula;                                                                \
  }                                                                                \
  GPULAB_SIM_INLINE GPULAB_SIM_H2 __h##name##2(GPULAB_SIM_H2 a, GPULAB_SIM_H2 b) { \
    return {__h##name(a.x, b.x), __h##name(a.y, b.y)};                             \
  }                                                                                \
  GPULAB_SIM_INLINE bool __hb##name##2(GPULAB_SIM_H2 a, GPULAB_SIM_H2 b) {         \
    return __h##name(a.x, b.x) && __h##name(a.y, b.y);                             \
  }                                                                                \
  GPULAB_SIM_INLINE unsigned __h##name##2_mask(GPULAB_SIM_H2 a, GPULAB_SIM_H2 b) { \
    return __h##name(a.x, b.x) * 0xffffU | __h##name(a.y, b.y) * 0xffff0000U;      \
  }
#define GPULAB_SIM_COMPARISONS(name, op)                         \
  GPULAB_SIM_COMPARISON(name, !std::isunordered(x, y) && x op y) \
  GPULAB_SIM_COMPARISON(name##u, std::isunordered(x, y) || x op y)
GPULAB_SIM_COMPARISONS(eq, ==)
GPULAB_SIM_COMPARISONS(ne, !=)
GPULAB_SIM_COMPARISONS(lt, <)
GPULAB_SIM_COMPARISONS(le, <=)
GPULAB_SIM_COMPARISONS(gt, >)
GPULAB_SIM_COMPARISONS(ge, >=)
GPULAB_SIM_INLINE bool __hisnan(GPULAB_SIM_H a) { return std::isnan(float(a)); }
GPULAB_SIM_INLINE GPULAB_SIM_H2 __hisnan2(GPULAB_SIM_H2 a) { return __hneu2(a, a); }
GPULAB_SIM_INLINE int __hisinf(GPULAB_SIM_H a) { return __builtin_isinf_sign(float(a)); }

// The shuffles promote their value with this one, so a program cannot switch it off.
GPULAB_SIM_INLINE GPULAB_SIM_H operator+(GPULAB_SIM_H a) { return a; }
GPULAB_SIM_INLINE GPULAB_SIM_H2 operator+(GPULAB_SIM_H2 a) { return a; }

#define GPULAB_SIM_OPERATOR(T, op, function)                           \
  GPULAB_SIM_INLINE T operator op(T a, T b) { return function(a, b); } \
  GPULAB_SIM_INLINE T& operator op##=(T& a, T b) { return a = function(a, b); }
#define GPULAB_SIM_STEP(T, op, ...)                                              \
  GPULAB_SIM_INLINE T& operator op##op(T& a) { return a op## = T{__VA_ARGS__}; } \
  GPULAB_SIM_INLINE T operator op##op(T& a, int) {                               \
    const T old = a;                                                             \
    a = old op T{__VA_ARGS__};                                                   \
    return old;                                                                  \
  }
#define GPULAB_SIM_OPERATORS(T, two, both, divide, ...)                        \
  GPULAB_SIM_OPERATOR(T, +, __hadd##two)                                       \
  GPULAB_SIM_OPERATOR(T, -, __hsub##two)                                       \
  GPULAB_SIM_OPERATOR(T, *, __hmul##two)                                       \
  GPULAB_SIM_OPERATOR(T, /, divide)                                            \
  GPULAB_SIM_STEP(T, +, __VA_ARGS__)                                           \
  GPULAB_SIM_STEP(T, -, __VA_ARGS__)                                           \
  GPULAB_SIM_INLINE T operator-(T a) { return __hneg##two(a); }                \
  GPULAB_SIM_INLINE bool operator==(T a, T b) { return both##eq##two(a, b); }  \
  GPULAB_SIM_INLINE bool operator!=(T a, T b) { return both##neu##two(a, b); } \
  GPULAB_SIM_INLINE bool operator<(T a, T b) { return both##lt##two(a, b); }   \
  GPULAB_SIM_INLINE bool operator<=(T a, T b) { return both##le##two(a, b); }  \
  GPULAB_SIM_INLINE bool operator>(T a, T b) { return both##gt##two(a, b); }   \
  GPULAB_SIM_INLINE bool operator>=(T a, T b) { return both##ge##two(a, b); }
// True of a macro that is not defined, and false of one that is empty or 1.
#if 0 - GPULAB_SIM_WITHOUT(_OPERATORS__) - 1 == -1
GPULAB_SIM_OPERATORS(GPULAB_SIM_H, , __h, __hdiv, 1)
#endif
#if 0 - GPULAB_SIM_WITHOUT(2_OPERATORS__) - 1 == -1
GPULAB_SIM_OPERATORS(GPULAB_SIM_H2, 2, __hb, __h2div, 1, 1)
#endif

// The rest is for device code alone.
#ifdef GPULAB_SIM_SOURCE

#define GPULAB_SIM_FUSED(suffix, limit)                                                           \
  GPULAB_SIM_INLINE GPULAB_SIM_H __hfma##suffix(GPULAB_SIM_H a, GPULAB_SIM_H b, GPULAB_SIM_H c) { \
    return limit(gpulab_sim::abi::fused(a, b, c));                                                \
  }                                                                                               \
  GPULAB_SIM_INLINE GPULAB_SIM_H2 __hfma2##suffix(GPULAB_SIM_H2 a, GPULAB_SIM_H2 b,               \
                                                  GPULAB_SIM_H2 c) {                              \
    return {__hfma##suffix(a.x, b.x, c.x), __hfma##suffix(a.y, b.y, c.y)};                        \
  }
GPULAB_SIM_FUSED(, )
GPULAB_SIM_FUSED(_sat, gpulab_sim::float16::saturated)
GPULAB_SIM_FUSED(_relu, gpulab_sim::float16::rectified)
#undef GPULAB_SIM_FUSED

/// a * b + c for complex numbers.
GPULAB_SIM_INLINE GPULAB_SIM_H2 __hcmadd(GPULAB_SIM_H2 a, GPULAB_SIM_H2 b, GPULAB_SIM_H2 c) {
  return __hfma2({__hneg(a.y), a.y}, {b.y, b.x}, __hfma2({a.x, a.x}, b, c));
}

#define GPULAB_SIM_MATH(name) GPULAB_SIM_UNARY(h##name, h2##name, ::name(x))
GPULAB_SIM_MATH(trunc)
GPULAB_SIM_MATH(ceil)
GPULAB_SIM_MATH(floor)
GPULAB_SIM_MATH(rint)
GPULAB_SIM_MATH(sqrt)
GPULAB_SIM_MATH(rsqrt)
GPULAB_SIM_MATH(log)
GPULAB_SIM_MATH(log2)
GPULAB_SIM_MATH(log10)
GPULAB_SIM_MATH(exp)
GPULAB_SIM_MATH(exp2)
GPULAB_SIM_MATH(exp10)
GPULAB_SIM_MATH(sin)
GPULAB_SIM_MATH(cos)
GPULAB_SIM_MATH(tanh)
GPULAB_SIM_UNARY(htanh_approx, h2tanh_approx, ::tanh(x))
GPULAB_SIM_UNARY(hrcp, h2rcp, 1 / x)
#undef GPULAB_SIM_MATH

#define GPULAB_SIM_ATOMIC(T, number)                                           \
  template <>                                                                  \
  inline constexpr gpulab_sim::abi::Number gpulab_sim::number_type<T> =        \
      gpulab_sim::abi::Number::number;                                         \
  GPULAB_SIM_INLINE T atomicAdd(T* address, T value) {                         \
    return gpulab_sim::atomic(address, gpulab_sim::abi::AtomicOp::Add, value); \
  }
GPULAB_SIM_ATOMIC(GPULAB_SIM_H, GPULAB_SIM_NUMBER())
GPULAB_SIM_ATOMIC(GPULAB_SIM_H2, GPULAB_SIM_NUMBER(Pair))
#undef GPULAB_SIM_ATOMIC

template <>
inline constexpr bool gpulab_sim::lacks_padding<GPULAB_SIM_H> = true;

#endif

#undef GPULAB_SIM_OPERATORS
#undef GPULAB_SIM_STEP
#undef GPULAB_SIM_OPERATOR
#undef GPULAB_SIM_COMPARISONS
#undef GPULAB_SIM_COMPARISON
#undef GPULAB_SIM_BASIC
#undef GPULAB_SIM_BINARY
#undef GPULAB_SIM_UNARY
