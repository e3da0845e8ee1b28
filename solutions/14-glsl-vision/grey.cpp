// Task 1: a photo as a texture, on one triangle that covers the target. vision.hpp has the
// contract.
#include "vision.hpp"

namespace {

constexpr const char* grey_shader = R"(#version 430 core
  uniform sampler2D photo;
  in vec2 uv;
  out float grey;

  void main() {
    // BEGIN SOLUTION
    //| // TODO: the brightness of the photo under this pixel's centre.
    grey = dot(texture(photo, uv).rgb, vec3(0.2126, 0.7152, 0.0722));
    // END SOLUTION
  })";

class MyGrey : public Grey {
 public:
  void draw(GLuint photo, const gl::Target& grey) override {
    // BEGIN SOLUTION
    //| // TODO: say where to draw, with which program and from which texture. Then draw.
    //| gpulab::not_started();
    grey.bind();
    program_.use();
    program_.set("photo", 0);  // the number of a texture unit, not the name of a texture
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, photo);
    gl::draw_full_screen();
    // END SOLUTION
  }

 private:
  gl::Program program_{gl::full_screen_shader(), gl::fragment_shader(grey_shader)};
};

}  // namespace

std::unique_ptr<Grey> make_grey() { return std::make_unique<MyGrey>(); }
