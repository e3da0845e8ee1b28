// What the tests of tasks 4 and 5 share.
#pragma once

#include <cmath>
#include <cstdio>
#include <gpulab/harness.hpp>
#include <stdexcept>
#include <string>

inline std::string text(double value) {
  char digits[32];
  std::snprintf(digits, sizeof digits, "%.6g", value);
  return digits;
}

/// NaN is close to nothing.
inline bool is_close(double actual, double expected, double tolerance) {
  return std::abs(actual - expected) <= tolerance;
}

inline void expect_invalid_argument(harness::Call task, const std::string& input) {
  bool refused = false;
  harness::run([&] {
    try {
      task();
    } catch (const std::invalid_argument&) {
      refused = true;
    }
  });
  harness::expect(refused, "it must throw std::invalid_argument for " + input);
}
