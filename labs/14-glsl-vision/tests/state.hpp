// The state that vision.hpp tells a task to leave as it was.
#pragma once

#include <array>
#include <gpulab/harness.hpp>
#include <string>
#include <vector>

#include "../vision.hpp"

struct Setting {
  std::string name;
  const char* setter;
  std::array<GLint, 4> values = {};
};

/// `input` is the texture that the task reads, or 0. It is left bound.
inline std::vector<Setting> read_settings(GLuint input) {
  std::vector<Setting> settings;
  const auto add = [&](const std::string& name, const char* setter) {
    return settings.emplace_back(Setting{name, setter}).values.data();
  };
#define READ(name, setter) glGetIntegerv(name, add(#name, setter))
  READ(GL_ACTIVE_TEXTURE, "glActiveTexture(GL_TEXTURE0)");
  READ(GL_COLOR_WRITEMASK, "glColorMask");
  READ(GL_PIXEL_PACK_BUFFER_BINDING, "glBindBuffer(GL_PIXEL_PACK_BUFFER, 0)");
  READ(GL_PIXEL_UNPACK_BUFFER_BINDING, "glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0)");
#define READ_STORE(name)                 \
  READ(GL_PACK_##name, "glPixelStorei"); \
  READ(GL_UNPACK_##name, "glPixelStorei")
  READ_STORE(ALIGNMENT);
  READ_STORE(ROW_LENGTH);
  READ_STORE(SKIP_ROWS);
  READ_STORE(SKIP_PIXELS);
#define READ_SWITCH(name) *add(#name, "glDisable") = glIsEnabled(name)
  READ_SWITCH(GL_BLEND);
  READ_SWITCH(GL_COLOR_LOGIC_OP);
  READ_SWITCH(GL_CULL_FACE);
  READ_SWITCH(GL_DEPTH_TEST);
  READ_SWITCH(GL_FRAMEBUFFER_SRGB);
  READ_SWITCH(GL_PROGRAM_POINT_SIZE);
  READ_SWITCH(GL_RASTERIZER_DISCARD);
  READ_SWITCH(GL_SCISSOR_TEST);
  READ_SWITCH(GL_STENCIL_TEST);

  for (int unit = 15; unit >= 0; --unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glGetIntegerv(GL_SAMPLER_BINDING,
                  add("the sampler object of unit " + std::to_string(unit), "glBindSampler"));
  }
  glBindTexture(GL_TEXTURE_2D, input);
#define READ_INPUT(name) \
  glGetTexParameteriv(GL_TEXTURE_2D, name, add("the input's " #name, "glTexParameteri"))
  if (input == 0) return settings;
  READ_INPUT(GL_TEXTURE_MIN_FILTER);
  READ_INPUT(GL_TEXTURE_MAG_FILTER);
  READ_INPUT(GL_TEXTURE_WRAP_S);
  READ_INPUT(GL_TEXTURE_WRAP_T);
  return settings;
}

inline void expect_settings(const std::vector<Setting>& before, GLuint input) {
  const std::vector<Setting> after = read_settings(input);
  for (std::size_t i = 0; i < before.size(); ++i) {
    harness::expect(after[i].values == before[i].values,
                    after[i].name +
                        " is left changed, and other code counts on it\nPut it back with " +
                        after[i].setter + " before you return.");
  }
}
