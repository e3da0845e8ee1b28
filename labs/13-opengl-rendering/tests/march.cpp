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

void draw_scene(const gl::Target& target, const BallScene& scene) {
  draw_frame(target, [&] {
    static const gl::Program program = march_program();  // compiling takes longer than drawing
    draw_balls(program, scene);
  });
}

/// With `zoom`, the camera is so many times as far away, and sees about as much.
void check_scene(int width, int height, int balls, float zoom = 1) {
  const gl::Target target(width, height);
  const BallScene scene = random_scene(target, balls, zoom);
  draw_scene(target, scene);

  const Painting in_the_dark = [&](double across, double down) {
    return BallTracer(scene, {.lift = -0.01})(across, down);
  };
  expect_frame(target, traced(target, scene, true), 5.0 / 255,
               {{"The shadows are missing.", [&] { return traced(target, scene, false); }},
                {"All is in shadow. A ray to the sun must start a little above the surface.",
                 [&] { return reference_of(target, in_the_dark); }}});
}

/// A scene that is made to try one limit, so that `advice` fits whatever is wrong with its picture.
void check_limit(const BallScene& scene, const char* advice) {
  const gl::Target target(24, 24);
  draw_scene(target, scene);
  harness::Reference anything(target.width(), target.height());
  for (int y = 0; y < target.height(); ++y) {
    for (int x = 0; x < target.width(); ++x) anything.allow_any(x, y);
  }
  expect_frame(target, traced(target, scene, true), 5.0 / 255,
               {{advice, [&] { return anything; }}});
}

/// It sees a spot 0.001 wide, so all its rays take about as many steps.
Camera telescope(Vec3 eye, Vec3 spot) {
  return {.eye = eye, .target = spot, .field_of_view = 0.001f / length(spot - eye)};
}

constexpr Vec3 red = {1, 0.1f, 0.1f};
constexpr Vec3 high_sun = {0, 0.8f, 0.6f};

}  // namespace

TEST_CASE("draws the empty table, and one ball") {
  check_scene(40, 30, 0);
  check_scene(56, 56, 1);
}

TEST_CASE("draws a table that is far away, but within reach") { check_scene(40, 30, 1, 3); }

TEST_CASE("follows rays that skim the table for over 150 steps") {
  const float height = 0.041f;
  const Ball beyond = {{0, height, -6}, 1, red};
  check_limit({telescope({0, height, 3}, {0, height, -5}), high_sun, {beyond}},
              "These rays pass just above the table, and meet a red ball after over 150 steps. "
              "Allow a march 200 steps of the full distance, or more if its steps are shorter.");

  const Camera camera = telescope({0, height, 3.5f}, {0, height, 4});
  const Ball seen = {{0, height, 5}, 1, red};
  const char* const advice =
      "The rays to the sun pass just above the table, for over 150 steps. Allow that march 200 "
      "steps of the full distance too.";
  check_limit({camera, {0, 0, -1}, {seen, beyond}}, advice);
  check_limit({camera, {0, 0, -1}, {seen}}, advice);
}

TEST_CASE("sees a ball just within reach, and not one just beyond it") {
  check_limit({{.eye = {0, 10, 25}, .target = {0, 10, 0}, .field_of_view = 0.25f},
               high_sun,
               {{{-1.7f, 10, 0.3f}, 1, red}, {{1.7f, 10, -1.3f}, 1, red}}},
              "The left ball is 24 away, and is seen. The right one is over 25 away, which is "
              "beyond `reach`, so there is sky.");
}

TEST_CASE("draws the shadow of a ball that is far away, but within reach") {
  check_limit(
      {{.eye = {0, 5, 4}, .target = {}}, high_sun, {{23 * high_sun, 1.2f, red}}},
      "A ball that is 23 away casts this shadow. Follow the ray to the sun as far as `reach`.");
}

TEST_CASE("passes close by a ball, and starts the ray to the sun close to the surface") {
  const Vec3 above = {0, 2.204f, 0};
  check_limit(
      {telescope(above + Vec3{0, 0, 3}, above), high_sun, {{{0, 2, 0}, 0.2f, red}}},
      "These rays miss a ball by 0.004. Only a distance below 0.002 may count as meeting it.");

  // The top of this ball just hides the sun from a point that is 0.04 above the spot.
  const Vec3 spot = {0.4f, 0, 0.4f};
  const Vec3 sun = {0, 0.6f, 0.8f};
  const Vec3 centre = spot + Vec3{0, 0.04f, 0} + 4 * sun + 0.5f * Vec3{0, -0.8f, 0.6f};
  check_limit({telescope({3, 3, 0}, spot), sun, {{centre, 0.5f, red}}},
              "This spot is just inside a shadow. Start the ray to the sun from 0.01 to 0.03 above "
              "the surface.");
}

TEST_CASE("stops at the surface, and not below it") {
  // The colour changes fast here, between two tiles. Four full steps end 0.0024 above the table.
  const Vec3 spot = {0, 0, 0.4f};
  check_limit({telescope(spot + Vec3{1.125f, 1.5f, 0}, spot), high_sun, {}},
              "These rays meet the table between two tiles. Stop within 0.002 of it, and take no "
              "step that is longer than the distance to the scene.");
}

TEST_CASE("starts the ray to the sun along the normal") {
  const Vec3 spot = {0.4f, 0, 0.4f};
  const char* const advice =
      "This spot is sunlit. Start the ray to the sun from 0.01 to 0.03 above the surface, along "
      "the normal, and not towards the sun or the eye.";
  // A step towards so low a sun hardly leaves the table.
  check_limit({telescope({0.4f, 3, 0.7f}, spot), normalize(Vec3{0, 0.04f, 1}), {}}, advice);

  // The rays to the sun miss this ball by 0.009, on the eye's side.
  const Vec3 centre = spot + Vec3{0.509f, 0.02f, 0} + 4 * high_sun;
  check_limit({telescope({3, 3, 0}, spot), high_sun, {{centre, 0.5f, red}}}, advice);
}

TEST_CASE("takes a normal's differences over a short distance") {
  // These spots are flat, but 0.003 from where the table's edge curves down. They lie on the side
  // of the sun's glint, where the colour changes fastest with the normal.
  for (const float side : {1.0f, -1.0f}) {
    const Vec3 outwards = side * normalize(Vec3{2.97f, 0, 0.4f});
    const Vec3 spot = 2.997f * outwards;
    const Vec3 up = {0, 1, 0};
    check_limit(
        {telescope(spot + 3 * up + 0.3f * outwards, spot), normalize(up - 0.37f * outwards), {}},
        "The table is flat here, but curves down 0.003 away. Take the differences for a "
        "normal over 0.0005 to 0.002.");
  }
}

TEST_CASE("draws eight balls that melt together") { check_scene(61, 67, 8); }

TEST_CASE("draws five balls") {
  harness::measure("5 balls", 80 * 48);
  check_scene(80, 48, 5);
}
