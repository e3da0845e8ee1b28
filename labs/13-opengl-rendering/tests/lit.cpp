#include "scenes/shapes.hpp"
#include "tests/frames.hpp"

namespace {

struct Model {
  Mesh mesh;
  gpulab::Image texture;
  std::unique_ptr<LitModel> task;
};

Model model_of(const Mesh& mesh, const gpulab::Image& texture) {
  const auto make = [](const auto&... lent) { return make_lit_model(lent...); };
  return {mesh, texture,
          uploaded(std::max(mesh.indices.size(), mesh.vertices.size()), make, mesh, texture)};
}

/// Few texels, and a coarse mesh, make a small slip a large one.
Model random_model(const Mesh& mesh, int width, int height) {
  gpulab::Image texture(width, height);
  const auto channel = [] { return static_cast<std::uint8_t>(harness::random_int(30, 255)); };
  for (gpulab::Pixel& texel : texture.pixels) texel = {channel(), channel(), channel()};
  return model_of(mesh, texture);
}

/// `lamp_turn` is the angle between the camera and the lamp, about the y axis.
void check_frame(const Model& model, int width, int height, float scale, float lamp_turn = 0) {
  const gl::Target target(width, height, GL_RGBA8, gl::Depth::yes);
  const Camera camera = random_camera(target, 3.8f * scale);
  // The mesh is seen at a slant.
  const float bearing = std::atan2(camera.eye.x, camera.eye.z);
  const Placement placement{camera.target + random_vector(-0.1f, 0.1f),
                            bearing + between(0.5f, 0.9f), scale};
  const Vec3 lamp = rounded(placed({{}, lamp_turn, 0.7f}, precise(camera.eye)));
  const Shot shot = shot_of(camera, placement, lamp + scale * random_vector(-1, 1));
  draw_built_frame(target, [&] { model.task->draw(shot); });

  const RayCaster caster(camera, model.mesh, {placement});
  const auto with = [&](Slip slip) {
    return
        [&, slip] { return reference_of(target, lit_painting(caster, model.texture, shot, slip)); };
  };
  std::vector<harness::Suspect> suspects =
      usual_suspects(target, lit_painting(caster, model.texture, shot),
                     "There is only the background. Is the depth buffer cleared, and are both "
                     "matrices set?");
  suspects.insert(
      suspects.end(),
      {{"What is drawn later covers what is nearer. Switch the depth test on, in draw().",
        with(Slip::no_depth)},
       {"It is too dark between the vertices. Normalise the normal in the fragment shader.",
        with(Slip::short_normals)},
       {"The texture is not filtered linearly. Set both its MIN and its MAG filter.",
        with(Slip::unfiltered)},
       {"The texture does not repeat.", with(Slip::unrepeated)},
       {"The texture is upside down. make_texture() has already turned it.", with(Slip::flipped)},
       {"The texture is off by half a texel. texture() knows where the centres are.",
        with(Slip::half_a_texel)},
       {"The texture reads as black. Bind it in draw(), with a filter that needs no mipmaps.",
        [&] { return reference_of(target, lit_painting(caster, gpulab::Image(1, 1), shot)); }}});
  const double tolerance = model.mesh.indices.empty() ? background_tolerance : 4.0 / 255;
  expect_frame(target, with(Slip::none)(), tolerance, suspects);
}

}  // namespace

TEST_CASE("draws no mesh, and lights a ring of one colour") {
  check_frame(model_of({}, gpulab::Image(1, 1)), 7, 5, 1);
  check_frame(random_model(mesh_of({.thickness = 0.42, .along = 8, .around = 5}), 1, 1), 72, 64, 1);
}

TEST_CASE("draws two models in turn, each with its own texture and scale") {
  // The smaller mesh is made last, so that a task with one count for both draws too few triangles.
  const Model knot = random_model(mesh_of({2, 0.24, 24, 5, /*repeats*/ 3, 2}), 4, 3);
  const Model ring = random_model(mesh_of({.thickness = 0.42, .along = 8, .around = 5}), 7, 5);
  check_frame(ring, 88, 64, 1.9f);
  check_frame(knot, 71, 83, 0.7f);
}

TEST_CASE("draws a texture whose texels are smaller than the pixels") {
  check_frame(random_model(mesh_of({.thickness = 0.42, .along = 8, .around = 5}), 32, 80), 48, 40,
              1);
}

TEST_CASE("draws one model again, with the lamp beside it and behind it") {
  const Model ring = random_model(mesh_of({.thickness = 0.42, .along = 8, .around = 5}), 3, 3);
  for (const float lamp_turn : {1.6f, 2.6f}) check_frame(ring, 56, 48, 1, lamp_turn);
}

TEST_CASE("draws a mesh whose indices need more than 16 bits") {
  const Mesh ring = mesh_of({.thickness = 0.42, .along = 8, .around = 5});
  check_frame(random_model(with_high_indices(ring), 2, 2), 48, 40, 1);
}

TEST_CASE("draws a knot") {
  harness::measure("a knot", 1);
  check_frame(random_model(mesh_of({2, 0.24, 30, 6, /*repeats*/ 2, 1}), 8, 4), 96, 72, 1.3f);
}
