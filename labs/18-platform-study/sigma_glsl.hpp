// The host's side of task 3, whose shader is sigma_glsl.frag. sigma.hpp defines the filter.
#pragma once

#include <gpulab/opengl.hpp>

class SigmaGlsl {
 public:
  /// `in` and `out` are GL_R8 and of one size, which is at least 1 x 1: no texture is empty.
  /// A GPU's float for the byte k can be a little off k / 255. To try that on any machine, one test
  /// gives a GL_R32F `in` whose values are off by two units in the last place.
  void draw(GLuint in, const gpulab::gl::Target& out, int threshold) const {
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, in);
    out.bind();
    program_.use();
    program_.set("threshold", threshold);
    gpulab::gl::draw_full_screen();
  }

 private:
  gpulab::gl::Program program_{gpulab::gl::full_screen_shader(),
                               gpulab::gl::load_shader("sigma_glsl.frag")};
};
