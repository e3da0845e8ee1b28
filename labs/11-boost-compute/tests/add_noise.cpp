// The seeds given to the task are fixed, so that an answer meets the same noise in every run.
#include <algorithm>
#include <cmath>

#include "noise_statistics.hpp"
#include "test_pictures.hpp"

using statistics::rounded;

constexpr float usual_sigma = 10.5f;

// No draw goes this many sigmas out: the chance is 10^-19.
constexpr int never = 9;

/// Runs the task, and checks what must hold of every single pixel.
static Picture with_noise(const Picture& picture, float sigma, std::uint32_t seed) {
  const harness::Input clean("clean", picture);
  const harness::Output<Pixel> noisy("noisy", picture.size());

  harness::run([&] { add_noise(AsPixels(clean), AsPixels(noisy), sigma, seed, queue()); });

  const Picture result = noisy.values();
  std::string fault;
  for (std::size_t i = 0; i < picture.size() && fault.empty(); ++i) {
    for (int c = 0; c < 4; ++c) {
      const int change = std::abs(channel(result[i], c) - channel(picture[i], c));
      if (change <= (c == 3 ? 0 : std::round(never * sigma))) continue;
      fault = "with sigma = " + rounded(sigma) + " and seed " + std::to_string(seed) + ", pixel " +
              std::to_string(i) + " went from " + text(picture[i]) + " to " + text(result[i]) +
              (c == 3 ? "; alpha must stay" : ", further than such noise goes");
    }
  }
  harness::expect(fault.empty(), fault);
  return result;
}

