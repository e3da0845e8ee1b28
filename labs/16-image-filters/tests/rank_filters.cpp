#include <string>

#include "image_filters.hpp"
#include "network_proof.hpp"
#include "pictures.hpp"

static void check_erode(int width, int height) {
  const Grey picture = random_picture(width, height);
  check_filter(picture, filters::erode(picture), erode);
}

static void check_dilate(int width, int height) {
  const Grey picture = random_picture(width, height);
  check_filter(picture, filters::dilate(picture), dilate);
}

static void check_median(int width, int height, int radius) {
  const Grey picture = random_picture(width, height);
  harness::show("radius", radius);
  check_filter(
      picture, filters::median(picture, radius),
      [&](auto in, auto out, int columns, int rows) { median(in, out, columns, rows, radius); });
}

template <typename Check>
static void check_shapes(Check check) {
  check(0, 3);
  check(3, 0);
  check(1, 1);
  check(5, 4);
  check(33, 17);
  check(1031, 2);
  check(2, 1031);
}

static void check_network(int inputs) {
  const harness::Output<Gate> gates("gates", max_wires, {.partly_written = true});
  struct Answer {  // failures print no structs
    int wire = -1;
  };
  const harness::InOut<Answer> answer("answer", {Answer{}});

  harness::run([&] { record_median(inputs, gates.data(), &answer.data()->wire); });

  const int last = answer.values()[0].wire;
  harness::expect(last >= 0, "record_median() no longer runs median_of(); put it back as it was");
  harness::expect(last < max_wires, "median_of() takes more than 4,000 operations");
  const std::vector<Gate> network = gates.values();
  for (int wire = inputs; wire <= last; ++wire) {
    const auto is_earlier = [&](int operand) { return operand >= 0 && operand < wire; };
    harness::expect(is_earlier(network[wire].a) && is_earlier(network[wire].b),
                    "median_of() uses a value that was never set");
  }

  const std::optional<unsigned> input = find_counterexample(network, inputs, last);
  std::string values;
  for (int i = 0; input && i < inputs; ++i) values += *input >> i & 1 ? " 1" : " 0";
  const bool median = std::popcount(input.value_or(0)) > inputs / 2;
  harness::expect(!input, "median_of() gives " + std::to_string(!median) + " for the values" +
                              values + "; expected " + std::to_string(median));
}

TEST_CASE("erodes pictures from 0 x 3 pixels to 2 x 1,031") { check_shapes(check_erode); }
TEST_CASE("dilates pictures from 0 x 3 pixels to 2 x 1,031") { check_shapes(check_dilate); }

TEST_CASE("median_of() is right for any 9 values") {
  harness::measure("network of 9", 9);
  check_network(9);
}

TEST_CASE("finds the 3 x 3 median of pictures from 0 x 3 pixels to 2 x 1,031") {
  check_shapes([](int width, int height) { check_median(width, height, 1); });
}

TEST_CASE("median_of() is right for any 25 values") {
  harness::measure("network of 25", 25);
  check_network(25);
}

TEST_CASE("finds the 5 x 5 median of pictures from 0 x 3 pixels to 2 x 1,031") {
  check_shapes([](int width, int height) { check_median(width, height, 2); });
}

TEST_CASE("finds the 5 x 5 median of 127 x 95 pixels") {
  harness::measure("picture", 127 * 95);
  check_median(127, 95, 2);
}

TEST_CASE("finds the 3 x 3 median of 127 x 95 pixels") {
  harness::measure("picture", 127 * 95);
  check_median(127, 95, 1);
}

TEST_CASE("erodes 127 x 95 pixels") {
  harness::measure("picture", 127 * 95);
  check_erode(127, 95);
}

TEST_CASE("dilates 127 x 95 pixels") {
  harness::measure("picture", 127 * 95);
  check_dilate(127, 95);
}

TEST_CASE("all three filter a black and white picture") {
  const Grey picture = black_and_white();
  check_filter(picture, filters::erode(picture), erode);
  check_filter(picture, filters::dilate(picture), dilate);
  for (const int radius : {1, 2}) {
    harness::show("radius", radius);
    check_filter(picture, filters::median(picture, radius),
                 [&](auto... arguments) { median(arguments..., radius); });
  }
}

TEST_CASE("all three filter 32,768 x 3 pixels (large)") {
  check_erode(longest_side, 3);
  check_dilate(longest_side, 3);
  check_median(longest_side, 3, 1);
}

TEST_CASE("all three filter 3 x 32,768 pixels (large)") {
  check_erode(3, longest_side);
  check_dilate(3, longest_side);
  check_median(3, longest_side, 1);
}
