// Task 3: a mesh with a texture, under a lamp.
#include <cstddef>

#include "rendering.hpp"

namespace {

const char* const vertex_source = R"(#version 430 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
uniform mat4 model;
uniform mat4 view_projection;
// TODO: set gl_Position, and hand on what the fragment shader needs, in the world's coordinates.
void main() {}
)";

const char* const fragment_source = R"(#version 430 core
layout(binding = 0) uniform sampler2D skin;  // reads the texture that is bound to unit 0
uniform vec3 eye;
uniform vec3 lamp;
out vec4 pixel;
// TODO: light the texture's colour as rendering.hpp says.
void main() {}
)";

class TexturedModel : public LitModel {
 public:
  TexturedModel(const Mesh& mesh, const gpulab::Image& texture)
      : count_(static_cast<GLsizei>(mesh.indices.size())), skin_(gl::make_texture(texture)) {
    // TODO: make_texture() has uploaded the picture, upright, and left it bound. Set how it is
    // filtered and wrapped. Upload the mesh as in task 2. Delete the next line.
    gpulab::not_started();
  }

  void draw(const Shot& shot) override {
    // TODO: clear, set the uniforms, bind the texture, and draw with one call.
  }

 private:
  GLsizei count_;
  gl::Texture skin_;
  gl::Buffer vertices_;
  gl::Buffer indices_;
  gl::VertexArray attributes_;
  gl::Program program_{gl::vertex_shader(vertex_source), gl::fragment_shader(fragment_source)};
};

}  // namespace

std::unique_ptr<LitModel> make_lit_model(const Mesh& mesh, const gpulab::Image& texture) {
  return std::make_unique<TexturedModel>(mesh, texture);
}
