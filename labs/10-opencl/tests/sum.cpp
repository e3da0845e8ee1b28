#include <cmath>
#include <vector>

#include "large.hpp"
#include "tasks.hpp"

namespace {

void check(const std::vector<float>& inputs, int roundings) {
  const harness::Input values("values", inputs);
  const harness::Output<float> result("result", 1);

  const int n = static_cast<int>(inputs.size());
  harness::run([&] { sum(queue(), buffer(values), n, buffer(result)); });

  double total = 0;
  double magnitude = 0;
  for (const float value : inputs) {
    total += value;
    magnitude += std::abs(value);
  }
  harness::expect_close(result, {{total, harness::rounding_error(roundings, magnitude)}});
}

/// Up to 2^24 / 5 of these add up exactly in any order, so a single lost value shows.
void check(int n) { check(harness::random_whole_floats(n, -3, 5), 0); }

/// No sum of some of these is above 2^24, so each is exact.
void check_ones() {
  const LargeBuffer values(queue(), 1, -7);
  const harness::Output<float> result("result", 1);
  harness::run([&] { sum(queue(), values.memory, past_float, buffer(result)); });
  const float total = result.values()[0];
  harness::expect(total == 16'777'209,
                  "the sum of 16,777,216 ones and a -7 is " + std::to_string(total) +
                      "; expected 16777209" +
                      (total == 16'777'216 ? about_float : ". Is every group's sum added?"));
}

}  // namespace

TEST_CASE("sums 0, 1 and 6 values" * watched) {
  for (const int n : {0, 1, 6}) check(n);
}

TEST_CASE("sums 255 values, 257, and 509 fractions" * watched) {
  check(255);
  check(257);
  check(harness::random_floats(509, -0.5f, 1), 509);
}

TEST_CASE("sums 1,024 values" * watched) {
  harness::measure("small", 1024);
  check(1024);
}

TEST_CASE("sums 33,001 values, and then 7 others" * watched) {
  harness::measure("large", 33'001);
  check(33'001);
  check(7);
}

TEST_CASE("works again on another queue" * watched) {
  harness::opencl::on_two_queues([] { check(257); });
}

// More groups than a group has work-items, so a last pass cannot take one sum each.
TEST_CASE("sums 0 values, 3,000,017, 1,025, and then 16,777,217" * on_devices) {
  for (const int n : {0, 3'000'017, 1025}) check(n);
  check_ones();
}
