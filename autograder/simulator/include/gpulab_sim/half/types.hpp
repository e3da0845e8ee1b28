// A type of 16 bits, its pair, and their conversions. Read once for each format: see family.hpp.

struct alignas(2) GPULAB_SIM_TYPE(_raw) {
  unsigned short x;
};
struct alignas(4) GPULAB_SIM_TYPE(2_raw) {
  unsigned short x, y;
};

// g++ does not report the load of a struct that is passed by value, as in f(data[i]). An argument
// cannot use an explicit constructor, so it gets the template, whose load is reported. The type
// stays trivial, and a struct that holds several is still copied as a whole.
#define GPULAB_SIM_COPIES(T)                      \
  T() = default;                                  \
  explicit T(const T&) = default;                 \
  T& operator=(const T&) = default;               \
  template <class = void>                         \
  GPULAB_SIM_INLINE constexpr T(const T& other) { \
    *this = other;                                \
  }

#define GPULAB_SIM_FROM(Integer) \
  GPULAB_SIM_INLINE GPULAB_SIM_H(Integer x) : GPULAB_SIM_H(gpulab_sim::float16::from_integer(x)) {}
#define GPULAB_SIM_TO(Integer)                                                          \
  GPULAB_SIM_INLINE operator Integer() const {                                          \
    return gpulab_sim::float16::to_integer<Integer>(*this, gpulab_sim::abi::Round::rz); \
  }
#define GPULAB_SIM_INTEGERS(each, T) each(T) each(unsigned T)

struct alignas(2) GPULAB_SIM_H {
  using Raw = GPULAB_SIM_TYPE(_raw);

  GPULAB_SIM_COPIES(GPULAB_SIM_H)
  GPULAB_SIM_INLINE constexpr GPULAB_SIM_H(const Raw& raw) : __x(raw.x) {}
  GPULAB_SIM_INLINE GPULAB_SIM_H(double x) : __x(gpulab_sim::abi::narrow(GPULAB_SIM_FORMAT, x)) {}
  GPULAB_SIM_INLINE GPULAB_SIM_H(float x) : GPULAB_SIM_H(double{x}) {}
  explicit GPULAB_SIM_H(GPULAB_SIM_OTHER x);
  GPULAB_SIM_INTEGERS(GPULAB_SIM_FROM, int)
  GPULAB_SIM_INTEGERS(GPULAB_SIM_FROM, long)
  GPULAB_SIM_INTEGERS(GPULAB_SIM_FROM, long long)

  GPULAB_SIM_INLINE operator float() const { return gpulab_sim::widen(GPULAB_SIM_FORMAT, __x); }
  GPULAB_SIM_INLINE constexpr operator bool() const { return (__x & 0x7fff) != 0; }
  GPULAB_SIM_TO(signed char)
  GPULAB_SIM_INTEGERS(GPULAB_SIM_TO, char)
  GPULAB_SIM_INTEGERS(GPULAB_SIM_TO, short)
  GPULAB_SIM_INTEGERS(GPULAB_SIM_TO, int)
  GPULAB_SIM_INTEGERS(GPULAB_SIM_TO, long)
  GPULAB_SIM_INTEGERS(GPULAB_SIM_TO, long long)

  // A volatile value is read and written by way of its raw bits.
  GPULAB_SIM_INLINE operator Raw() const { return {__x}; }
  GPULAB_SIM_INLINE operator Raw() const volatile { return {__x}; }
  GPULAB_SIM_INLINE void operator=(const Raw& raw) volatile { __x = raw.x; }
  GPULAB_SIM_INLINE GPULAB_SIM_H& operator=(const Raw& raw) { return *this = GPULAB_SIM_H(raw); }

 private:
  unsigned short __x;
};
#undef GPULAB_SIM_INTEGERS
#undef GPULAB_SIM_TO
#undef GPULAB_SIM_FROM

struct alignas(4) GPULAB_SIM_H2 {
  using Raw = GPULAB_SIM_TYPE(2_raw);

  GPULAB_SIM_COPIES(GPULAB_SIM_H2)
  GPULAB_SIM_INLINE constexpr GPULAB_SIM_H2(GPULAB_SIM_H low, GPULAB_SIM_H high)
      : x(low), y(high) {}
  GPULAB_SIM_INLINE GPULAB_SIM_H2(Raw raw)
      : x(GPULAB_SIM_H::Raw{raw.x}), y(GPULAB_SIM_H::Raw{raw.y}) {}
  GPULAB_SIM_INLINE operator Raw() const {
    const GPULAB_SIM_H2 whole = *this;
    return __builtin_bit_cast(Raw, whole);
  }

  GPULAB_SIM_H x, y;
};
#undef GPULAB_SIM_COPIES

// Conversions that round to nearest, toward zero, up or down.

#define GPULAB_SIM_FROM(name, T, exact, mode)                                                \
  GPULAB_SIM_INLINE GPULAB_SIM_H GPULAB_SIM_NAME(__##name##2, _##mode)(T x) {                \
    return GPULAB_SIM_H::Raw{                                                                \
        gpulab_sim::abi::narrow(GPULAB_SIM_FORMAT, exact(x), gpulab_sim::abi::Round::mode)}; \
  }
