// Each task, with a scene that shows it off.
#pragma once

#include <functional>
#include <gpulab/sample_image.hpp>
#include <memory>
#include <string>
#include <vector>

#include "scenes/balls.hpp"
#include "scenes/mosaic.hpp"
#include "scenes/shapes.hpp"

/// What the user can change.
struct Controls {
  double time = 0;
  double bearing = 0;
  double rise = 0.3;
  double distance = 1;  // as a share of each scene's own
  int triangles = 30'000;

  Camera camera(Vec3 target, double usual_distance, double aspect, double more_rise = 0) const {
    const Point away = heading(bearing, std::min(rise + more_rise, 1.5));
    return {.eye = target + rounded(distance * usual_distance / std::min(aspect, 1.0) * away),
            .target = target,
            .aspect = static_cast<float>(aspect)};
  }
};

/// Draws a frame into a target that is bound, and has a depth buffer.
using Drawing = std::function<void(const Controls&, const gl::Target&)>;

inline double aspect_of(const gl::Target& target) { return 1.0 * target.width() / target.height(); }

/// The largest viewport of this shape, in the middle of the target.
inline void fit_viewport(const gl::Target& target, double aspect) {
  const int width = std::min(target.width(), static_cast<int>(std::ceil(target.height() * aspect)));
  const int height =
      std::min(target.height(), static_cast<int>(std::ceil(target.width() / aspect)));
  glViewport((target.width() - width) / 2, (target.height() - height) / 2, width, height);
}

inline std::vector<Placement> chain_at(double time) {
  constexpr int links = 14;
  std::vector<Placement> chain = {{{0, 0.5f, 0}, static_cast<float>(time / 2), 1.15f}};
  for (int i = 0; i < links; ++i) {
    const double bearing = 2 * M_PI * i / links - time / 5;
    const Point at = 2.1 * heading(bearing, 0) + Point{0, 0.2 * std::sin(2 * bearing) - 0.6, 0};
    chain.push_back({rounded(at), static_cast<float>(bearing + 0.6), 0.42f});
  }
  return chain;
}

inline std::vector<Ball> balls_at(double time) {
  std::vector<Ball> balls = {{{0, 0.95f, 0}, 0.8f, {0.95f, 0.25f, 0.3f}}};
  for (int i = 1; i < 8; ++i) {
    const double bearing = 0.9 * i + 0.3 * time;
    const double out = 1.65 + 0.5 * std::sin(2.4 * i + 0.7 * time);
    const double height = 0.85 + 0.65 * std::sin(1.7 * i + time);
    balls.push_back({rounded(out * heading(bearing, 0) + Point{0, height, 0}),
                     0.34f + 0.07f * static_cast<float>(i % 3), rainbow(i / 7.5)});
  }
  return balls;
}

inline Drawing show_triangles(const gpulab::Image&) {
  return [task = std::shared_ptr(make_triangles(dahlia(340)))](const Controls&,
                                                               const gl::Target& target) {
    fit_viewport(target, 1);
    task->draw();
  };
}

inline Drawing show_camera(const gpulab::Image&) {
  const std::shared_ptr task = make_models(mesh_of({2, 0.17, 120, 14}));
  return [task](const Controls& controls, const gl::Target& target) {
    task->draw(controls.camera({0, -0.15f, 0}, 7.4, aspect_of(target), 0.1),
               chain_at(controls.time));
  };
}

inline Drawing show_lit(const gpulab::Image& photo) {
  const bool has_photo = !photo.pixels.empty();
  const Tube knot = {2, 0.25, 240, 32, has_photo ? 6.0 : 30.0, has_photo ? 1.0 : 4.0};
  const std::shared_ptr task = make_lit_model(mesh_of(knot), has_photo ? photo : tile(64));
  return [task](const Controls& controls, const gl::Target& target) {
    const Placement placement = {{}, static_cast<float>(0.3 + controls.time / 3), 1};
    task->draw(shot_of(controls.camera({}, 4.5, aspect_of(target)), placement, {2.5f, 3, 5}));
  };
}

