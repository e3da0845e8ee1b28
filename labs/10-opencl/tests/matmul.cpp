#include <cmath>
#include <vector>

#include "passes.hpp"
#include "tasks.hpp"

namespace {

enum Values { whole, fractions, infinities };

void check(std::size_t m, std::size_t n, std::size_t k, Values values = whole) {
  const auto draw = [&](std::size_t count) {
    return values == fractions ? harness::random_floats(count, -1, 1)
                               : harness::random_whole_floats(count, values == whole ? -4 : 1, 5);
  };
  std::vector<float> left = draw(m * k);
  std::vector<float> right = draw(k * n);
  if (values == infinities) {
    for (std::vector<float>* factors : {&left, &right})
      factors->front() = factors->back() = INFINITY;
    left[k] = INFINITY;  // just past the end of the first row
  }
  const bool is_empty = m == 0 || n == 0;
  const harness::Input a("a", left, {.columns = k, .partly_read = is_empty});
  const harness::Input b("b", right, {.columns = n, .partly_read = is_empty});
  const harness::Output<float> c("c", m * n, {.columns = n});

  harness::run([&] {
    matmul(queue(), buffer(a), buffer(b), buffer(c), static_cast<int>(m), static_cast<int>(n),
           static_cast<int>(k));
  });

  std::vector<harness::Expected> expected;
  for (std::size_t i = 0; i < m * n; ++i) {
    double total = 0;
    double magnitude = 0;
    for (std::size_t d = 0; d < k; ++d) {
      const double term = static_cast<double>(left[i / n * k + d]) * right[d * n + i % n];
      total += term;
      magnitude += std::abs(term);
    }
    const double error = harness::rounding_error(static_cast<double>(k), magnitude);
    expected.push_back({total, values == fractions ? error : 0});
  }
  harness::expect_close(c, expected);
}

}  // namespace

TEST_CASE("copes with m = 0, n = 0 and k = 0" * watched) {
  check(0, 2, 2);
  check(2, 0, 2);
  check(2, 3, 0);
}

TEST_CASE("multiplies 2 x 5 by 5 x 3" * watched) { check(2, 3, 5); }
TEST_CASE("multiplies 17 x 33 by 33 x 15, with fractions" * watched) {
  check(17, 15, 33, fractions);
}

TEST_CASE("multiplies 32 x 32 by 32 x 64" * watched) {
  harness::measure("large", 32 * 64 * 32);
  check(32, 64, 32);
}

TEST_CASE("multiplies 33 x 7 by 7 x 3" * watched) { check(33, 3, 7); }

// Both tiles need zeros beyond the edge, since 0 times infinity is NaN.
TEST_CASE("multiplies 4 x k by k x 3, with infinities at the edges" * watched) {
  for (const int k : {5, 67}) check(4, 3, k, infinities);
}

TEST_CASE("works again on another queue" * watched) {
  harness::opencl::on_two_queues([] { check(2, 3, 5); });
}

TEST_CASE("multiplies 131 x 257 by 257 x 195, and 65 x 129 by 129 x 1" * on_devices) {
  check(131, 195, 257);
  check(65, 1, 129, fractions);
  check(3, 2, 0);
}

TEST_CASE("multiplies with m, n or k = 32,768" * on_devices) {
  check(32'768, 2, 1);
  check(2, 32'768, 1);
  check(1, 2, 32'768);
}
