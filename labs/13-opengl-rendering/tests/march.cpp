#include "tests/ball_tracer.hpp"
#include "tests/frames.hpp"

namespace {

BallScene random_scene(const gl::Target& target, int balls, float zoom) {
  BallScene scene{random_camera(target, 7 * zoom), {}, {}};
  scene.camera.field_of_view /= zoom;
  // The sun is to one side, so that the shadows can be seen.
  const double bearing = std::atan2(scene.camera.eye.x, scene.camera.eye.z) + between(0.9f, 1.5f);
  scene.sun = rounded(heading(bearing, between(0.55f, 0.85f)));
  for (int i = 0; i < balls; ++i) {
    scene.balls.push_back({{between(-1.5f, 1.5f), between(0.4f, 1.3f), between(-1.5f, 1.5f)},
                           between(0.4f, 0.7f),
                           random_vector(0.1f, 1)});
  }
  return scene;
}

/// It allows for both ends of each choice that is left to the task.
harness::Reference traced(const gl::Target& target, const BallScene& scene, bool casts_shadows) {
  harness::Reference reference =
      reference_of(target, BallTracer(scene, {.casts_shadows = casts_shadows}));
  for (const Tracing how : {Tracing{0.003, 0.008, casts_shadows}, {0, 0.035, casts_shadows}}) {
    const BallTracer tracer(scene, how);
    for (int y = 0; y < target.height(); ++y) {
      for (int x = 0; x < target.width(); ++x) {
        reference.allow(x, y,
                        stored(tracer((x + 0.5) / target.width(), (y + 0.5) / target.height())));
      }
    }
  }
  return reference;
}

/// With `zoom`, the camera is so many times as far away, and sees about as much.
void check_scene(int width, int height, int balls, float zoom = 1) {
  const gl::Target target(width, height);
  const BallScene scene = random_scene(target, balls, zoom);
  draw_frame(target, [&] { draw_balls(march_program(), scene); });

  const Painting in_the_dark = [&](double across, double down) {
    return BallTracer(scene, {.lift = -0.01})(across, down);
  };
  expect_frame(target, traced(target, scene, true), 5.0 / 255,
               {{"The shadows are missing.", [&] { return traced(target, scene, false); }},
                {"All is in shadow. A ray to the sun must start a little above the surface.",
                 [&] { return reference_of(target, in_the_dark); }}});
}

}  // namespace

TEST_CASE("draws the empty table, and one ball") {
  check_scene(40, 30, 0);
  check_scene(56, 56, 1);
}

TEST_CASE("draws eight balls that melt together") { check_scene(61, 67, 8); }

TEST_CASE("draws a table that is far away, but within reach") { check_scene(40, 30, 1, 3); }

TEST_CASE("draws five balls") {
  harness::measure("5 balls", 80 * 48);
  check_scene(80, 48, 5);
}
