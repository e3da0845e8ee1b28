// OpenGL's objects with owners, and pictures to draw into. Link with -lepoxy.
//
//   gl::Target target(640, 480);
//   gl::Program program{gl::full_screen_shader(), gl::load_shader("sky.frag")};
//   target.bind();
//   program.use();
//   gl::draw_full_screen();
//   gpulab::Image picture = target.read();
//
// All of it needs a context, from opengl_context.hpp or window.hpp, and must not outlive that.
#pragma once

#include <epoxy/gl.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "gpulab/image.hpp"
#include "gpulab/opengl_program.hpp"

namespace gpulab::gl {

/// Converts to the object's name, which is the number that OpenGL's functions take.
template <auto& generate, auto& destroy>
class Object {
 public:
  Object() { generate(1, &name_); }
  Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  Object& operator=(Object&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }
  ~Object() { destroy(1, &name_); }

  operator GLuint() const { return name_; }

 private:
  GLuint name_ = 0;
};

using Buffer = Object<glGenBuffers, glDeleteBuffers>;
using VertexArray = Object<glGenVertexArrays, glDeleteVertexArrays>;
using Texture = Object<glGenTextures, glDeleteTextures>;
using Framebuffer = Object<glGenFramebuffers, glDeleteFramebuffers>;
using Renderbuffer = Object<glGenRenderbuffers, glDeleteRenderbuffers>;

/// An Image's first row is its top, and OpenGL's is the bottom.
inline Image upside_down(Image image) {
  for (int top = 0, bottom = image.height - 1; top < bottom && image.width > 0; ++top, --bottom) {
    std::swap_ranges(&image.at(0, top), &image.at(0, top) + image.width, &image.at(0, bottom));
  }
  return image;
}

/// The layout of pixels of one to four channels in host memory.
inline GLenum channel_layout(int channels) {
  return std::array<GLenum, 4>{GL_RED, GL_RG, GL_RGB, GL_RGBA}.at(channels - 1);
}

/// One level in a format such as GL_RGBA8 or GL_R32F, unfiltered and clamped at its edges. It is
/// left bound to the active unit. `floats`, if given, are its texels from the bottom row up.
inline Texture make_texture(int width, int height, GLenum format, const float* floats = nullptr,
                            int channels = 1) {
  GLint most = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
  if (width < 1 || height < 1 || width > most || height > most) {
    throw std::invalid_argument("a texture cannot be " + std::to_string(width) + " x " +
                                std::to_string(height) + ": each side must be from 1 to " +
                                std::to_string(most));
  }
  Texture texture;
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexStorage2D(GL_TEXTURE_2D, 1, format, width, height);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  if (floats != nullptr) {
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, channel_layout(channels), GL_FLOAT,
                    floats);
  }
  return texture;
}

/// The same from a picture, and upright: texel (0, 0) is the picture's bottom left corner.
inline Texture make_texture(const Image& image) {
  Texture texture = make_texture(image.width, image.height, GL_RGBA8);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE,
                  upside_down(image).pixels.data());
  return texture;
}

enum class Depth { no, yes };

/// A texture to draw into, in place of a window. Making one leaves it bound.
class Target {
 public:
  Target(int width, int height, GLenum format = GL_RGBA8, Depth depth = Depth::no)
      : width_(width), height_(height), texture_(make_texture(width, height, format)) {
    bind();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_, 0);
    if (depth == Depth::yes) {
      glBindRenderbuffer(GL_RENDERBUFFER, depth_);
      glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, width, height);
      glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth_);
    }
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
      throw std::invalid_argument("this driver cannot draw into a texture of that format and size");
    }
  }

  int width() const { return width_; }
  int height() const { return height_; }
  GLuint texture() const { return texture_; }
  GLuint framebuffer() const { return framebuffer_; }

  /// What is drawn from now on fills this target.
  void bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, width_, height_);
  }

  /// Waits for the drawing, and gives the picture upright.
  Image read() const {
    Image image(width_, height_);
    read_into(image.pixels.data(), GL_RGBA, GL_UNSIGNED_BYTE);
    return upside_down(std::move(image));
  }

  /// The first `channels` of each pixel, in OpenGL's order: from the bottom row up.
  std::vector<float> read_floats(int channels = 1) const {
    std::vector<float> floats(static_cast<std::size_t>(width_) * height_ * channels);
    read_into(floats.data(), channel_layout(channels), GL_FLOAT);
    return floats;
  }

 private:
  void read_into(void* pixels, GLenum layout, GLenum type) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glReadPixels(0, 0, width_, height_, layout, type, pixels);
  }

  int width_;
  int height_;
  Texture texture_;
  Renderbuffer depth_;
  Framebuffer framebuffer_;
};

/// The vertex shader for draw_full_screen(). It hands on `in vec2 uv`, which runs from (0, 0) at
/// the bottom left of the viewport to (1, 1) at the top right.
inline Shader full_screen_shader() {
  return vertex_shader(R"(#version 430 core
    out vec2 uv;
    void main() {
      uv = vec2(gl_VertexID == 1 ? 2 : 0, gl_VertexID == 2 ? 2 : 0);
      gl_Position = vec4(2 * uv - 1, 0, 1);
    })");
}

/// Runs the current program's fragment shader once for each pixel, by drawing one triangle that is
/// larger than the viewport.
inline void draw_full_screen() {
  const VertexArray no_attributes;  // the core profile draws nothing without one
  glBindVertexArray(no_attributes);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace gpulab::gl