#define GPULAB_SIM_TO(name, T, mode)                                            \
  GPULAB_SIM_INLINE T GPULAB_SIM_NAME(__, 2##name##_##mode)(GPULAB_SIM_H x) {   \
    return gpulab_sim::float16::to_integer<T>(x, gpulab_sim::abi::Round::mode); \
  }
#define GPULAB_SIM_BOTH_WAYS(name, T, mode) \
  GPULAB_SIM_FROM(name, T, gpulab_sim::float16::from_integer, mode) GPULAB_SIM_TO(name, T, mode)
#define GPULAB_SIM_MODE(mode)                        \
  GPULAB_SIM_FROM(float, float, double, mode)        \
  GPULAB_SIM_BOTH_WAYS(short, short, mode)           \
  GPULAB_SIM_BOTH_WAYS(ushort, unsigned short, mode) \
  GPULAB_SIM_BOTH_WAYS(int, int, mode)               \
  GPULAB_SIM_BOTH_WAYS(uint, unsigned, mode)         \
  GPULAB_SIM_BOTH_WAYS(ll, long long, mode)          \
  GPULAB_SIM_BOTH_WAYS(ull, unsigned long long, mode)
GPULAB_SIM_MODE(rn)
GPULAB_SIM_MODE(rz)
GPULAB_SIM_MODE(ru)
GPULAB_SIM_MODE(rd)
GPULAB_SIM_TO(char, signed char, rz)
GPULAB_SIM_TO(uchar, unsigned char, rz)
#undef GPULAB_SIM_MODE
#undef GPULAB_SIM_BOTH_WAYS
#undef GPULAB_SIM_TO
#undef GPULAB_SIM_FROM

// Other conversions, and the halves of a pair. A pair is passed by value, which makes it one load.

#define GPULAB_SIM_CONVERT(Result, prefix, suffix, parameters, ...) \
  GPULAB_SIM_INLINE Result GPULAB_SIM_NAME(prefix, suffix) parameters { return __VA_ARGS__; }
GPULAB_SIM_CONVERT(GPULAB_SIM_H, __float2, , (float x), x)
GPULAB_SIM_CONVERT(GPULAB_SIM_H, __double2, , (double x), x)
GPULAB_SIM_CONVERT(float, __, 2float, (GPULAB_SIM_H x), x)
GPULAB_SIM_CONVERT(GPULAB_SIM_H, __short_as_, , (short x), __builtin_bit_cast(GPULAB_SIM_H, x))
GPULAB_SIM_CONVERT(GPULAB_SIM_H, __ushort_as_, , (unsigned short x), GPULAB_SIM_H::Raw{x})
GPULAB_SIM_CONVERT(short, __, _as_short, (GPULAB_SIM_H x), __builtin_bit_cast(short, x))
GPULAB_SIM_CONVERT(unsigned short, __, _as_ushort, (GPULAB_SIM_H x), __builtin_bit_cast(short, x))

GPULAB_SIM_CONVERT(GPULAB_SIM_H2, make_, 2, (GPULAB_SIM_H x, GPULAB_SIM_H y), {x, y})
GPULAB_SIM_CONVERT(GPULAB_SIM_H2, __halves2, 2, (GPULAB_SIM_H x, GPULAB_SIM_H y), {x, y})
GPULAB_SIM_CONVERT(GPULAB_SIM_H2, __float2, 2_rn, (float x), {x, x})
GPULAB_SIM_CONVERT(GPULAB_SIM_H2, __floats2, 2_rn, (float x, float y), {x, y})
GPULAB_SIM_CONVERT(GPULAB_SIM_H2, __float22, 2_rn, (float2 a), {a.x, a.y})
GPULAB_SIM_CONVERT(float2, __, 22float2, (GPULAB_SIM_H2 a), {a.x, a.y})
GPULAB_SIM_CONVERT(GPULAB_SIM_H, __low2, , (GPULAB_SIM_H2 a), a.x)
GPULAB_SIM_CONVERT(GPULAB_SIM_H, __high2, , (GPULAB_SIM_H2 a), a.y)
GPULAB_SIM_CONVERT(GPULAB_SIM_H2, __low2, 2, (GPULAB_SIM_H2 a), {a.x, a.x})
GPULAB_SIM_CONVERT(GPULAB_SIM_H2, __high2, 2, (GPULAB_SIM_H2 a), {a.y, a.y})
GPULAB_SIM_CONVERT(GPULAB_SIM_H2, __lows2, 2, (GPULAB_SIM_H2 a, GPULAB_SIM_H2 b), {a.x, b.x})
GPULAB_SIM_CONVERT(GPULAB_SIM_H2, __highs2, 2, (GPULAB_SIM_H2 a, GPULAB_SIM_H2 b), {a.y, b.y})
#undef GPULAB_SIM_CONVERT
GPULAB_SIM_INLINE float __low2float(GPULAB_SIM_H2 a) { return a.x; }
GPULAB_SIM_INLINE float __high2float(GPULAB_SIM_H2 a) { return a.y; }
GPULAB_SIM_INLINE GPULAB_SIM_H2 __lowhigh2highlow(GPULAB_SIM_H2 a) { return {a.y, a.x}; }
