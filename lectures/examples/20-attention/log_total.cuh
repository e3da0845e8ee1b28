// A sum of probabilities that are too small for a float.
#pragma once

#include <cmath>

/// Stands for count * exp(top).
struct LogTotal {
  float top;
  float count;
};

__device__ inline LogTotal add(LogTotal a, LogTotal b) {
  const LogTotal high = a.top > b.top ? a : b;
  const LogTotal low = a.top > b.top ? b : a;
  if (low.top == -INFINITY) return high;  // it adds nothing, and -inf - -inf would be NaN
  return {high.top, high.count + low.count * expf(low.top - high.top)};
}
