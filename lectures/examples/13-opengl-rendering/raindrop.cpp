// How far do raindrops fall before they meet a dome? Each invocation of a compute shader marches
// one drop down, in steps of one length, or in steps that are as long as is safe.
#include <cmath>
#include <cstdio>
#include <gpulab/opengl.hpp>
#include <gpulab/opengl_context.hpp>
#include <vector>

namespace gl = gpulab::gl;

const char* const source = R"(#version 430 core
layout(local_size_x = 64) in;
struct Drop { vec2 position; int steps; int unused; };
layout(std430, binding = 0) buffer Drops { Drop drops[]; };
uniform int count;
uniform float longest_step;

// A dome of radius 3 on level ground.
float room_at(vec2 p) { return min(length(p) - 3, p.y); }

void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i >= count) return;
  Drop drop = drops[i];
  for (; room_at(drop.position) > 0.01 && drop.steps < 2000; ++drop.steps) {
    drop.position.y -= min(room_at(drop.position), longest_step);
  }
  drops[i] = drop;
})";

struct Drop {
  float x;
  float y = 10;
  int steps = 0;
  int unused = 0;  // std430 rounds a struct up to the alignment of its vec2
};

std::vector<Drop> let_fall(const gl::Program& program, std::vector<Drop> drops,
                           float longest_step) {
  const int count = static_cast<int>(drops.size());
  const gl::Buffer buffer;
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
  glBufferData(GL_SHADER_STORAGE_BUFFER, count * sizeof(Drop), drops.data(), GL_DYNAMIC_READ);
  program.use();
  program.set("count", count);
  program.set("longest_step", longest_step);
  glDispatchCompute((count + 63) / 64, 1, 1);
  glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
  glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, count * sizeof(Drop), drops.data());
  return drops;
}

int main() {
  const gl::Context context;
  gl::print_errors();
  const gl::Program program{gl::compute_shader(source)};
  const std::vector<Drop> start = {{0}, {2}, {3.05f}, {6}};
  const std::vector<Drop> plodding = let_fall(program, start, 0.03f);
  const std::vector<Drop> leaping = let_fall(program, start, 100);

  bool is_right = true;
  std::puts("   x  steps of 0.03  safe steps");
  for (std::size_t i = 0; i < start.size(); ++i) {
    const float x = start[i].x;
    std::printf("%4.2f  %13d  %10d\n", x, plodding[i].steps, leaping[i].steps);
    const float height = x < 3 ? std::sqrt(9 - x * x) : 0;
    is_right &= std::abs(plodding[i].y - height) < 0.02f && std::abs(leaping[i].y - height) < 0.02f;
  }
  return is_right ? 0 : 1;
}
