// Task 2: copies of a mesh, seen through a camera.
#include <cmath>
#include <cstddef>

#include "rendering.hpp"

namespace {

const char* const vertex_source = R"(#version 430 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 colour;
// BEGIN SOLUTION
//| // TODO: take the position to clip coordinates with a uniform matrix, and hand on the colour.
//| void main() {}
uniform mat4 mesh_to_clip;
out vec3 tint;

void main() {
  gl_Position = mesh_to_clip * vec4(position, 1);
  tint = colour;
}
// END SOLUTION
)";

const char* const fragment_source = R"(#version 430 core
// BEGIN SOLUTION
//| // TODO: as in task 1.
//| void main() {}
in vec3 tint;
out vec4 pixel;

void main() { pixel = vec4(tint, 1); }
// END SOLUTION
)";

// BEGIN SOLUTION
//| // TODO: write functions for three matrices: the model's, from a Placement, and the view's and
//| // the projection's, from the Camera.
/// From the mesh to the world. The columns are where the three axes and the origin land.
Mat4 model_matrix(const Placement& placement) {
  const float cosine = placement.scale * std::cos(placement.turn);
  const float sine = placement.scale * std::sin(placement.turn);
  return {{cosine, 0, sine, placement.position.x},
          {0, placement.scale, 0, placement.position.y},
          {-sine, 0, cosine, placement.position.z},
          {0, 0, 0, 1}};
}

/// From the world to the camera, which looks along its own -z. Each row measures along one axis.
Mat4 view_matrix(const Camera& camera) {
  const Vec3 back = normalize(camera.eye - camera.target);
  const Vec3 right = normalize(cross(Vec3{0, 1, 0}, back));
  const Vec3 up = cross(back, right);
  const auto along = [&](Vec3 axis) {
    return Mat4::Row{axis.x, axis.y, axis.z, -dot(axis, camera.eye)};
  };
  return {along(right), along(up), along(back), {0, 0, 0, 1}};
}

/// From the camera to clip coordinates. w is the depth, and z / w runs from -1 at near to 1 at far.
Mat4 projection_matrix(const Camera& camera) {
  const float zoom = 1 / std::tan(camera.field_of_view / 2);
  const float span = camera.far - camera.near;
  return {{zoom / camera.aspect, 0, 0, 0},
          {0, zoom, 0, 0},
          {0, 0, -(camera.far + camera.near) / span, -2 * camera.far * camera.near / span},
          {0, 0, -1, 0}};
}
// END SOLUTION

class IndexedModels : public Models {
 public:
  explicit IndexedModels(const Mesh& mesh) : count_(static_cast<GLsizei>(mesh.indices.size())) {
    // BEGIN SOLUTION
    //| // TODO: upload the vertices and the indices, and set up the vertex array. Delete the next
    //| // line.
    //| gpulab::not_started();
    glBindVertexArray(attributes_);  // first, since it remembers the index buffer too
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, count_ * sizeof(std::uint32_t), mesh.indices.data(),
                 GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, vertices_);
    glBufferData(GL_ARRAY_BUFFER, mesh.vertices.size() * sizeof(Vertex), mesh.vertices.data(),
                 GL_STATIC_DRAW);

    glBindVertexBuffer(0, vertices_, 0, sizeof(Vertex));
    glVertexAttribFormat(0, 3, GL_FLOAT, GL_FALSE, offsetof(Vertex, position));
    glVertexAttribFormat(1, 3, GL_FLOAT, GL_FALSE, offsetof(Vertex, colour));
    for (const GLuint location : {0, 1}) {
      glVertexAttribBinding(location, 0);
      glEnableVertexAttribArray(location);
    }
    // END SOLUTION
  }

  void draw(const Camera& camera, const std::vector<Placement>& placements) override {
    // BEGIN SOLUTION
    //| // TODO: clear, and draw each placement with at most one call.
    glClearColor(background.x, background.y, background.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    program_.use();
    glBindVertexArray(attributes_);

    const Mat4 world_to_clip = projection_matrix(camera) * view_matrix(camera);
    const GLint uniform = program_.location("mesh_to_clip");
    for (const Placement& placement : placements) {
      const Mat4 mesh_to_clip = world_to_clip * model_matrix(placement);
      glUniformMatrix4fv(uniform, 1, GL_FALSE, mesh_to_clip.data());
      glDrawElements(GL_TRIANGLES, count_, GL_UNSIGNED_INT, nullptr);
    }
    // END SOLUTION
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
