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
// BEGIN SOLUTION
//| // TODO: set gl_Position, and hand on what the fragment shader needs, in the world's coordinates.
//| void main() {}
out vec3 world_position;
out vec3 world_normal;
out vec2 texture_position;

void main() {
  world_position = (model * vec4(position, 1)).xyz;
  world_normal = mat3(model) * normal;  // a direction is turned, but not moved
  texture_position = uv;
  gl_Position = view_projection * vec4(world_position, 1);
}
// END SOLUTION
)";

const char* const fragment_source = R"(#version 430 core
layout(binding = 0) uniform sampler2D skin;  // reads the texture that is bound to unit 0
uniform vec3 eye;
uniform vec3 lamp;
out vec4 pixel;
// BEGIN SOLUTION
//| // TODO: light the texture's colour as rendering.hpp says.
//| void main() {}
in vec3 world_position;
in vec3 world_normal;
in vec2 texture_position;

void main() {
  vec3 n = normalize(world_normal);  // blending two normals gives a shorter one
  vec3 to_lamp = normalize(lamp - world_position);
  vec3 halfway = normalize(to_lamp + normalize(eye - world_position));
  float facing = max(dot(n, to_lamp), 0);
  float highlight = facing * pow(max(dot(n, halfway), 0), 40);
  vec3 paint = texture(skin, texture_position).rgb;
  pixel = vec4(paint * (0.2 + 0.8 * facing) + 0.6 * highlight, 1);
}
// END SOLUTION
)";

// BEGIN SOLUTION
template <typename T>
void fill(GLenum role, GLuint buffer, const std::vector<T>& values) {
  glBindBuffer(role, buffer);
  glBufferData(role, values.size() * sizeof(T), values.data(), GL_STATIC_DRAW);
}

void add_attribute(GLuint location, GLint floats, GLuint offset) {
  glVertexAttribFormat(location, floats, GL_FLOAT, GL_FALSE, offset);
  glVertexAttribBinding(location, 0);
  glEnableVertexAttribArray(location);
}

// END SOLUTION
class TexturedModel : public LitModel {
 public:
  TexturedModel(const Mesh& mesh, const gpulab::Image& texture)
      : count_(static_cast<GLsizei>(mesh.indices.size())), skin_(gl::make_texture(texture)) {
    // BEGIN SOLUTION
    //| // TODO: make_texture() has uploaded the picture, upright, and left it bound. Set how it is
    //| // filtered and wrapped. Upload the mesh as in task 2. Delete the next line.
    //| gpulab::not_started();
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);

    glBindVertexArray(attributes_);
    fill(GL_ELEMENT_ARRAY_BUFFER, indices_, mesh.indices);
    fill(GL_ARRAY_BUFFER, vertices_, mesh.vertices);
    glBindVertexBuffer(0, vertices_, 0, sizeof(Vertex));
    add_attribute(0, 3, offsetof(Vertex, position));
    add_attribute(1, 3, offsetof(Vertex, normal));
    add_attribute(2, 2, offsetof(Vertex, u));
    // END SOLUTION
  }

  void draw(const Shot& shot) override {
    // BEGIN SOLUTION
    //| // TODO: clear, set the uniforms, bind the texture, and draw with one call.
    glClearColor(background.x, background.y, background.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);

    program_.use();
    glUniformMatrix4fv(program_.location("model"), 1, GL_FALSE, shot.model.data());
    glUniformMatrix4fv(program_.location("view_projection"), 1, GL_FALSE,
                       shot.view_projection.data());
    program_.set("eye", shot.eye.x, shot.eye.y, shot.eye.z);
    program_.set("lamp", shot.lamp.x, shot.lamp.y, shot.lamp.z);

    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, skin_);
    glBindVertexArray(attributes_);
    glDrawElements(GL_TRIANGLES, count_, GL_UNSIGNED_INT, nullptr);
    // END SOLUTION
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
