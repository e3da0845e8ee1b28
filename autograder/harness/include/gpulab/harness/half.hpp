// Inputs and tolerances in half precision. With this header, arrays may hold `half`.
#pragma once

#include <cuda_fp16.h>

#include <cmath>
#include <cstddef>
#include <vector>

#include "gpulab/harness/compare.hpp"
#include "gpulab/harness/random.hpp"

namespace harness {

/// Each is rounded to the nearest half.
inline std::vector<half> to_halves(const std::vector<float>& values) {
  std::vector<half> halves;
  halves.reserve(values.size());
  for (const float value : values) halves.push_back(__float2half(value));
  return halves;
}

/// Fractions between `low` and `high`.
inline std::vector<half> random_halves(std::size_t n, float low, float high) {
  return to_halves(random_floats(n, low, high));
}

/// As rounding_error(), for roundings to half: 11 bits, and steps of 2^-24 near zero.
inline double half_rounding_error(double roundings, double magnitude) {
  return std::expm1(roundings * 0x1p-11) * magnitude + roundings * 0x1p-25;
}

/// The most that a float sum of `terms` products of halves can be off, on tensor cores or not.
/// The products are exact. A tensor core cuts bits off where other arithmetic rounds, and that
/// can cost twice as much.
inline double tensor_sum_error(double terms, double magnitude) {
  return rounding_error(2 * terms, magnitude);
}

}  // namespace harness
