// Compute shaders that store into images, with just the barrier that the next read needs.
#include "vision.hpp"

struct WithImages : Gradient {
  gl::Program program{gl::compute_shader(R"(#version 430 core
    layout(local_size_x = 16, local_size_y = 4) in;
    layout(binding = 0) uniform sampler2D source;
    layout(binding = 0) writeonly uniform image2D result;
    uniform bool is_last;
    void main() {
      ivec2 here = ivec2(gl_GlobalInvocationID.xy), last = textureSize(source, 0) - 1;
      if (here.x > last.x || here.y > last.y) return;
      mat3 near;
      for (int i = 0; i < 9; ++i) {
        ivec2 at = clamp(here + ivec2(i / 3, i % 3) - 1, ivec2(0), last);
        near[i / 3][i % 3] = texelFetch(source, at, 0).r;
      }
      const vec3 blur = vec3(1, 2, 1) / 4, slope = vec3(-1, 0, 1) / 2;
      vec2 sobel = vec2(dot(blur, near * slope), dot(slope, near * blur));
      imageStore(result, here, is_last ? sobel.xyxy : vec4(dot(blur, near * blur)));
    })")};

  void pass(GLuint from, const gl::Target& to, GLenum format) {
    program.set("is_last", format == GL_RG32F ? 1 : 0);
    glBindTexture(GL_TEXTURE_2D, from);
    glBindImageTexture(0, to.texture(), 0, GL_FALSE, 0, GL_WRITE_ONLY, format);
    glDispatchCompute((to.width() + 15) / 16, (to.height() + 3) / 4, 1);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
  }

  void draw(const gl::Target& grey, int rounds, const gl::Target& gradient) override {
    const gl::Target pair[] = {{grey.width(), grey.height(), GL_R32F},
                               {grey.width(), grey.height(), GL_R32F}};
    program.use();
    GLuint latest = grey.texture();
    for (int round = 0; round < rounds; ++round) {
      pass(latest, pair[round % 2], GL_R32F);
      latest = pair[round % 2].texture();
    }
    pass(latest, gradient, GL_RG32F);
  }
};

std::unique_ptr<Gradient> make_gradient() { return std::make_unique<WithImages>(); }
