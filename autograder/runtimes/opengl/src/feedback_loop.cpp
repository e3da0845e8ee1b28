// A draw that can read the texture that it draws into. OpenGL leaves the result undefined and
// reports nothing, and the picture may well look right on one driver.
#include <algorithm>
#include <array>
#include <vector>

#include "call_site.hpp"
#include "watch.hpp"

namespace harness::opengl {
namespace {

/// Drawing into one mipmap level while reading another is no loop, so only the base level counts.
bool draws_into_bound_texture() {
  const GLint texture = state_of(GL_TEXTURE_BINDING_2D);
  GLint base_level = 0;
  glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, &base_level);
  for (int i = 0; i < state_of(GL_MAX_DRAW_BUFFERS); ++i) {
    const GLint attachment = state_of(GL_DRAW_BUFFER0 + i);
    const auto has = [&](GLenum parameter, GLint wanted) {
      GLint value = 0;
      glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, parameter, &value);
      return value == wanted;
    };
    if (attachment != GL_NONE && has(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, GL_TEXTURE) &&
        has(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, texture) &&
        has(GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL, base_level)) {
      return true;
    }
  }
  return false;
}

}  // namespace

std::vector<GLint> sampled_units() {
  const GLint program = state_of(GL_CURRENT_PROGRAM);
  GLint uniforms = 0;
  if (program != 0) glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &uniforms);
  std::vector<GLint> units;
  for (int i = 0; i < uniforms; ++i) {
    std::array<char, 256> name{};
    GLint size = 0;
    GLenum type = 0;
    glGetActiveUniform(program, i, name.size(), nullptr, &size, &type, name.data());
    if (type != GL_SAMPLER_2D && type != GL_INT_SAMPLER_2D && type != GL_UNSIGNED_INT_SAMPLER_2D) {
      continue;
    }
    const GLint location = glGetUniformLocation(program, name.data());
    if (location >= 0) glGetUniformiv(program, location, &units.emplace_back());
  }
  return units;
}

void check_feedback_loop() {
  if (state_of(GL_DRAW_FRAMEBUFFER_BINDING) == 0) return;
  const GLint active = state_of(GL_ACTIVE_TEXTURE);
  const bool has_loop = std::ranges::any_of(sampled_units(), [](GLint unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    return draws_into_bound_texture();
  });
  glActiveTexture(active);
  if (!has_loop) return;
  report_fault({"opengl-error", "a feedback loop: the shader reads the texture that it draws into",
                "Pixels are drawn in no order, so read one target and draw into another. Making a "
                "Target binds its texture, so bind the one to read after that.",
                CallSite::here().places("the draw is made here")});
}

}  // namespace harness::opengl
