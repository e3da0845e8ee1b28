#include <cfloat>
#include <cmath>

#include "handles.hpp"
#include "libraries.hpp"

static void check(int samples, int inputs, int outputs, int x_stride, bool fractions = false) {
  const auto draw = [&](int n) {
    return fractions ? harness::random_floats(n, -1, 1) : harness::random_whole_floats(n, -3, 4);
  };
  const std::vector<float> table = draw(samples * x_stride);
  const std::vector<float> weights = draw(outputs * inputs);
  const harness::Input x("x", table,
                         {.columns = std::size_t(x_stride), .partly_read = x_stride > inputs});
  const harness::Input w("w", weights, {.columns = std::size_t(inputs)});
  const harness::Output<float> y("y", samples * outputs, {.columns = std::size_t(outputs)});
  const gpulab::CublasHandle blas;

  harness::run([&] {
    linear_layer(blas, x.data(), x_stride, w.data(), y.data(), samples, inputs, outputs);
  });

  std::vector<harness::Expected> expected;
  for (int s = 0; s < samples; ++s) {
    for (int o = 0; o < outputs; ++o) {
      double sum = 0;
      double magnitude = 0;
      for (int i = 0; i < inputs; ++i) {
        const double product = double{table[s * x_stride + i]} * weights[o * inputs + i];
        sum += product;
        magnitude += std::abs(product);
      }
      expected.push_back({sum, fractions ? harness::rounding_error(inputs, magnitude) : 0});
    }
  }
  harness::show("inputs", inputs);
  harness::expect_close(y, expected);
  expect_as_lent(blas);
}

static void check(int samples, int inputs, int outputs) { check(samples, inputs, outputs, inputs); }

TEST_CASE("does nothing with no samples") { check(0, 2, 2); }
TEST_CASE("takes 1 sample of 1 input to 1 output") { check(1, 1, 1); }
TEST_CASE("takes 3 samples of 3 inputs to 3 outputs") { check(3, 3, 3); }
TEST_CASE("takes 2 samples of 3 inputs to 4 outputs") { check(2, 3, 4); }
TEST_CASE("takes 5 samples of 3 inputs to 2 outputs") { check(5, 3, 2); }
TEST_CASE("takes 3 samples of 2 inputs, from rows of 5, to 4 outputs") { check(3, 2, 4, 5); }

TEST_CASE("takes zeros and the largest floats") {
  const harness::Input<float> x("x", {FLT_MAX, -FLT_MAX});
  const harness::Input<float> w("w", {0, 1, 1, 0}, {.columns = 2});
  const harness::Output<float> y("y", 2);
  const gpulab::CublasHandle blas;
  harness::run([&] { linear_layer(blas, x.data(), 2, w.data(), y.data(), 1, 2, 2); });
  harness::expect_equal(y, {-FLT_MAX, FLT_MAX});
}

TEST_CASE("takes 1 sample of 17 inputs to 5 outputs") { check(1, 17, 5); }
TEST_CASE("takes 31 samples of 65 fractions to 1 output") { check(31, 65, 1, 67, true); }

TEST_CASE("takes 131 samples of 67 inputs, from rows of 80, to 97 outputs") {
  harness::measure("large", 131 * 97);
  check(131, 67, 97, 80);
}

TEST_CASE("takes 70,001 samples of 2 inputs to 3 outputs (large)") { check(70'001, 2, 3); }
TEST_CASE("takes 2 samples of 3 inputs to 70,001 outputs (large)") { check(2, 3, 70'001); }
TEST_CASE("takes 2 samples of 70,001 inputs to 3 outputs (large)") { check(2, 70'001, 3); }
