#include "tensor_cores/arithmetic.hpp"

#include <cfloat>
#include <cmath>

#include "gpulab_sim/half/formats.hpp"
#include "gpulab_sim/numbers.hpp"

namespace sim {
namespace {

using gpulab_sim::abi::Format;

constexpr int columns_at_once = 8;  // a fixed count, so that the compiler uses vector instructions

// A tensor core adds a row of exact products to the accumulator in one step. It lines the terms up
// with the one of the largest exponent, and drops all that lies more than 25 bits below that.

constexpr int kept_bits = 25;
constexpr std::int16_t exponent_of_zero = -1000;
constexpr std::int16_t least_sum_exponent = -133;

std::int16_t exponent_of(double value, Element element) {
  const int exponent = static_cast<int>(gpulab_sim::to_bits(value) << 1 >> 53) - 1023;
  return exponent == -1023 ? exponent_of_zero
                           : std::max(exponent, element == Element::Half ? -14 : -126);
}

double power_of_two(int exponent) {
  return gpulab_sim::from_bits<double>(static_cast<std::uint64_t>(exponent + 1023) << 52);
}

double round_sum(double sum, Element element) {
  if (element == Element::Half)
    return gpulab_sim::widen(Format::Half, gpulab_sim::abi::narrow(Format::Half, sum));
  if (std::fabs(sum) < FLT_MIN) return std::trunc(sum * 0x1p149) * 0x1p-149 + 0.0;
  return static_cast<float>(gpulab_sim::from_bits<double>(gpulab_sim::to_bits(sum) >> 29 << 29));
}

/// Returns whether all values are finite.
bool find_exponents(Factor& factor, int rows, int columns, Element element) {
  std::int16_t largest = 0;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      factor.exponents[row][column] = exponent_of(factor.values[row][column], element);
      largest = std::max(largest, factor.exponents[row][column]);
    }
  }
  return largest < DBL_MAX_EXP;
}

/// Adds the terms from `first` up to `end` to `Width` neighbouring sums.
template <int Width>
void add_terms(const Factor& a, const Factor& b, int row, int column, int first, int end,
               Element element, double* sums) {
  std::array<std::int16_t, Width> largest{};
  for (int j = 0; j < Width; ++j)
    largest[j] = std::max(exponent_of(sums[j], element), least_sum_exponent);
  for (int k = first; k < end; ++k) {
    for (int j = 0; j < Width; ++j)
      largest[j] =
          std::max<std::int16_t>(largest[j], a.exponents[row][k] + b.exponents[k][column + j]);
  }
  std::array<double, Width> scales{};
  for (int j = 0; j < Width; ++j) scales[j] = power_of_two(kept_bits - largest[j]);
  std::array<std::int32_t, Width> totals{};
  for (int k = first; k < end; ++k) {
    for (int j = 0; j < Width; ++j)
      totals[j] +=
          static_cast<std::int32_t>(a.values[row][k] * b.values[k][column + j] * scales[j]);
  }
  for (int j = 0; j < Width; ++j) {
    const std::int64_t total = static_cast<std::int64_t>(sums[j] * scales[j]) + totals[j];
    sums[j] = round_sum(static_cast<double>(total) * power_of_two(largest[j] - kept_bits), element);
  }
}

void multiply_floats(const MatrixProduct& product, int terms_at_once, Factor& a, Factor& b,
                     Square<double>& sums) {
  const Element element = product.c == product.d ? product.d : Element::Float;
  bool are_finite = find_exponents(a, product.m, product.k, product.a);
  are_finite &= find_exponents(b, product.k, product.n, product.b);
  const auto add = [&](int row, int column, int first, int end) {
    double* group = &sums[row][column];
    if (are_finite &&
        std::all_of(group, group + columns_at_once, [](double x) { return std::isfinite(x); }))
      return add_terms<columns_at_once>(a, b, row, column, first, end, element, group);
    for (int j = 0; j < columns_at_once; ++j) {
      double plain = group[j];
      for (int k = first; k < end; ++k) plain += a.values[row][k] * b.values[k][column + j];
      if (std::isfinite(plain)) {
        add_terms<1>(a, b, row, column + j, first, end, element, group + j);
      } else {
        group[j] = plain;
      }
    }
  };
  for (int first = 0; first < product.k; first += terms_at_once) {
    for (int row = 0; row < product.m; ++row) {
      for (int column = 0; column < product.n; column += columns_at_once)
        add(row, column, first, first + terms_at_once);
    }
  }
}

template <class MultiplyAdd>
void multiply_in_order(const MatrixProduct& product, const Factor& a, const Factor& b,
                       Square<double>& sums, MultiplyAdd multiply_add) {
  for (int row = 0; row < product.m; ++row) {
    for (int column = 0; column < product.n; column += columns_at_once) {
      std::array<double, columns_at_once> group{};
      std::copy_n(&sums[row][column], group.size(), group.data());
      for (int k = 0; k < product.k; ++k) {
        for (int j = 0; j < columns_at_once; ++j)
          group[j] = multiply_add(a.values[row][k], b.values[k][column + j], group[j]);
      }
      std::ranges::copy(group, &sums[row][column]);
    }
  }
}

}  // namespace

void add_product(const MatrixProduct& product, int terms_at_once, Factor& a, Factor& b,
                 Square<double>& sums) {
  if (product.d == Element::Int32) {
    multiply_in_order(product, a, b, sums, [](double x, double y, double z) { return x * y + z; });
  } else if (product.d == Element::Double) {
    multiply_in_order(product, a, b, sums,
                      [](double x, double y, double z) { return std::fma(x, y, z); });
  } else {
    multiply_floats(product, terms_at_once, a, b, sums);
  }
}

}  // namespace sim
