#include "scenes/shapes.hpp"
#include "tests/frames.hpp"

namespace {

/// With colours at random, no turn or mirror leaves it looking the same.
Mesh random_ring() {
  Mesh mesh = mesh_of({.thickness = 0.35, .along = 7, .around = 5});
  for (Vertex& vertex : mesh.vertices) vertex.colour = random_vector(0.2f, 1);
  return mesh;
}

std::vector<Placement> random_placements(int count) {
  std::vector<Placement> placements(count);
  for (Placement& each : placements) {
    each = {random_vector(-1, 1), between(0.4f, 2.7f), between(0.5f, 0.9f)};
  }
  return placements;
}

std::unique_ptr<Models> make(const Mesh& mesh) {
  return uploaded(
      std::max(mesh.indices.size(), mesh.vertices.size()),
      [](const Mesh& lent) { return make_models(lent); }, mesh);
}

void check_frame(Models& models, const gl::Target& target, const Mesh& mesh, const Camera& camera,
                 const std::vector<Placement>& placements) {
  draw_built_frame(
      target, [&] { models.draw(camera, placements); }, placements.size());
  const auto picture = [&](const Camera& seen_by, const std::vector<Placement>& at, bool by_depth) {
    return reference_of(target, unlit_painting(RayCaster(seen_by, mesh, at), by_depth));
  };
  const auto with_camera = [&](float Camera::*setting, float value) {
    Camera changed = camera;
    changed.*setting = value;
    return [&picture, &placements, changed] { return picture(changed, placements, true); };
  };
  std::vector<Placement> turned_back = placements;
  for (Placement& each : turned_back) each.turn = -each.turn;

  std::vector<harness::Suspect> suspects =
      usual_suspects(target, unlit_painting(RayCaster(camera, mesh, placements)),
                     "There is only the background. Is the depth buffer cleared? Does the "
                     "projection look along -z, and does the model's matrix act first?");
  suspects.insert(
      suspects.end(),
      {{"What is drawn later covers what is nearer. Switch the depth test on, in draw().",
        [&] { return picture(camera, placements, false); }},
       {"The copies are turned the wrong way round.",
        [&] { return picture(camera, turned_back, true); }},
       {"It is stretched, as if the aspect were 1.", with_camera(&Camera::aspect, 1)},
       {"It shows what is nearer than the camera's `near`.", with_camera(&Camera::near, 0.1f)},
       {"It shows what is further than the camera's `far`.", with_camera(&Camera::far, 100)},
       {"It is too small. The tangent is that of half the field of view.",
        with_camera(&Camera::field_of_view, 2 * camera.field_of_view)}});
  const double tolerance = mesh.indices.empty() ? background_tolerance : 2.5 / 255;
  expect_frame(target, picture(camera, placements, true), tolerance, suspects);
}

}  // namespace

TEST_CASE("draws no mesh, and a ring from the front") {
  const gl::Target target(64, 64, GL_RGBA8, gl::Depth::yes);
  const Camera camera{.eye = {0, 0, 4}, .target = {}};
  check_frame(*make({}), target, {}, camera, {Placement{}});
  const Mesh ring = random_ring();
  const auto models = make(ring);
  check_frame(*models, target, ring, camera, {});
  check_frame(*models, target, ring, camera, {Placement{}});
}

TEST_CASE("leaves out a ring that is nearer than `near`, and one that is further than `far`") {
  const Mesh ring = random_ring();
  const gl::Target target(64, 32, GL_RGBA8, gl::Depth::yes);
  check_frame(*make(ring), target, ring,
              {.eye = {0, 0, 4}, .target = {}, .aspect = 2, .near = 3, .far = 6},
              {{{-1.2f, 0, 1.4f}, 0, 0.4f}, {{}, 0, 0.6f}, {{3, 0, -2.6f}, 0, 1}});
}

TEST_CASE("draws rings that cross, between near and far") {
  const Mesh ring = random_ring();
  const auto models = make(ring);
  const auto other = make(mesh_of({.along = 3, .around = 3}));
  const gl::Target wide(88, 56, GL_RGBA8, gl::Depth::yes);
  const Camera first = random_camera(wide, 5);
  check_frame(*models, wide, ring, first, random_placements(3));

  const gl::Target tall(59, 83, GL_RGBA8, gl::Depth::yes);
  Camera second = random_camera(tall, 5);
  second.near = between(4.4f, 4.7f);
  second.far = between(5.3f, 5.6f);
  check_frame(*models, tall, ring, second, random_placements(6));
}

TEST_CASE("draws a floor that reaches from behind the camera to a depth of 180") {
  const Mesh floor = {
      {{{-1, 0, 0}, {1, 0, 0}, {}}, {{1, 0, 0}, {0, 1, 0}, {}}, {{0, 0, -1}, {0, 0, 1}, {}}},
      {0, 1, 2}};
  const gl::Target target(48, 48, GL_RGBA8, gl::Depth::yes);
  check_frame(*make(floor), target, floor, {.eye = {0, 0, 4}, .target = {}, .near = 2, .far = 200},
              {{{0, -10, 24}, 0, 200}});
}

TEST_CASE("draws a mesh whose indices need more than 16 bits") {
  const Mesh ring = with_high_indices(random_ring());
  const gl::Target target(48, 40, GL_RGBA8, gl::Depth::yes);
  check_frame(*make(ring), target, ring, {.eye = {0, 0, 4}, .target = {}, .aspect = 1.2f},
              {Placement{}});
}

TEST_CASE("draws 300 copies, turned every way, through a wide lens from below") {
  const Mesh flag = {
      {{{0, 0, 0}, {1, 0, 0}, {}}, {{1, 0, 0}, {0, 1, 0}, {}}, {{0, 1, 0.5f}, {1, 1, 1}, {}}},
      {0, 1, 2}};
  const Vec3 middle = {12, 7, -9};
  std::vector<Placement> placements;
  for (int row = 0; row < 15; ++row) {
    for (int column = 0; column < 20; ++column) {
      placements.push_back(
          {middle + Vec3{column - 9.5f, row - 7.0f, 0}, between(-7, 7), between(0.8f, 1.2f)});
    }
  }
  const gl::Target target(96, 72, GL_RGBA8, gl::Depth::yes);
  const Camera camera{.eye = middle + Vec3{1, -2, 9},
                      .target = middle,
                      .field_of_view = 1.6f,
                      .aspect = 96.0f / 72};
  check_frame(*make(flag), target, flag, camera, placements);
}

TEST_CASE("draws eight rings") {
  harness::measure("8 copies", 8);
  const Mesh ring = random_ring();
  const gl::Target target(96, 72, GL_RGBA8, gl::Depth::yes);
  const Camera camera = random_camera(target, 5);
  check_frame(*make(ring), target, ring, camera, random_placements(8));
}
