// The tolerance for an exponential in float.
#pragma once

#include <cfloat>
#include <cmath>

#include "gpulab/harness/compare.hpp"

namespace harness {

/// The most that expf(x), __expf(x) or exp2f(x * log2(e)) can be off, if the x that it gets is
/// itself off by up to `x_error`.
///
/// CUDA promises 2 ulps for expf and exp2f, and an ulp is at most two roundings. The other forms
/// first round log2(e) and its product with x. Moving x by one rounding moves the result by |x|
/// roundings, which gives 4 + 2|x|. The promise for __expf is a little wider, 2 + 1.173|x| ulps,
/// and 4 + 3|x| roundings cover them all. A result below FLT_MIN may become 0.
inline double exp_error(double x, double x_error = 0) {
  const double largest = std::exp(x + x_error);
  if (largest < FLT_MIN) return FLT_MIN;
  return largest - std::exp(x) + rounding_error(4 + 3 * (std::abs(x) + x_error), largest);
}

}  // namespace harness
