#pragma once

#include <vector>

#include "gpulab/harness.hpp"

inline void check_scaled(void (*task)(const float*, float*, int), float factor, int n) {
  std::vector<float> values = harness::random_whole_floats(n, -99, 99);
  const harness::Input<float> in("in", values);
  const harness::Output<float> out("out", n);
  harness::run([&] { task(in.data(), out.data(), n); });
  for (float& value : values) value *= factor;
  harness::expect_equal(out, values);
}
