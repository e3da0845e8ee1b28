// Adds probabilities that are too small for a float.
#pragma once

#include <cmath>

/// log(exp(a) + exp(b))
__device__ inline float log_add(float a, float b) {
  const float high = fmaxf(a, b);
  const float low = fminf(a, b);
  if (low == -INFINITY) return high;  // it adds nothing, and -inf - -inf would be NaN
  return high + __logf(1 + __expf(low - high));
}
