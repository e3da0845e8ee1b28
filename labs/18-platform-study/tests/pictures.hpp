// The pictures that all three ports are given, and what is said about a wrong pixel.
#pragma once

#include <algorithm>
#include <gpulab/harness.hpp>
#include <string>
#include <utility>
#include <vector>

#include "serial.hpp"

using Bytes = std::vector<std::uint8_t>;

struct Problem {
  int width;
  int height;
  int threshold;
  Bytes pixels;
  int period = 0;  // if not 0, the picture repeats after so many rows

  /// Noise from `darkest` to `brightest`.
  Problem(int width, int height, int threshold, int darkest = 0, int brightest = 255)
      : width(width), height(height), threshold(threshold) {
    const std::vector<int> noise = harness::random_ints(width * height, darkest, brightest);
    pixels.assign(noise.begin(), noise.end());
  }

  harness::ArrayOptions layout() const { return {.columns = static_cast<std::size_t>(width)}; }

  Bytes expected() const {
    Bytes result(pixels.size());
    // Where the picture repeats, so does the result. Only its top and bottom need working out.
    const int rows = period > 0 ? 2 * period : height;
    sigma_serial(pixels.data(), result.data(), width, rows, threshold);
    if (period == 0) return result;
    const int bottom = (height - rows) * width;
    sigma_serial(&pixels[bottom], &result[bottom], width, rows, threshold);
    repeat_rows(result, period + sigma_radius, height - sigma_radius);
    return result;
  }

  void repeat_rows(Bytes& picture, int first, int end) const {
    for (int y = first; y < end; ++y) {
      std::copy_n(&picture[(y - period) * width], width, &picture[y * width]);
    }
  }
};

/// Pictures that the window overhangs on both sides.
inline std::vector<Problem> tiny_problems() {
  return {{1, 1, 9, 1, 254}, {2, 1, 255, 1, 99}, {1, 3, 255, 1, 99}, {4, 3, 40, 1, 99}};
}

/// Each has hundreds of neighbours right at the threshold, or means that end in a half, or the
/// largest sums, or differences that wrap around in a byte.
inline std::vector<Problem> delicate_problems() {
  return {{13, 11, 2, 0, 6}, {13, 11, 0, 7, 9}, {11, 13, 3, 247, 255}, {13, 11, 200}, {7, 5, 255}};
}

/// It has more than 2^24 pixels: too many to count in a float, or to multiply by 128 in an int.
inline Problem large_problem() {
  Problem problem(4099, 7, 200);
  problem.period = std::exchange(problem.height, 4099);
  problem.pixels.resize(std::size_t{4099} * 4099);
  problem.repeat_rows(problem.pixels, problem.period, problem.height);
  return problem;
}

/// The ways in which a port usually departs from the definition.
enum class Slip { rounds_down, rounds_to_even, strict, wraps, skips_outside, black_outside };

/// What a port with that slip makes of one pixel.
inline int pixel_with(Slip slip, const Problem& problem, int x, int y) {
  const int centre = problem.pixels[y * problem.width + x];
  int sum = 0;
  int count = 0;
  for (int row = y - sigma_radius; row <= y + sigma_radius; ++row) {
    for (int column = x - sigma_radius; column <= x + sigma_radius; ++column) {
      const int near_row = std::clamp(row, 0, problem.height - 1);
      const int near_column = std::clamp(column, 0, problem.width - 1);
      const bool is_outside = row != near_row || column != near_column;
      if (is_outside && slip == Slip::skips_outside) continue;
      int value = problem.pixels[near_row * problem.width + near_column];
      if (is_outside && slip == Slip::black_outside) value = 0;
      const int distance = slip == Slip::wraps ? (value - centre) & 255 : std::abs(value - centre);
      if (distance > problem.threshold - (slip == Slip::strict ? 1 : 0)) continue;
      sum += value;
      ++count;
    }
  }
  if (count == 0) return -1;
  const bool stays_even = slip == Slip::rounds_to_even && 2 * sum % (4 * count) == count;
  return slip == Slip::rounds_down || stays_even ? sum / count : (sum + count / 2) / count;
}

/// Advice, if one slip and no other explains every pixel.
inline std::string advice_on(const Problem& problem, const Bytes& actual) {
  const std::pair<Slip, const char*> suspects[] = {
      {Slip::rounds_down, "\nThe mean seems to be rounded down: add half the count, then divide."},
      {Slip::rounds_to_even, "\nA half seems to go to the even number: round in integers."},
      {Slip::strict, "\nA neighbour that differs by exactly the threshold seems to be left out."},
      {Slip::wraps, "\nA difference seems to wrap around: subtract in a signed int."},
      {Slip::skips_outside, "\nPixels outside seem to be left out: use the nearest one inside."},
      {Slip::black_outside, "\nPixels outside seem to be 0: use the nearest one inside."}};
  std::string found;
  for (const auto& [slip, advice] : suspects) {
    bool explains = true;
    for (int i = 0; explains && i < problem.width * problem.height; ++i) {
      explains = actual[i] == pixel_with(slip, problem, i % problem.width, i / problem.width);
    }
    if (explains && !found.empty()) return "";
    if (explains) found = advice;
  }
  return found;
}

/// Names the first wrong pixel. Empty if there is none.
inline std::string fault_in(const Problem& problem, const Bytes& actual) {
  using std::to_string;
  const Bytes expected = problem.expected();
  int wrong = 0;
  int first = 0;
  for (int i = static_cast<int>(expected.size()) - 1; i >= 0; --i) {
    if (actual[i] == expected[i]) continue;
    ++wrong;
    first = i;
  }
  if (wrong == 0) return "";
  return "pixel (" + to_string(first % problem.width) + ", " + to_string(first / problem.width) +
         ") is " + to_string(actual[first]) + "; expected " + to_string(expected[first]) +
         "\nThe picture is " + to_string(problem.width) + " wide and " + to_string(problem.height) +
         " high, and the threshold is " + to_string(problem.threshold) +
         ". Wrong pixels: " + to_string(wrong) + "." + advice_on(problem, actual);
}

inline void expect_filtered(const Problem& problem, const Bytes& actual) {
  const std::string fault = fault_in(problem, actual);
  harness::expect(fault.empty(), fault);
}
