// What the parts of the OpenGL harness share.
#pragma once

#include <epoxy/egl.h>
#include <epoxy/gl.h>

#include <optional>
#include <string>

#include "gpulab/harness/events.hpp"
#include "record.hpp"

namespace harness::opengl {

struct Watch {
  bool on_llvmpipe = false;
  Counters counters;             // since the last run() began
  std::optional<Failure> fault;  // the first in this run(); later ones are its symptoms
};

Watch& watch();

/// Each does nothing if there already is a fault.
void note_fault(const Failure& failure);
void report_fault(const Finding& finding);

/// Reports each message once. It is placed at the call that the task is making.
void warn(const std::string& message, const std::string& advice);

// counting.cpp
void watch_calls();

// feedback_loop.cpp
void check_feedback_loop();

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
