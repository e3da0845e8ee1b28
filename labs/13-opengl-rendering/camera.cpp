// Task 2: copies of a mesh, seen through a camera.
#include <cmath>
#include <cstddef>

#include "rendering.hpp"

namespace {

const char* const vertex_source = R"(#version 430 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 colour;
// TODO: take the position to clip coordinates with a uniform matrix, and hand on the colour.
void main() {}
)";

const char* const fragment_source = R"(#version 430 core
// TODO: as in task 1.
void main() {}
)";

// TODO: write functions for three matrices: the model's, from a Placement, and the view's and
// the projection's, from the Camera.

class IndexedModels : public Models {
 public:
  explicit IndexedModels(const Mesh& mesh) : count_(static_cast<GLsizei>(mesh.indices.size())) {
    // TODO: upload the vertices and the indices, and set up the vertex array. Delete the next
    // line.
    gpulab::not_started();
  }

  void draw(const Camera& camera, const std::vector<Placement>& placements) override {
    // TODO: clear, and draw each placement with at most one call.
  }

 private:
  GLsizei count_;
  gl::Buffer vertices_;
  gl::Buffer indices_;
  gl::VertexArray attributes_;
  gl::Program program_{gl::vertex_shader(vertex_source), gl::fragment_shader(fragment_source)};
};

}  // namespace

std::unique_ptr<Models> make_models(const Mesh& mesh) {
  return std::make_unique<IndexedModels>(mesh);
}
