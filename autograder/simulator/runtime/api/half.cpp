// Rounding to half and bfloat16.
#include <algorithm>

#include "gpulab_sim/half/formats.hpp"
#include "gpulab_sim/numbers.hpp"

#include "device.hpp"

std::uint16_t gpulab_sim::abi::narrow(Format format, double x, Round mode) noexcept {
  if (std::isnan(x)) {
    sim::device.launch.nans.narrowed = true;
    return 0x7fff;
  }
  const int fraction_bits = format == Format::Half ? 10 : 7;
  const int bias = format == Format::Half ? 15 : 127;
  const std::uint64_t infinity = 0x7fff >> fraction_bits << fraction_bits;
  const std::uint64_t sign = std::signbit(x) ? 0x8000 : 0;
  if (std::isinf(x) || x == 0) return sign | (x == 0 ? 0 : infinity);

  const int exponent = static_cast<int>(to_bits(x) << 1 >> 53) - 1023 + bias;
  const std::uint64_t significand = to_bits(x) << 12 >> 12 | 1ULL << 52;
  const int dropped = std::min(52 - fraction_bits + std::max(1 - exponent, 0), 63);
  const std::uint64_t tie = 1ULL << (dropped - 1);
  const std::uint64_t rest = significand & (2 * tie - 1);
  // The leading 1, and any carry from rounding, add to the exponent.
  std::uint64_t size = (std::max(exponent - 1, 0) << fraction_bits) + (significand >> dropped);
  const bool away = mode == (sign != 0 ? Round::rd : Round::ru);
  size += static_cast<int>(mode == Round::rn ? rest + size % 2 > tie : away && rest != 0);
  return sign | std::min(size, mode == Round::rn || away ? infinity : infinity - 1);
}

// An inexact sum is moved to its odd neighbour, which is never a tie for a narrower format.
double gpulab_sim::abi::fused(float x, float y, float z) noexcept {
  const double product = double{x} * y;
  const double sum = product + z;
  if (!std::isfinite(sum) || to_bits(sum) % 2 != 0) return sum;
  const double error =
      std::fabs(product) > std::fabs(z) ? z - (sum - product) : product - (sum - z);
  return error == 0 ? sum : std::nextafter(sum, std::copysign(HUGE_VAL, error));
}

std::uint32_t gpulab_sim::abi::add_halves(Number type, std::uint32_t a, std::uint32_t b) noexcept {
  const bool is_half = type == Number::Half || type == Number::HalfPair;
  const Format format = is_half ? Format::Half : Format::BFloat16;
  const auto add = [&](std::uint16_t x, std::uint16_t y) -> std::uint32_t {
    return narrow(format, double{widen(format, x)} + widen(format, y));
  };
  return add(a, b) | add(a >> 16, b >> 16) << 16;
}
