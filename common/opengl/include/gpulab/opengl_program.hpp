// Compiling and linking shaders.
#pragma once

#include <epoxy/gl.h>

#include <array>
#include <initializer_list>
#include <set>
#include <string>
#include <type_traits>
#include <utility>

#include "gpulab/not_started.hpp"
#include "gpulab/shader_text.hpp"
#include "gpulab/source_line.hpp"

namespace gpulab::gl {

struct Shader {
  GLenum stage;
  ShaderText source;
};

/// A shader whose text stands in a raw string of the calling file.
inline Shader make_shader(GLenum stage, const std::string& text,
                          SourceLine where = SourceLine::here()) {
  return {stage, find_in_file(text, task_file(base_name(where.file)))};
}
inline Shader vertex_shader(const std::string& text, SourceLine where = SourceLine::here()) {
  return make_shader(GL_VERTEX_SHADER, text, where);
}
inline Shader fragment_shader(const std::string& text, SourceLine where = SourceLine::here()) {
  return make_shader(GL_FRAGMENT_SHADER, text, where);
}
inline Shader compute_shader(const std::string& text, SourceLine where = SourceLine::here()) {
  return make_shader(GL_COMPUTE_SHADER, text, where);
}

/// A shader in a file of its own.
inline Shader load_shader(const std::string& name, GLenum stage) {
  const std::string path = task_file(name);
  const std::string text = read_source(path);
  if (text.empty()) throw CompileError(path + ": error: the file is missing or empty\n");
  return {stage, find_in_file(text, path)};
}

/// The same, for a name that ends in .vert, .frag or .comp.
inline Shader load_shader(const std::string& name) {
  if (name.ends_with(".vert")) return load_shader(name, GL_VERTEX_SHADER);
  if (name.ends_with(".frag")) return load_shader(name, GL_FRAGMENT_SHADER);
  if (name.ends_with(".comp")) return load_shader(name, GL_COMPUTE_SHADER);
  throw std::invalid_argument(name + " does not end in .vert, .frag or .comp: name its stage");
}

/// What the driver had to say about a shader or a program.
inline std::string info_log(GLuint object) {
  std::string log(1 << 14, '\0');
  GLsizei length = 0;
  (glIsShader(object) ? glGetShaderInfoLog : glGetProgramInfoLog)(
      object, static_cast<GLsizei>(log.size()), &length, log.data());
  return log.substr(0, length);
}

/// Shaders linked together: a vertex and a fragment shader, or one compute shader.
class Program {
 public:
  /// Throws CompileError, whose text names files and lines.
  Program(std::initializer_list<Shader> shaders) : Program(glCreateProgram()) {
    for (const Shader& shader : shaders) attach(shader);
    glLinkProgram(name_);
    GLint linked = GL_FALSE;
    glGetProgramiv(name_, GL_LINK_STATUS, &linked);
    if (linked == GL_TRUE) return;
    const std::string file = shaders.size() > 0 ? (shaders.end() - 1)->source.file : "a program";
    throw CompileError(file + ": the shaders do not link: " + info_log(name_));
  }
  Program(Program&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  Program& operator=(Program&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }
  ~Program() { glDeleteProgram(name_); }

  operator GLuint() const { return name_; }

  void use() const { glUseProgram(name_); }

  /// -1 if the shaders have no such uniform, or make no use of it. OpenGL ignores what is set
  /// there.
  GLint location(const char* uniform) const { return glGetUniformLocation(name_, uniform); }

  /// Sets a float or a vec2 to vec4 from floats, and an int, an ivec or a sampler from ints.
  template <typename... Numbers>
  void set(const char* uniform, Numbers... numbers) const {
    constexpr std::size_t count = sizeof...(numbers);
    static_assert(count >= 1 && count <= 4);
    if constexpr ((std::is_floating_point_v<Numbers> || ...)) {
      const std::array setters = {glProgramUniform1fv, glProgramUniform2fv, glProgramUniform3fv,
                                  glProgramUniform4fv};
      const std::array values = {static_cast<GLfloat>(numbers)...};
      setters[count - 1](name_, location(uniform), 1, values.data());
    } else {
      const std::array setters = {glProgramUniform1iv, glProgramUniform2iv, glProgramUniform3iv,
                                  glProgramUniform4iv};
      const std::array values = {static_cast<GLint>(numbers)...};
      setters[count - 1](name_, location(uniform), 1, values.data());
    }
  }

 private:
  explicit Program(GLuint name) : name_(name) {}

  /// A skeleton's shader calls not_started(), just as its C++ does.
  static void require_started(const ShaderText& source) {
    const std::size_t at = blank_comments(source.text).find("not_started(");
    if (at == std::string::npos) return;
    static std::set<std::string> files;  // a SourceLine does not own its name
    const char* file = files.insert(source.file).first->c_str();
    not_started({file, source.line_in_file(line_at(source.text, at))});
  }

  void attach(const Shader& shader) const {
    require_started(shader.source);
    const GLuint object = glCreateShader(shader.stage);
    const char* text = shader.source.text.c_str();
    glShaderSource(object, 1, &text, nullptr);
    glCompileShader(object);
    glAttachShader(name_, object);
    glDeleteShader(object);  // it lives on for as long as the program has it
    GLint compiled = GL_FALSE;
    glGetShaderiv(object, GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) throw CompileError(name_lines(info_log(object), shader.source));
  }

  GLuint name_;
};

}  // namespace gpulab::gl
