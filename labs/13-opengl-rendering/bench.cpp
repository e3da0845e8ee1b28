// Lab 13's frames against a frame that is only cleared, and its mosaic against a copy of the photo.
#include <gpulab/bench/session.hpp>
#include <gpulab/opengl_context.hpp>

#include "tests/ball_tracer.hpp"
#include "tests/mean_colours.hpp"
#include "tests/ray_caster.hpp"
#include "viewer/exhibits.hpp"

namespace {

/// Tries a lattice of pixels. A few of them may lie on edges.
bool shows(const gl::Target& target, const Painting& painting) {
  constexpr int across = 24;
  const gpulab::Image picture = target.read();
  int wrong = 0;
  for (int i = 0; i < across * across; ++i) {
    const int x = (2 * (i % across) + 1) * picture.width / (2 * across);
    const int y = (2 * (i / across) + 1) * picture.height / (2 * across);
    const Point right = painting((x + 0.5) / picture.width, (y + 0.5) / picture.height);
    const auto is_near = [](double value, int byte) {
      return std::abs(255 * std::min(value, 1.0) - byte) <= 6;
    };
    const gpulab::Pixel pixel = picture.at(x, y);
    wrong += !is_near(right.x, pixel.r) || !is_near(right.y, pixel.g) || !is_near(right.z, pixel.b);
  }
  return wrong <= across * across / 50;
}

void time_frames(bench::Session& session, int width, int height) {
  if (!session.wants({"triangles", "camera", "lit", "march"})) return;
  const gl::Target target(width, height, GL_RGBA8, gl::Depth::yes);
  bench::Case frame{"frame " + std::to_string(width) + "x" + std::to_string(height),
                    static_cast<std::size_t>(width) * height, 1e-9 * width * height, "Gpixel/s"};
  const auto wipe = [] {
    glDisable(GL_DEPTH_TEST);
    glClearColor(1, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  };
  session.time_baseline(frame, "glClear", wipe);

  // A task is made before its first frame, and outside the timing.
  const auto time = [&](const char* task, auto make, auto draw, const Painting& painting) {
    decltype(make()) made;
    const auto prepare = [&] {
      if (!made) made = make();
      wipe();
    };
    session.time_task(frame, {.task = task,
                              .prepare = prepare,
                              .run = [&] { draw(*made); },
                              .is_right = [&] { return shows(target, painting); }});
  };

  const std::vector<Corner> flower = dahlia(340);
  time(
      "triangles", [&] { return make_triangles(flower); }, [](Triangles& task) { task.draw(); },
      flat_painting(flower));

  const Mesh knot = mesh_of({2, 0.25, 120, 16, 6, 1});
  const std::vector<Placement> chain = chain_at(0);
  const Camera far_off = Controls().camera({}, 7.4, aspect_of(target));
  time(
      "camera", [&] { return make_models(knot); }, [&](Models& task) { task.draw(far_off, chain); },
      unlit_painting(RayCaster(far_off, knot, chain)));

  const gpulab::Image texture = tile(32);
  const Camera close_by = Controls().camera({}, 4.5, aspect_of(target));
  const Shot shot = shot_of(close_by, {}, {2.5f, 3, 5});
  time(
      "lit", [&] { return make_lit_model(knot, texture); },
      [&](LitModel& task) { task.draw(shot); },
      lit_painting(RayCaster(close_by, knot, {Placement{}}), texture, shot));

  const BallScene scene = ball_scene({}, aspect_of(target));
  time(
      "march", [] { return std::make_unique<gl::Program>(march_program()); },
      [&](const gl::Program& task) { draw_balls(task, scene); }, BallTracer(scene));
}

void time_mosaic(bench::Session& session, const gpulab::Image& photo) {
  const FlatMesh mesh = grid_over(photo, 120'000);
  const int count = mesh.triangles();
  bench::Case colouring{"mosaic " + std::to_string(count), static_cast<std::size_t>(count),
                        1e-9 * photo.width * photo.height, "Gpixel/s"};
  std::vector<RightColour> right(count);
  for (int i = 0; i < count; ++i) right[i] = right_colour(photo, cover_of(mesh, i));

  const gl::Texture from = gl::make_texture(photo);
  const gl::Texture to = gl::make_texture(photo);
  session.time_baseline(colouring, "copying the photo", [&] {
    glCopyImageSubData(from, GL_TEXTURE_2D, 0, 0, 0, 0, to, GL_TEXTURE_2D, 0, 0, 0, 0, photo.width,
                       photo.height, 1);
  });

  const Mosaic mosaic(photo, mesh);
  std::optional<gl::Program> program;
  const auto prepare = [&] {
    if (!program) program = gl::Program{gl::load_shader("mosaic.comp")};
    mosaic.forget_colours();
  };
  const auto is_right = [&] {
    const std::vector<Mosaic::Rgba> colours = mosaic.colours();
    return std::equal(right.begin(), right.end(), colours.begin(),
                      std::mem_fn(&RightColour::allows));
  };
  session.time_task(colouring, {.task = "mosaic",
                                .prepare = prepare,
                                .run = [&] { mosaic.colour(*program, count); },
                                .is_right = is_right});
}

void run(bench::Session& session) {
  static const auto* context = new gl::Context;  // it must outlast a task's static variables
  session.use_device(
      {.name = context->name(), .is_cpu = context->is_software(), .wait = [] { glFinish(); }});
  const int height = context->is_software() ? 360 : 1080;
  const int width = height * 16 / 9;
  time_frames(session, width, height);
  if (session.wants({"mosaic"})) time_mosaic(session, gpulab::sample_image(width, height));
}

}  // namespace

int main(int argc, char** argv) { return bench::portable_main(argc, argv, run); }
