// The colour that a right answer to task 3 gives, for the tests and the benchmark.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

struct Shade {
  std::array<double, 4> channels;  // before they are rounded to bytes
  double tolerance;

  bool allows(const std::uint8_t* pixel) const {
    for (const double channel : channels) {
      if (std::abs(*pixel++ - channel) > tolerance) return false;
    }
    return true;
  }
};

/// `palette` has four bytes for each colour.
inline Shade shade(int count, double norm, const std::vector<std::uint8_t>& palette,
                   double density) {
  if (count == 0) return {{0, 0, 0, 255}, 0};
  const double position = density * std::sqrt(count + 5 - std::log2(std::log2(norm)));
  const std::size_t from = 4 * static_cast<std::size_t>(position) % palette.size();
  const std::size_t to = (from + 4) % palette.size();
  const double share = position - std::floor(position);
  // Half for the rounding to a byte. The rest lets the position be off by 64 roundings of a float,
  // on the steepest slope that a palette can have.
  Shade result{{}, 0.5 + 255 * (position + 1) * 64 * 0x1p-24};
  for (int i = 0; i < 4; ++i) {
    result.channels[i] = (1 - share) * palette[from + i] + share * palette[to + i];
  }
  return result;
}
