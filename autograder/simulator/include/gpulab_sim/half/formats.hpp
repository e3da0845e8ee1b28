// The two floating-point formats of 16 bits, as raw bits. A float holds any value of either.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

#include "../abi.hpp"

namespace gpulab_sim {
namespace abi {

enum class Format : std::uint8_t { Half, BFloat16 };

/// Rounds once. Every NaN becomes 0x7fff, as on a GPU.
std::uint16_t narrow(Format format, double x, Round mode = Round::rn) noexcept;

/// x * y + z for values of 16 bits, such that narrow() rounds it as it would the exact result.
double fused(float x, float y, float z) noexcept;

/// The sum of two values or pairs, as an atomic forms it.
std::uint32_t add_halves(Number type, std::uint32_t a, std::uint32_t b) noexcept;

}  // namespace abi

GPULAB_SIM_INLINE float widen(abi::Format format, std::uint32_t bits) {
  if (format == abi::Format::BFloat16) return __builtin_bit_cast(float, bits << 16);
  const std::uint32_t sign = bits >> 15 << 31;
  const std::uint32_t size = bits & 0x7fff;
  if (size >= 0x7c00) return __builtin_bit_cast(float, size > 0x7c00 ? ~0U >> 1 : sign | 255 << 23);
  return __builtin_bit_cast(float, sign | size << 13) * 0x1p112F;  // the exponents' biases differ
}

namespace float16 {

/// The bits that a double cannot hold leave a 1 behind, so that they still decide a tie.
template <class Integer>
GPULAB_SIM_INLINE double from_integer(Integer x) {
  if (sizeof x < 8 || std::fabs(static_cast<double>(x)) < 0x1p53) return static_cast<double>(x);
  return static_cast<double>((x & 0x7ff) == 0 ? x : (x & ~Integer(0x7ff)) | 0x800);
}

template <class Integer>
GPULAB_SIM_INLINE Integer to_integer(float x, abi::Round mode) {
  using abi::Round;
  using Limits = std::numeric_limits<Integer>;
  if (std::isnan(x)) return static_cast<Integer>(sizeof(Integer) == 8 ? 1ULL << 63 : 0);
  const float whole = mode == Round::rn   ? rintf(x)
                      : mode == Round::rz ? truncf(x)
                      : mode == Round::ru ? ceilf(x)
                                          : floorf(x);
  if (whole <= static_cast<float>(Limits::min())) return Limits::min();
  return whole >= static_cast<float>(Limits::max()) ? Limits::max() : static_cast<Integer>(whole);
}

/// Passes over a NaN, and takes -0 for less than +0.
GPULAB_SIM_INLINE float larger(float x, float y) {
  return std::isnan(y) || std::isgreater(x, y) || (x == y && std::signbit(y)) ? x : y;
}
GPULAB_SIM_INLINE double saturated(double x) { return std::isgreater(x, 0) ? x < 1 ? x : 1 : 0; }
GPULAB_SIM_INLINE double rectified(double x) { return std::islessequal(x, 0) ? 0 : x; }

}  // namespace float16
}  // namespace gpulab_sim
