// What the parts of the OpenGL harness share.
#pragma once

#include <epoxy/egl.h>
#include <epoxy/gl.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gpulab/harness/events.hpp"
#include "record.hpp"

namespace harness::opengl {

struct Watch {
  bool on_llvmpipe = false;
  Counters counters;             // since the last run() began
  std::optional<Failure> fault;  // the first in this run(); later ones are its symptoms
  std::map<GLuint, std::string> program_texts;  // of all its shaders, without comments
};

Watch& watch();

/// Each does nothing if there already is a fault.
void note_fault(const Failure& failure);
void report_fault(const Finding& finding);

/// Reports each message once. With no places, it is placed at the call that the task is making.
void warn(const std::string& message, const std::string& advice, std::vector<Place> places = {});

inline GLint state_of(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

// barriers.cpp
void note_barrier(GLbitfield bits);
void forget_stores(GLenum kind, GLsizei count, const GLuint* names);
void check_texture_copy(GLuint texture);
void check_buffer_copy(GLuint buffer);
void check_framebuffer_read();
/// Before a draw or a dispatch. It also notes what that call stores into.
void check_shader_reads();

// counting.cpp
void watch_calls();

// feedback_loop.cpp
void check_feedback_loop();
/// The units of the sampler2D uniforms that the program in use needs, integer ones included.
std::vector<GLint> sampled_units();

// shaders.cpp
void watch_shaders();
void reset_shader_counts();
void collect_shader_counts();

/// The driver's own function, which the harness calls to stay out of the counts.
#define DRIVER(call) reinterpret_cast<decltype(call)>(eglGetProcAddress(#call))

/// With libepoxy, each OpenGL function is a pointer. This makes it call the observer first.
template <typename Result, typename... Arguments, typename Observer>
void observe(Result (*&pointer)(Arguments...), const char* name, Observer) {
  static const auto real = reinterpret_cast<Result (*)(Arguments...)>(eglGetProcAddress(name));
  pointer = [](Arguments... arguments) {
    Observer{}(arguments...);
    return real(arguments...);
  };
}

}  // namespace harness::opengl
