// Task 1: coloured triangles, from a buffer.
#include <cstddef>

#include "rendering.hpp"

namespace {

const char* const vertex_source = R"(#version 430 core
// TODO: take a corner's position and colour as attributes. Set gl_Position, and hand the colour
// on to the fragment shader.
void main() {}
)";

const char* const fragment_source = R"(#version 430 core
out vec4 pixel;
// TODO: give the pixel the colour that the rasteriser has blended.
void main() {}
)";

class BufferedTriangles : public Triangles {
 public:
  explicit BufferedTriangles(const std::vector<Corner>& corners)
      : count_(static_cast<GLsizei>(corners.size())) {
    // TODO: copy the corners into the buffer, and tell the vertex array where in it each
    // attribute lies. Delete the next line.
    gpulab::not_started();
  }

  void draw() override {
    // TODO: clear to the background, and draw all the triangles with one call.
  }

 private:
  GLsizei count_;
  gl::Buffer buffer_;
  gl::VertexArray attributes_;
  gl::Program program_{gl::vertex_shader(vertex_source), gl::fragment_shader(fragment_source)};
};

}  // namespace

std::unique_ptr<Triangles> make_triangles(const std::vector<Corner>& corners) {
  return std::make_unique<BufferedTriangles>(corners);
}