/// The picture is all of one colour.
static void check_distribution(Pixel colour, float sigma, std::uint32_t seed) {
  const Picture result = with_noise(Picture(100'003, colour), sigma, seed);
  for (int c = 0; c < 3; ++c) {
    statistics::ByLevel counts{};
    for (const Pixel pixel : result) ++counts[channel(pixel, c)];
    const std::string fault = statistics::fault_in_distribution(counts, channel(colour, c), sigma);
    harness::expect(fault.empty(), "with sigma = " + rounded(sigma) + " and seed " +
                                       std::to_string(seed) + ", the noise on a " +
                                       channel_names[c] + " of " +
                                       std::to_string(channel(colour, c)) + " " + fault);
  }
}

/// Few draws go far out, and a tile of noise can be large, so this takes a larger picture.
static void check_tails_and_period() {
  constexpr int level = 128, sigma = 20, far = 76;
  const Picture result = with_noise(Picture(1'000'003, {level, level, level, 255}), sigma, 1);
  int count = 0;
  for (const Pixel pixel : result) {
    for (int c = 0; c < 3; ++c) count += std::abs(channel(pixel, c) - level) >= far ? 1 : 0;
  }
  const double draws = 3.0 * result.size();
  const double chance = std::erfc((far - 0.5) / sigma / std::numbers::sqrt2);
  harness::expect(
      statistics::is_plausible_count(count, draws, chance),
      "with sigma = 20, " + std::to_string(count) +
          " of 3 million draws go 3.8 sigmas out or more; expected about " +
          std::to_string(std::lround(draws * chance)) +
          ". A floor under the argument of log(), or a sum of a few uniform draws, cuts "
          "off the tails");

  const auto again = std::search(result.begin() + 1, result.end(), &result[0], &result[16]);
  harness::expect(again == result.end(),
                  "the noise repeats after " + std::to_string(again - result.begin()) + " pixels");
}

/// The noise itself: red, green and blue of the first pixel, then those of the next.
static std::vector<double> noise_on(const Picture& picture, std::uint32_t seed) {
  const Picture result = with_noise(picture, usual_sigma, seed);
  std::vector<double> noise;
  for (std::size_t i = 0; i < picture.size(); ++i) {
    for (int c = 0; c < 3; ++c) noise.push_back(channel(result[i], c) - channel(picture[i], c));
  }
  return noise;
}

static std::string distance_text(int lag) {
  const int pixels = (std::abs(lag) + 1) / 3;
  if (pixels <= 1 && lag % 3 != 0) return "in neighbouring channels";
  if (pixels == 0) return "in the same place";
  return std::to_string(pixels) + (pixels == 1 ? " pixel apart" : " pixels apart");
}

static void expect_no_echo(const statistics::Echo& echo, const std::string& what) {
  harness::expect(echo.correlation == 0, what + " " + distance_text(echo.lag) +
                                             " have a correlation of " + rounded(echo.correlation) +
                                             "; independent draws would have none");
}

TEST_CASE("copes with no pixels, and with sigma = 0" * doctest::test_suite("sim")) {
  with_noise({}, usual_sigma, 1);
  with_noise(random_picture(3), 0, 1);
}

TEST_CASE("reaches every colour of 3 pixels, as the seed says" * doctest::test_suite("sim")) {
  // At this sigma, the chance that 9 draws round alike is below 10^-15.
  const Picture picture = {{128, 128, 128, 255}, {100, 120, 140, 0}, {140, 120, 100, 77}};
  std::vector<Picture> results;
  for (std::uint32_t seed = 1; seed <= 9; ++seed) results.push_back(with_noise(picture, 30, seed));
  for (int i = 0; i < 9; ++i) {
    const auto value = [i](const Picture& result) { return channel(result[i / 3], i % 3); };
    const auto differs = [&](const Picture& result) { return value(result) != value(results[0]); };
    harness::expect(std::any_of(results.begin(), results.end(), differs),
                    std::string("the ") + channel_names[i % 3] + " of pixel " +
                        std::to_string(i / 3) + " is " + std::to_string(value(results[0])) +
                        " for each of 9 seeds");
  }
  harness::expect(with_noise(picture, 30, 1) == results[0],
                  "seed 1 gave another picture the second time");
}

TEST_CASE("clamps 401 pixels of black and white, twice" * doctest::test_suite("sim")) {
  const Picture picture(401, {0, 255, 3, 200});
  harness::measure("first", picture.size());
  with_noise(picture, usual_sigma, 7);
  harness::measure("again", picture.size());
  with_noise(picture, usual_sigma, 8);
}

TEST_CASE("works again on another queue" * doctest::test_suite("sim")) {
  harness::opencl::on_two_queues([] { with_noise(random_picture(3), usual_sigma, 1); });
}

TEST_CASE("gives large pictures normal noise" * doctest::test_suite("cpu gpu")) {
  check_distribution({128, 100, 150, 255}, usual_sigma, 1);
  check_distribution({0, 250, 8, 9}, usual_sigma, 0);
  check_distribution({77, 128, 201, 0}, 0.4f, 1);
  check_distribution({0, 128, 255, 0}, 100, 0xffff'ffff);
  check_tails_and_period();
}

TEST_CASE("gives each channel, pixel and seed its own noise" * doctest::test_suite("cpu gpu")) {
  const Picture picture = random_picture(100'003, 100, 155);  // out of clamping's reach
  const std::vector<double> noise = noise_on(picture, 1);
  const int furthest = static_cast<int>(noise.size()) * 2 / 3;
  expect_no_echo(statistics::find_echo(noise, noise, 1, furthest), "values of the noise");

  // Draws can be uncorrelated and still be large or small together.
  std::vector<double> sizes = noise;
  for (double& size : sizes) size = std::abs(size);
  expect_no_echo(statistics::find_echo(sizes, sizes, 1, furthest), "sizes of the noise");

  // Only near lags: two far stretches of a good 32-bit generator can meet by chance.
  for (const std::uint32_t seed : {0U, 2U, 0x1'0001U, 0x8000'0001U}) {
    expect_no_echo(statistics::find_echo(noise, noise_on(picture, seed), -12, 12),
                   "with seeds 1 and " + std::to_string(seed) + ", values of the noise");
  }

  const Picture few = random_picture(16, 100, 155);
  harness::expect(noise_on(few, 0x8000'0000) != noise_on(few, 0x8000'0001),
                  "seeds 2147483648 and 2147483649 give the same noise. Does the seed pass through "
                  "a float, which keeps only 24 bits?");
}
