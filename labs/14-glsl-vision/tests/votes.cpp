#include "judging.hpp"

static auto build() {
  return made_by([] { return std::make_unique<Votes>(); });
}

/// `count(reading)` gives the right votes. With a scene, its shapes must also have the most.
template <typename Count>
static void judge(const gl::Target& target, const Count& count, const Scene* scene) {
  const Plane votes = download(target);
  const Plane right = count({});
  if (scene != nullptr) expect_found(*scene, votes, right);

  harness::Reference expected = exactly(right);
  expected.low = picture_of(count({.stops_at_edge = true}));
  harness::PictureOptions options = {.tolerance = reference::vote_tolerance * right.highest(),
                                     .white = right.highest()};
  for (const double shift : {-0.5, 0.5}) {
    options.suspects.push_back(
        {"It is shifted by half a texel. A point is at point / size, with nothing added.",
         [&, shift] { return exactly(count({.shift = shift})); }});
  }
  harness::expect_picture(picture_of(votes), expected, options);
}

static void check_lines(const Votes& task, const Plane& values, LineTable table,
                        const Scene* scene = nullptr) {
  const gl::Target gradient = upload(values);
  const gl::Target votes = poisoned(table.angles, table.distances);
  run_task([&] { task.for_lines(gradient, votes); });
  judge(
      votes, [&](reference::Reading how) { return reference::lines(values, table, how); }, scene);
}

static void check_circles(const Votes& task, const Plane& values, double radius,
                          const Scene* scene = nullptr) {
  const gl::Target gradient = upload(values);
  const gl::Target votes = poisoned(values.width, values.height);
  run_task([&] { task.for_circles(gradient, static_cast<float>(radius), votes); });
  judge(
      votes, [&](reference::Reading how) { return reference::circles(values, radius, how); },
      scene);
}

static Plane gradient_of(const Shape& shape, int width, int height) {
  return reference::gradient(
      plane_of(width, height, [&](int x, int y) { return shape.cover(x, y); }), 2);
}

TEST_CASE("gathers the votes for one line, in up to 601 x 7 pixels") {
  const auto task = build();
  harness::measure("lines", 24 * 49);
  check_lines(*task, gradient_of({Shape::half_plane, 23, 17, 0, 0.85}, 39, 29), {24, 49});
  check_lines(*task, gradient_of({Shape::half_plane, 3, 14, 0, 2.9}, 9, 32), {7, 34});
  check_lines(*task, gradient_of({Shape::half_plane, 16, 16, 0, 2.356}, 33, 33), {2, 47});

  // The votes of a long line, under a gradient that is the same everywhere.
  Plane slope(601, 7, 2);
  for (std::size_t i = 1; i < slope.values.size(); i += 2) slope.values[i] = -0.25f;
  check_lines(*task, slope, {1, 5});
}

TEST_CASE("gathers the votes for one circle, whole or cut by the edge") {
  const auto task = build();
  harness::measure("circles", 31 * 23);
  check_circles(*task, gradient_of({Shape::disc, 12.5, 13.5, 6.5}, 31, 23), 6.5);
  check_circles(*task, gradient_of({Shape::disc, 9, 4, 25}, 23, 37), 25);
}

TEST_CASE(
    "counts each of a circle's 64 points once, under a gradient that is the same everywhere") {
  Plane slope(17, 15, 2);
  for (std::size_t i = 0; i < slope.values.size(); i += 2) slope.values[i] = 0.25f;
  check_circles(*build(), slope, 4);
}

TEST_CASE("finds three lines in noise") {
  const Scene scene = scene_of_lines(harness::random_bits());
  check_lines(*build(), reference::gradient(scene.grey, 2), scene_table, &scene);
}

TEST_CASE("finds three circles in noise, among other shapes") {
  const Scene scene = scene_of_circles(harness::random_bits());
  check_circles(*build(), reference::gradient(scene.grey, 2), scene.radius, &scene);
}