/// The colours never leave the GPU: these shaders read the buffers that the task's has used.
inline gl::Program mosaic_painter() {
  return {gl::vertex_shader(R"(#version 430 core
    layout(binding = 0) uniform sampler2D photo;
    layout(std430, binding = 0) readonly buffer Points { vec2 points[]; };
    layout(std430, binding = 1) readonly buffer Indices { uint indices[]; };
    layout(std430, binding = 2) readonly buffer Colours { vec4 colours[]; };
    flat out vec3 colour;
    void main() {
      gl_Position = vec4(2 * points[indices[gl_VertexID]] / textureSize(photo, 0) - 1, 0, 1);
      colour = colours[gl_VertexID / 3].rgb;
    })"),
          gl::fragment_shader(R"(#version 430 core
    flat in vec3 colour;
    out vec4 pixel;
    void main() { pixel = vec4(colour, 1); })")};
}

/// Halves a photo until its triangles have few enough pixels for one invocation to go through.
inline gpulab::Image shrunk_for(int triangles, gpulab::Image photo) {
  while (photo.pixels.size() > 2000 * static_cast<std::size_t>(triangles) ||
         std::max(photo.width, photo.height) > 4096) {
    gpulab::Image half((photo.width + 1) / 2, (photo.height + 1) / 2);
    for (int y = 0; y < half.height; ++y) {
      for (int x = 0; x < half.width; ++x) half.at(x, y) = photo.at(2 * x, 2 * y);
    }
    photo = std::move(half);
  }
  return photo;
}

inline Drawing show_mosaic(const gpulab::Image& given) {
  struct State {
    gpulab::Image photo;
    gl::Program task{gl::load_shader("mosaic.comp")};
    gl::Program painter = mosaic_painter();
    std::unique_ptr<Mosaic> mosaic = nullptr;
    int asked_for = 0;
    int triangles = 0;
  };
  const auto state = std::make_shared<State>();
  state->photo = given.pixels.empty() ? gpulab::sample_image(1280, 880) : given;
  return [state](const Controls& controls, const gl::Target& target) {
    if (std::exchange(state->asked_for, controls.triangles) != controls.triangles) {
      const gpulab::Image photo = shrunk_for(controls.triangles, state->photo);
      const FlatMesh mesh = grid_over(photo, controls.triangles);
      state->triangles = mesh.triangles();
      state->mosaic = std::make_unique<Mosaic>(photo, mesh);
      state->mosaic->colour(state->task, state->triangles);
    }
    glClearColor(background.x, background.y, background.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    fit_viewport(target, 1.0 * state->photo.width / state->photo.height);
    const gl::VertexArray no_attributes;
    glBindVertexArray(no_attributes);
    state->mosaic->bind();
    state->painter.use();
    glDrawArrays(GL_TRIANGLES, 0, 3 * state->triangles);
  };
}

inline BallScene ball_scene(const Controls& controls, double aspect) {
  return {controls.camera({0, 0.3f, 0}, 6.8, aspect, 0.15), rounded(heading(1.1, 0.7)),
          balls_at(controls.time)};
}

inline Drawing show_march(const gpulab::Image&) {
  const auto program = std::make_shared<gl::Program>(march_program());
  return [program](const Controls& controls, const gl::Target& target) {
    draw_balls(*program, ball_scene(controls, aspect_of(target)));
  };
}

struct Exhibit {
  std::string task;
  std::string file;
  Drawing (*make)(const gpulab::Image& photo);  // which is empty unless the user gave one
};

inline std::vector<Exhibit> all_exhibits() {
  return {{"triangles", "triangles.cpp", show_triangles},
          {"camera", "camera.cpp", show_camera},
          {"lit", "lit.cpp", show_lit},
          {"mosaic", "mosaic.comp", show_mosaic},
          {"march", "march.frag", show_march}};
}
