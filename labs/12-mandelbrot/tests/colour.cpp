#include <gpulab/harness.hpp>
#include <gpulab/harness/opencl.hpp>

#include "mandelbrot.hpp"
#include "shade.hpp"

using Bytes = std::vector<std::uint8_t>;

static void check(const std::vector<int>& count_values, const std::vector<float>& norm_values,
                  const Bytes& palette_values, float density) {
  const int n = static_cast<int>(count_values.size());
  const harness::Input counts("counts", count_values);
  const harness::Input norms("norms", norm_values, {.partly_read = true});
  const harness::Input colours("colours", palette_values, {.columns = 4, .partly_read = true});
  const harness::Output<std::uint8_t> pixels("pixels", 4 * n, {.columns = 4});
  harness::show("density", density);

  using harness::opencl::buffer;
  const Palette palette{buffer(colours), static_cast<int>(palette_values.size() / 4), density};
  harness::run([&] {
    colour(harness::opencl::queue(), buffer(counts), buffer(norms), n, palette, buffer(pixels));
  });

  std::vector<harness::Expected> expected;
  for (int i = 0; i < n; ++i) {
    const Shade right = shade(count_values[i], norm_values[i], palette_values, density);
    for (const double channel : right.channels) expected.push_back({channel, right.tolerance});
  }
  harness::expect_close(pixels, expected);
}

static void check(int n, int limit, int palette_size) {
  std::vector<int> counts = harness::random_ints(n, 1, limit);
  std::vector<float> norms = harness::random_floats(n, 16.001f, 32);
  for (float& norm : norms) norm = std::exp2(norm);
  for (int i = 2; i < n; i += 7) norms[i] = counts[i] = 0;
  const std::vector<int> channels = harness::random_ints(4 * palette_size, 0, 255);
  check(counts, norms, {channels.begin(), channels.end()}, 3.9f);
}

static const Bytes three_colours = {200, 0, 0, 255, 0, 101, 0, 255, 0, 0, 43, 55};
static const doctest::test_suite watched("sim");
static const doctest::test_suite at_full_speed("cpu gpu");

// With a norm of 2^32, the smooth count is the count itself.
TEST_CASE("paints the set black, and blends at positions 1, 1.25 and 1.5" * watched) {
  check({0, 16, 25, 36}, {0, 0x1p32f, 0x1p32f, 0x1p32f}, three_colours, 0.25f);
}

TEST_CASE("goes round the palette, to positions 2.5, 3 and 7.5" * watched) {
  check({25, 36, 225}, {0x1p32f, 0x1p32f, 0x1p32f}, three_colours, 0.5f);
}

TEST_CASE("shades smoothly from one count to the next" * watched) {
  check({2, 2, 2, 3}, {0x1p32f, 0x1p24f, 65'537, 0x1p32f}, three_colours, 1);
}

TEST_CASE("blends at a very low density" * watched) {
  check({4096, 16'384}, {0x1p32f, 0x1p32f}, three_colours, 0x1p-12f);
}

TEST_CASE("does nothing for 0 pixels" * watched) { check(0, 1, 1); }

TEST_CASE("colours 257 pixels from 5 colours, and then 3 from 1" * watched) {
  check(257, 30, 5);
  check(3, 30, 1);
}

TEST_CASE("colours 67 pixels from 1,024 colours" * watched) { check(67, 16'384, 1024); }

TEST_CASE("colours 2,003 pixels" * watched) {
  harness::measure("picture", 2003);
  check(2003, 16'384, 16);
}

TEST_CASE("works again on another queue" * watched) {
  harness::opencl::on_two_queues([] { check(3, 30, 5); });
}

TEST_CASE("colours 100,003 pixels from 300 colours" * at_full_speed) {
  check(100'003, 16'384, 300);
}
