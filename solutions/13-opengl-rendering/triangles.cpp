// Task 1: coloured triangles, from a buffer.
#include <cstddef>

#include "rendering.hpp"

namespace {

const char* const vertex_source = R"(#version 430 core
// BEGIN SOLUTION
//| // TODO: take a corner's position and colour as attributes. Set gl_Position, and hand the colour
//| // on to the fragment shader.
//| void main() {}
layout(location = 0) in vec2 position;
layout(location = 1) in vec3 colour;
out vec3 blended;

void main() {
  gl_Position = vec4(position, 0, 1);
  blended = colour;
}
// END SOLUTION
)";

const char* const fragment_source = R"(#version 430 core
out vec4 pixel;
// BEGIN SOLUTION
//| // TODO: give the pixel the colour that the rasteriser has blended.
//| void main() {}
in vec3 blended;

void main() { pixel = vec4(blended, 1); }
// END SOLUTION
)";

class BufferedTriangles : public Triangles {
 public:
  explicit BufferedTriangles(const std::vector<Corner>& corners)
      : count_(static_cast<GLsizei>(corners.size())) {
    // BEGIN SOLUTION
    //| // TODO: copy the corners into the buffer, and tell the vertex array where in it each
    //| // attribute lies. Delete the next line.
    //| gpulab::not_started();
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glBufferData(GL_ARRAY_BUFFER, count_ * sizeof(Corner), corners.data(), GL_STATIC_DRAW);

    glBindVertexArray(attributes_);
    glBindVertexBuffer(0, buffer_, 0, sizeof(Corner));
    glVertexAttribFormat(0, 2, GL_FLOAT, GL_FALSE, offsetof(Corner, x));
    glVertexAttribFormat(1, 3, GL_FLOAT, GL_FALSE, offsetof(Corner, colour));
    for (const GLuint location : {0, 1}) {
      glVertexAttribBinding(location, 0);
      glEnableVertexAttribArray(location);
    }
    // END SOLUTION
  }

  void draw() override {
    // BEGIN SOLUTION
    //| // TODO: clear to the background, and draw all the triangles with one call.
    glClearColor(background.x, background.y, background.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    program_.use();
    glBindVertexArray(attributes_);  // someone else's may have been bound since
    glDrawArrays(GL_TRIANGLES, 0, count_);
    // END SOLUTION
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
