// Two triangles with a vertex shader of their own, another texture unit, and filtering by hand.
#include "vision.hpp"

struct OnAQuad : Grey {
  gl::VertexArray no_attributes;
  gl::Program program{gl::vertex_shader(R"(#version 430 core
    void main() { gl_Position = vec4(gl_VertexID % 2 * 2 - 1, gl_VertexID / 2 * 2 - 1, 0, 1); })"),
                      gl::fragment_shader(R"(#version 430 core
    layout(binding = 3) uniform sampler2D photo;
    uniform ivec2 size;
    out vec4 colour;
    vec3 at(vec2 p) {
      return texelFetch(photo, clamp(ivec2(p), ivec2(0), textureSize(photo, 0) - 1), 0).rgb;
    }
    void main() {
      vec2 p = gl_FragCoord.xy / size * textureSize(photo, 0) - 0.5;
      vec2 low = floor(p), f = p - low;
      vec3 c = mix(mix(at(low), at(low + vec2(1, 0)), f.x),
                   mix(at(low + vec2(0, 1)), at(low + 1), f.x), f.y);
      colour = vec4(0.2126 * c.r + 0.7152 * c.g + 0.0722 * c.b);
    })")};

  void draw(GLuint photo, const gl::Target& grey) override {
    glActiveTexture(GL_TEXTURE3);
    glBindTexture(GL_TEXTURE_2D, photo);
    glActiveTexture(GL_TEXTURE0);
    program.use();
    program.set("size", grey.width(), grey.height());
    grey.bind();
    glBindVertexArray(no_attributes);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
  }
};

std::unique_ptr<Grey> make_grey() { return std::make_unique<OnAQuad>(); }
