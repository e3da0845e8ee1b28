// Tells independent normal noise from other noise. Each function returns what is wrong, in words,
// or nothing.
//
// Right noise fails one comparison with a chance of about 10^-15: a mean, a variance or a
// correlation must be 8 standard errors out, and a count must break Bernstein's inequality. The
// tests make under a million comparisons, so right code fails with a chance below 10^-8.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <cstdio>
#include <numbers>
#include <string>
#include <vector>

namespace statistics {

inline constexpr double standard_errors = 8;
inline constexpr double log_odds = 35;  // e^-35 is 6 * 10^-16

using ByLevel = std::array<double, 256>;

inline std::string rounded(double value) {
  char digits[32];
  std::snprintf(digits, sizeof digits, "%.2f", value);
  return digits;
}

/// The chance of each result when `level` gets noise, and is rounded and clamped.
inline ByLevel chances(int level, double sigma) {
  ByLevel chance{};
  double so_far = 0;
  for (int result = 0; result < 256; ++result) {
    const double z = (result + 0.5 - level) / sigma;
    const double up_to = result == 255 ? 1 : std::erfc(-z / std::numbers::sqrt2) / 2;
    chance[result] = up_to - so_far;
    so_far = up_to;
  }
  return chance;
}

/// The weighted mean of (result - centre)^power.
inline double moment(const ByLevel& weights, double centre, int power) {
  double sum = 0;
  double total = 0;
  for (int result = 0; result < 256; ++result) {
    sum += weights[result] * std::pow(result - centre, power);
    total += weights[result];
  }
  return sum / total;
}

inline bool is_plausible_count(double count, double n, double chance) {
  const double variance = std::max(n * chance * (1 - chance), 0.0);
  return std::abs(count - n * chance) <= std::sqrt(2 * variance * log_odds) + 2 * log_odds / 3;
}

/// `counts` says how often each result came of adding noise to `level`.
inline std::string fault_in_distribution(const ByLevel& counts, int level, double sigma) {
  double n = 0;
  for (const double count : counts) n += count;
  const ByLevel chance = chances(level, sigma);
  const double mean = moment(chance, 0, 1);
  const double variance = moment(chance, mean, 2);

  const double shift = moment(counts, level, 1);
  if (std::abs(level + shift - mean) > standard_errors * std::sqrt(variance / n)) {
    return "has a mean of " + rounded(shift) + "; expected " + rounded(mean - level);
  }
  const double spread = moment(counts, mean, 2);
  const double spread_error = std::sqrt((moment(chance, mean, 4) - variance * variance) / n);
  if (std::abs(spread - variance) > standard_errors * spread_error) {
    return "has a standard deviation of " + rounded(std::sqrt(spread)) + "; expected " +
           rounded(std::sqrt(variance));
  }
  double count = 0;
  double share = 0;
  for (int result = 0; result < 255; ++result) {
    count += counts[result];
    share += chance[result];
    if (is_plausible_count(count, n, share)) continue;
    return "has the right mean and spread, but not the shape of a bell: " +
           rounded(100 * count / n) + "% of it is " + std::to_string(result - level) +
           " or less; expected " + rounded(100 * share) + "%";
  }
  return "";
}

using Spectrum = std::vector<std::complex<double>>;

/// The discrete Fourier transform, in place, of a power of two of values.
inline void fourier(Spectrum& values) {
  const std::size_t n = values.size();
  for (std::size_t i = 1, reversed = 0; i < n; ++i) {
    std::size_t bit = n / 2;
    for (; (reversed & bit) != 0; bit /= 2) reversed ^= bit;
    reversed |= bit;
    if (i < reversed) std::swap(values[i], values[reversed]);
  }
  Spectrum turns(n / 2);
  for (std::size_t half = 1; half < n; half *= 2) {
    for (std::size_t i = 0; i < half; ++i) turns[i] = std::polar(1.0, -std::numbers::pi * i / half);
    for (std::size_t start = 0; start < n; start += 2 * half) {
      for (std::size_t i = 0; i < half; ++i) {
        const std::complex<double> turned = turns[i] * values[start + half + i];
        values[start + half + i] = values[start + i] - turned;
        values[start + i] += turned;
      }
    }
  }
}

/// Shifted to mean 0, and scaled to variance 1.
inline std::vector<double> standardized(std::vector<double> values) {
  double mean = 0;
  double variance = 0;
  for (const double value : values) mean += value / values.size();
  for (const double value : values) variance += (value - mean) * (value - mean) / values.size();
  for (double& value : values) value = variance > 0 ? (value - mean) / std::sqrt(variance) : 1;
  return values;
}

struct Echo {
  int lag = 0;  // none if `correlation` is 0
  double correlation = 0;
};

/// The strongest correlation of a[i] with b[i + lag], for lags from `first` to `last`, if it is
/// more than chance. A Fourier transform gives every lag at once, so no period can hide.
inline Echo find_echo(const std::vector<double>& a, const std::vector<double>& b, int first,
                      int last) {
  const int n = static_cast<int>(a.size());
  int padded = 1;
  while (padded < n + std::max(-first, last)) padded *= 2;
  const auto spectrum_of = [&](const std::vector<double>& values) {
    const std::vector<double> standard = standardized(values);
    Spectrum spectrum(standard.begin(), standard.end());
    spectrum.resize(padded);
    fourier(spectrum);
    return spectrum;
  };
  Spectrum sums = spectrum_of(a);
  const Spectrum other = &a == &b ? sums : spectrum_of(b);
  for (int i = 0; i < padded; ++i) sums[i] *= std::conj(other[i]);
  fourier(sums);

  Echo echo;
  double strongest = standard_errors;
  for (int lag = first; lag <= last; ++lag) {
    const int pairs = n - std::abs(lag);
    const double correlation = sums[(lag + padded) % padded].real() / padded / pairs;
    const double strength = std::abs(correlation) * std::sqrt(pairs);
    if (strength <= strongest) continue;
    strongest = strength;
    echo = {lag, correlation};
  }
  return echo;
}

}  // namespace statistics
