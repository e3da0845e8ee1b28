// Task 1: a photo as a texture, on one triangle that covers the target. vision.hpp has the
// contract.
#include "vision.hpp"

namespace {

constexpr const char* grey_shader = R"(#version 430 core
  uniform sampler2D photo;
  in vec2 uv;
  out float grey;

  void main() {
    // TODO: the brightness of the photo under this pixel's centre.
  })";

class MyGrey : public Grey {
 public:
  void draw(GLuint photo, const gl::Target& grey) override {
    // TODO: say where to draw, with which program and from which texture. Then draw.
    gpulab::not_started();
  }

 private:
  gl::Program program_{gl::full_screen_shader(), gl::fragment_shader(grey_shader)};
};

}  // namespace

std::unique_ptr<Grey> make_grey() { return std::make_unique<MyGrey>(); }
