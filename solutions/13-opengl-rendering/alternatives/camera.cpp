// No matrices, no index buffer and none of the course's helpers: the vertex shader does the
// geometry, and one instanced call draws every copy. The shaders are of OpenGL 3.3.
#include <cstddef>

#include "rendering.hpp"

namespace {

const char* const vertex_source = R"glsl(
  #version 330 core
  layout(location = 0) in vec3 position;
  layout(location = 1) in vec3 colour;
  layout(location = 2) in vec3 place;
  layout(location = 3) in vec2 turn_and_scale;
  uniform vec3 eye, target;
  uniform vec4 lens;  // field of view, aspect, near, far
  out vec3 tint;
  void main() {
    float c = cos(turn_and_scale.x), s = sin(turn_and_scale.x);
    vec3 p = turn_and_scale.y * position;
    p = vec3(c * p.x + s * p.z, p.y, c * p.z - s * p.x) + place - eye;
    vec3 ahead = normalize(target - eye);
    vec3 right = normalize(vec3(-ahead.z, 0, ahead.x));
    vec2 across = vec2(dot(p, right) / lens.y, dot(p, cross(right, ahead))) / tan(lens.x / 2.0);
    float depth = dot(p, ahead);
    gl_Position = vec4(across, mix(-lens.z, lens.w, (depth - lens.z) / (lens.w - lens.z)), depth);
    tint = colour;
  })glsl";

const char* const fragment_source =
    "#version 330 core\n"
    "in vec3 tint; out vec3 pixel; void main() { pixel = tint; }";

void point_at(GLuint location, GLint floats, GLsizei stride, std::size_t offset, GLuint divisor) {
  glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, stride,
                        reinterpret_cast<const void*>(offset));
  glVertexAttribDivisor(location, divisor);
  glEnableVertexAttribArray(location);
}

class Instanced : public Models {
 public:
  explicit Instanced(const Mesh& mesh) : count_(static_cast<GLsizei>(mesh.indices.size())) {
    for (const auto& [stage, text] : {std::pair{GL_VERTEX_SHADER, vertex_source},
                                      std::pair{GL_FRAGMENT_SHADER, fragment_source}}) {
      const GLuint shader = glCreateShader(stage);
      glShaderSource(shader, 1, &text, nullptr);
      glCompileShader(shader);
      glAttachShader(program_, shader);
    }
    glLinkProgram(program_);

    std::vector<Vertex> corners;
    for (const std::uint32_t index : mesh.indices) corners.push_back(mesh.vertices[index]);
    glGenVertexArrays(1, &array_);
    glBindVertexArray(array_);
    glGenBuffers(2, buffers_.data());
    glBindBuffer(GL_ARRAY_BUFFER, buffers_[0]);
    glBufferData(GL_ARRAY_BUFFER, count_ * sizeof(Vertex), corners.data(), GL_STATIC_DRAW);
    point_at(0, 3, sizeof(Vertex), offsetof(Vertex, position), 0);
    point_at(1, 3, sizeof(Vertex), offsetof(Vertex, colour), 0);
    glBindBuffer(GL_ARRAY_BUFFER, buffers_[1]);
    point_at(2, 3, sizeof(Placement), offsetof(Placement, position), 1);
    point_at(3, 2, sizeof(Placement), offsetof(Placement, turn), 1);
  }

  void draw(const Camera& camera, const std::vector<Placement>& placements) override {
    const auto copies = static_cast<GLsizei>(placements.size());
    glBindBuffer(GL_ARRAY_BUFFER, buffers_[1]);
    glBufferData(GL_ARRAY_BUFFER, copies * sizeof(Placement), placements.data(), GL_STREAM_DRAW);
    glClearColor(background.x, background.y, background.z, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glUseProgram(program_);
    glUniform3fv(glGetUniformLocation(program_, "eye"), 1, &camera.eye.x);
    glUniform3fv(glGetUniformLocation(program_, "target"), 1, &camera.target.x);
    glUniform4f(glGetUniformLocation(program_, "lens"), camera.field_of_view, camera.aspect,
                camera.near, camera.far);
    glBindVertexArray(array_);
    glDrawArraysInstanced(GL_TRIANGLES, 0, count_, copies);
  }

 private:
  GLsizei count_;
  GLuint program_ = glCreateProgram();
  GLuint array_ = 0;
  std::array<GLuint, 2> buffers_{};
};

}  // namespace

std::unique_ptr<Models> make_models(const Mesh& mesh) { return std::make_unique<Instanced>(mesh); }
