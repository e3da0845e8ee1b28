// What the two attentions share. A test's name gives its shape as heads x queries x keys.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <gpulab/harness.hpp>
#include <gpulab/harness/exp.hpp>
#include <gpulab/harness/half.hpp>
#include <type_traits>
#include <vector>

#include "attention.hpp"
#include "rows.hpp"

inline constexpr bool causal = true;

template <typename T, std::size_t head_size>
class AttentionChecks {
 public:
  using Attention = void (*)(const T* q, const T* k, const T* v, T* out, AttentionShape shape);
  explicit constexpr AttentionChecks(Attention attention) : attention_(attention) {}

  void random(AttentionShape shape) const { check({shape}); }

  void both_ways(int heads, int queries, int keys) const {
    random({heads, queries, keys});
    random({heads, queries, keys, causal});
  }

  /// Feature 0 adds about `level` to all scores of the even queries, and takes it from the others'.
  void far_from_zero(AttentionShape shape, double level) const {
    Problem p = {shape};
    const float root = std::round(std::sqrt(level * std::sqrt(head_size)));
    for (std::size_t i = 0; i < p.q.size() / head_size; ++i)
      p.q[i * head_size] = i % 2 ? -root : root;
    for (std::size_t j = 0; j < p.k.size() / head_size; ++j) p.k[j * head_size] = root;
    for (float& value : p.v) value *= 1000;
    check(p);
  }

  /// From key to key, the scores of the even queries rise by about 2, and the others' fall.
  void steep(AttentionShape shape) const {
    Problem p = {shape};
    const float slope = std::round(2 * std::sqrt(head_size));
    for (int i = 0; i < shape.queries; ++i) p.q[i * head_size] = i % 2 ? -slope : slope;
    for (int j = 0; j < shape.keys; ++j) p.k[j * head_size] = j;
    check(p);
  }

  /// Key i points the same way as query i, so its score is far above all the others.
  void peaks(int length) const {
    Problem p = {{1, length, length}};
    for (std::size_t i = 0; i < p.k.size(); ++i) p.k[i] = 100 * p.q[i];
    check(p);
  }

  /// The first key has nearly all the weight, and each of the others about e^-11 of that.
  void faint(int keys) const {
    Problem p = {{1, 1, keys}};
    std::ranges::fill(p.q, 0);
    std::ranges::fill(p.k, 0);
    std::ranges::fill(p.v, 1);
    p.q[0] = std::round(std::sqrt(head_size));
    for (int j = 1; j < keys; ++j) p.k[j * head_size] = -11.5f;
    check(p);
  }

 private:
  static constexpr bool in_half = std::is_same_v<T, half>;

  struct Problem {
    AttentionShape shape;
    std::size_t key_values = shape.queries == 0 ? 0 : shape.heads * shape.keys * head_size;
    std::vector<float> q = harness::random_floats(shape.heads * shape.queries * head_size, -2, 2);
    std::vector<float> k = harness::random_floats(key_values, -2, 2);
    std::vector<float> v = harness::random_floats(key_values, -1, 1);
  };

  /// Also rounds `values` themselves, for the reference.
  static std::vector<T> rounded(std::vector<float>& values) {
    std::vector<T> result(values.begin(), values.end());
    std::copy(result.begin(), result.end(), values.begin());
    return result;
  }

  /// One query's row of `out`, from the first `seen` rows of `k` and `v`.
  static void add_expected_row(const float* q, const float* k, const float* v, int seen,
                               std::vector<harness::Expected>& expected) {
    const double scale = 1 / std::sqrt(head_size);
    std::vector<harness::Expected> scores;
    double maximum = -INFINITY;
    for (int j = 0; j < seen; ++j) {
      double dot = 0;
      double magnitude = 0;
      double spread = 0;
      for (std::size_t d = 0; d < head_size; ++d) {
        const double key = k[j * head_size + d];
        dot += q[d] * key;
        magnitude += std::abs(q[d] * key);
        spread += std::abs(q[d] * (key - k[d]));
      }
      // Six more roundings are for the scale, and for subtracting the maximum. Scaling q in half is
      // fair too. Whatever that adds to all of a query's scores alike has no effect.
      const double error = in_half ? harness::tensor_sum_error(head_size + 6, magnitude) +
                                         harness::half_rounding_error(2, spread)
                                   : harness::rounding_error(head_size + 6, magnitude);
      scores.push_back({dot * scale, error * scale});
      maximum = std::max(maximum, dot * scale);
    }

    std::vector<harness::Expected> weights;
    double sum = 0;
    for (const auto& [score, error] : scores) {
      weights.push_back({std::exp(score - maximum), harness::exp_error(score - maximum, error)});
      sum += weights.back().value;
    }

    for (std::size_t d = 0; d < head_size; ++d) {
      double result = 0;
      for (int j = 0; j < seen; ++j) result += weights[j].value / sum * v[j * head_size + d];

      // An error in a weight pulls the result towards that key's value, or pushes it away.
      double pull = 0;
      double magnitude = 0;
      double all_values = 0;
      for (int j = 0; j < seen; ++j) {
        const double value = v[j * head_size + d];
        pull += weights[j].tolerance / sum * std::abs(value - result);
        magnitude += weights[j].value / sum * std::abs(value);
        all_values += std::abs(value);
      }
      // The total and the sum are both running sums. In half, each weight is rounded for both of
      // them, however small it is, and so is the result.
      double error = pull + harness::rounding_error(2 * online_roundings(seen), magnitude);
      if (in_half && seen > 0) {
        error += harness::half_rounding_error(3, magnitude) +
                 harness::half_rounding_error(1, 0) * all_values;
      }
      expected.push_back({result, error});
    }
  }

  void check(Problem p) const {
    const AttentionShape shape = p.shape;
    // A query that sees one key or none need not be read.
    const harness::ArrayOptions rows = {.columns = head_size, .partly_read = true};
    const harness::Input q("q", rounded(p.q), rows);
    const harness::Input k("k", rounded(p.k), rows);
    const harness::Input v("v", rounded(p.v), {.columns = head_size});
    const harness::Output<T> out("out", p.q.size(), {.columns = head_size, .partly_written = true});
    harness::show("heads", shape.heads);
    harness::show("queries", shape.queries);
    harness::show("keys", shape.keys);
    harness::show("causal", shape.causal);

    harness::run([&] { attention_(q.data(), k.data(), v.data(), out.data(), shape); });

    std::vector<harness::Expected> expected;
    for (int head = 0; head < shape.heads; ++head) {
      const std::size_t first_key = head * shape.keys * head_size;
      for (int i = 0; i < shape.queries; ++i) {
        const int seen = shape.causal ? i + 1 + shape.keys - shape.queries : shape.keys;
        add_expected_row(&p.q[(head * shape.queries + i) * head_size], &p.k[first_key],
                         &p.v[first_key], std::max(seen, 0), expected);
      }
    }
    harness::expect_close(out, expected);
  }

  Attention attention_;
};
