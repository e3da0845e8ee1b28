// The host's side of task 5: the uniforms of march.frag.
#pragma once

#include <string>
#include <vector>

#include "scenes/rays.hpp"

struct Ball {
  Vec3 centre;
  float radius;
  Vec3 colour;
};

struct BallScene {
  Camera camera;
  Vec3 sun;
  std::vector<Ball> balls;
};

inline gl::Program march_program() {
  return {gl::full_screen_shader(), gl::load_shader("march.frag")};
}

inline void draw_balls(const gl::Program& program, const BallScene& scene) {
  const auto set = [&](const std::string& name, Vec3 value) {
    program.set(name.c_str(), value.x, value.y, value.z);
  };
  const Rays rays(scene.camera);
  set("eye", scene.camera.eye);
  set("forward", rounded(rays.forward));
  set("right", rounded(rays.right));
  set("up", rounded(rays.up));
  set("sun", scene.sun);
  program.set("ball_count", scene.balls.size());
  for (std::size_t i = 0; i < scene.balls.size(); ++i) {
    const auto& [centre, radius, colour] = scene.balls[i];
    const std::string index = '[' + std::to_string(i) + ']';
    program.set(("balls" + index).c_str(), centre.x, centre.y, centre.z, radius);
    set("ball_colours" + index, colour);
  }
  program.use();
  gl::draw_full_screen();
}
