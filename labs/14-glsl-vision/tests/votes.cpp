#include "judging.hpp"

static auto build() {
  return made_by([] { return std::make_unique<Votes>(); });
}

/// `count(reading)` gives the right votes. With a scene, its shapes must also have the most.
template <typename Count>
static void judge(const gl::Target& target, const Count& count, double tolerance,
                  const Scene* scene) {
  const Plane votes = numbers_in(
      target, "Is a vector of length 0 normalised, or is 0 divided by 0? The gradient can be 0.");
  const Plane right = count({});
  if (scene != nullptr) expect_found(*scene, votes, right);

  harness::Reference expected = exactly(right);
  expected.low = picture_of(count({.stops_at_edge = true}));
  harness::PictureOptions options = {.tolerance = tolerance * right.highest(),
                                     .white = right.highest()};
  for (const double shift : {-0.5, 0.5}) {
    options.suspects.push_back({std::string("The gradient is read half a pixel too far ") +
                                    (shift < 0 ? "left and down" : "right and up") +
                                    ". Look for a point that is rounded, by ivec2(), floor() or a "
                                    "division of integers, and for a 0.5 too many.",
                                [&, shift] { return exactly(count({.shift = shift})); }});
  }
  harness::expect_picture(picture_of(votes), expected, options);
}

static void check_lines(const Votes& task, const Plane& values, LineTable table,
                        double tolerance = reference::vote_tolerance,
                        const Scene* scene = nullptr) {
  const gl::Target gradient = upload(values);
  const gl::Target votes = poisoned(table.angles, table.distances);
  run_task(0, [&] { task.for_lines(gradient, votes); });
  judge(
      votes, [&](reference::Reading how) { return reference::lines(values, table, how); },
      tolerance, scene);
}

static void check_circles(const Votes& task, const Plane& values, double radius,
                          double tolerance = reference::vote_tolerance,
                          const Scene* scene = nullptr) {
  const gl::Target gradient = upload(values);
  const gl::Target votes = poisoned(values.width, values.height);
  run_task(0, [&] { task.for_circles(gradient, static_cast<float>(radius), votes); });
  judge(
      votes, [&](reference::Reading how) { return reference::circles(values, radius, how); },
      tolerance, scene);
}

static Plane gradient_of(const Shape& shape, int width, int height) {
  return reference::gradient(
      plane_of(width, height, [&](int x, int y) { return shape.cover(x, y); }), 2);
}

/// A gradient that is the same everywhere.
static Plane even_gradient(int width, int height, float x, float y) {
  Plane gradient(width, height, 2);
  for (std::size_t i = 0; i < gradient.values.size(); ++i) gradient.values[i] = i % 2 == 0 ? x : y;
  return gradient;
}

TEST_CASE("gathers the votes for one line, in up to 601 x 7 pixels") {
  const auto task = build();
  harness::measure("lines", 24 * 49);
  check_lines(*task, gradient_of({Shape::half_plane, 23, 17, 0, 0.85}, 39, 29), {24, 49});
  check_lines(*task, gradient_of({Shape::half_plane, 3, 14, 0, 2.9}, 9, 32), {7, 34});
  check_lines(*task, gradient_of({Shape::half_plane, 16, 16, 0, 2.356}, 33, 33), {2, 47});
  check_lines(*task, even_gradient(601, 7, 0, -0.25f), {1, 5});
}

TEST_CASE("weighs a vote exactly, however faint or steep the gradient is") {
  const auto task = build();
  for (const float size : {0.25f, 1e-4f, 8.0f}) {
    check_lines(*task, even_gradient(9, 7, 0.15f * size, -size), {1, 5},
                reference::even_vote_tolerance);
  }
}

TEST_CASE("takes a line's votes at whole numbers of pixels from its foot") {
  // Halfway between two columns, this gradient is 0.
  Plane stripes(9, 3, 2);
  for (std::size_t i = 1; i < stripes.values.size(); i += 2)
    stripes.values[i] = i / 2 % 9 % 2 == 0 ? 0.25f : -0.25f;
  check_lines(*build(), stripes, {1, 1});
}

TEST_CASE("gathers the votes for one circle, whole or cut by the edge") {
  const auto task = build();
  harness::measure("circles", 31 * 23);
  check_circles(*task, gradient_of({Shape::disc, 12.5, 13.5, 6.5}, 31, 23), 6.5);
  check_circles(*task, gradient_of({Shape::disc, 9, 4, 25}, 23, 37), 25);
}

TEST_CASE(
    "counts each of a circle's 64 points once, under a gradient that is the same everywhere") {
  const auto task = build();
  check_circles(*task, even_gradient(17, 15, 0.25f, 0), 4, reference::even_vote_tolerance);
  check_circles(*task, even_gradient(1, 1, 0.25f, 0), 0.25);
}

TEST_CASE("finds three lines in noise") {
  const Scene scene = scene_of_lines(harness::random_bits());
  check_lines(*build(), reference::gradient(scene.grey, 2), scene_table, reference::vote_tolerance,
              &scene);
}

TEST_CASE("finds three circles in noise, among other shapes") {
  const Scene scene = scene_of_circles(harness::random_bits());
  check_circles(*build(), reference::gradient(scene.grey, 2), scene.radius,
                reference::vote_tolerance, &scene);
}
