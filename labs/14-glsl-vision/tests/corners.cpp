#include "judging.hpp"

static auto build() {
  return made_by([] { return std::make_unique<Corners>(); });
}

static Plane scores_of(const Corners& task, const Plane& values) {
  const gl::Target gradient = upload(values);
  const gl::Target scores = poisoned(values.width, values.height);
  run_task(0, [&] { task.draw(gradient, scores); });
  return numbers_in(scores, "Rounding can take what is under a square root just below 0.");
}

static void expect_scores(const Plane& scores, const Plane& gradient) {
  const Plane larger = reference::corners(gradient, 1);
  harness::PictureOptions options = {.tolerance = reference::corner_tolerance * larger.highest(),
                                     .white = larger.highest()};
  options.suspects = {{"This is the larger eigenvalue, which is high along every edge.",
                       [&] { return exactly(larger); }}};
  harness::expect_picture(picture_of(scores), exactly(reference::corners(gradient)), options);
}

static void check(const Corners& task, const Plane& gradient) {
  expect_scores(scores_of(task, gradient), gradient);
}

TEST_CASE("scores 13 x 9 random gradients, and smaller pictures") {
  const auto task = build();
  check(*task, random_plane(13, 9, 2, -0.5f, 0.5f));
  check(*task, random_plane(2, 3, 2, -0.5f, 0.5f));
  check(*task, random_plane(1, 1, 2, -0.5f, 0.5f));
}

TEST_CASE("scores gradients that all point one way, and gradients that point every way alike") {
  const auto task = build();
  for (const double turn : {0.0, 2 * std::numbers::pi / 5}) {
    Plane gradient(67, 61, 2);
    for (int y = 0; y < gradient.height; ++y) {
      const float strength = harness::random_floats(1, turn == 0 ? 0.1f : 0.49f, 0.5f)[0];
      for (int x = 0; x < gradient.width; ++x) {
        gradient.at(x, y, 0) = static_cast<float>(strength * std::cos(0.6 + turn * (x + y)));
        gradient.at(x, y, 1) = static_cast<float>(strength * std::sin(0.6 + turn * (x + y)));
      }
    }
    check(*task, gradient);
  }
}

TEST_CASE("scores faint gradients, steep ones, and none") {
  const auto task = build();
  for (const float most : {0.002f, 4.0f}) check(*task, random_plane(13, 9, 2, -most, most));
  check(*task, Plane(6, 5, 2));
}

TEST_CASE("finds the 12 corners of three squares in noise") {
  const auto task = build();
  const Scene scene = scene_of_corners(harness::random_bits());
  const Plane gradient = reference::gradient(scene.grey, 1);
  const Plane scores = scores_of(*task, gradient);
  expect_found(scene, scores, reference::corners(gradient));
  expect_scores(scores, gradient);
}

TEST_CASE("scores 131 x 67 pixels") {
  const auto task = build();
  harness::measure("large", 131 * 67);
  check(*task, random_plane(131, 67, 2, -0.5f, 0.5f));
}
