// One program for both steps. Four filtered reads, between the texels, give all the weights.
#include "vision.hpp"

struct FourReads : Gradient {
  gl::Program program{gl::full_screen_shader(), gl::fragment_shader(R"(#version 430 core
    uniform sampler2D source;
    uniform bool is_last;
    out vec2 result;
    float at(float x, float y) {
      return texture(source, (gl_FragCoord.xy + vec2(x, y)) / textureSize(source, 0)).r;
    }
    void main() {
      float a = at(-0.5, -0.5), b = at(0.5, -0.5), c = at(-0.5, 0.5), d = at(0.5, 0.5);
      result = is_last ? vec2(b + d - a - c, c + d - a - b) / 2 : vec2(a + b + c + d) / 4;
    })")};

  void draw(const gl::Target& grey, int rounds, const gl::Target& gradient) override {
    const gl::Target pair[] = {{grey.width(), grey.height(), GL_R16F},
                               {grey.width(), grey.height(), GL_R16F}};
    GLuint filter = 0;
    glGenSamplers(1, &filter);
    glSamplerParameteri(filter, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glSamplerParameteri(filter, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(filter, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glBindSampler(0, filter);
    program.use();
    for (int pass = 0; pass <= rounds; ++pass) {
      (pass == rounds ? gradient : pair[pass % 2]).bind();
      glBindTexture(GL_TEXTURE_2D, (pass == 0 ? grey : pair[1 - pass % 2]).texture());
      program.set("is_last", pass == rounds ? 1 : 0);
      gl::draw_full_screen();
    }
    glDeleteSamplers(1, &filter);
  }
};

std::unique_ptr<Gradient> make_gradient() { return std::make_unique<FourReads>(); }
