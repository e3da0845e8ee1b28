// An OpenGL context that needs no display, through EGL. Link with -lepoxy.
#pragma once

#include <epoxy/egl.h>
#include <epoxy/gl.h>

#include <array>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

namespace gpulab::gl {

struct NoContext : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class Renderer {
  any,  // a GPU if there is one
  gpu,
  software,  // Mesa's llvmpipe, on the CPU
};

/// The core profile of OpenGL 4.3 or later, current from the start. It has no window, so draw into
/// a Target.
class Context {
 public:
  /// Throws NoContext. A debug context is slower, and explains its errors: see print_errors().
  explicit Context(Renderer wanted = Renderer::any, bool debug = false) {
    if (!epoxy_has_egl() || !epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_device_base")) {
      throw NoContext("EGL has no driver. On Debian or Ubuntu: sudo apt-get install libegl-mesa0");
    }
    if (wanted != Renderer::software && open_first(false, debug)) return;
    if (wanted == Renderer::gpu) throw NoContext("EGL finds no GPU with OpenGL 4.3");
    if (open_first(true, debug)) return;
    throw NoContext(
        "Mesa's software renderer does not start, or lacks OpenGL 4.3. On Debian or Ubuntu: "
        "sudo apt-get install libegl-mesa0 libgl1-mesa-dri");
  }
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context() { close(); }

  /// As the driver gives it, without the details that NVIDIA's adds after a slash.
  const std::string& name() const { return name_; }
  bool is_software() const { return name_.starts_with("llvmpipe"); }

 private:
  bool open_first(bool software, bool debug) {
    std::array<EGLDeviceEXT, 32> devices{};
    EGLint count = 0;
    eglQueryDevicesEXT(devices.size(), devices.data(), &count);
    for (int i = 0; i < count; ++i) {
      const char* extensions = eglQueryDeviceStringEXT(devices[i], EGL_EXTENSIONS);
      if (epoxy_extension_in_string(extensions, "EGL_MESA_device_software") != software) continue;
      // Mesa falls back on software for a GPU that it has no driver for.
      if (open(devices[i], debug) && (software || !is_software())) return true;
      close();
    }
    return false;
  }

  bool open(EGLDeviceEXT device, bool debug) {
    display_ = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    if (!eglInitialize(display_, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) return false;
    // clang-format off
    const std::array<EGLint, 9> attributes = {
        EGL_CONTEXT_MAJOR_VERSION, 4,
        EGL_CONTEXT_MINOR_VERSION, 3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_CONTEXT_OPENGL_DEBUG, debug ? EGL_TRUE : EGL_FALSE,
        EGL_NONE};
    // clang-format on
    context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
    if (context_ == EGL_NO_CONTEXT) return false;
    if (!eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_)) return false;
    name_ = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    name_ = name_.substr(0, name_.find('/'));
    return true;
  }

  void close() {
    if (context_ != EGL_NO_CONTEXT) {
      eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
      eglDestroyContext(display_, context_);
    }
    if (display_ != EGL_NO_DISPLAY) eglTerminate(display_);
    context_ = EGL_NO_CONTEXT;
    display_ = EGL_NO_DISPLAY;
  }

  EGLDisplay display_ = EGL_NO_DISPLAY;
  EGLContext context_ = EGL_NO_CONTEXT;
  std::string name_;
};

/// OpenGL ignores a wrong call in silence. After this, the current context says what was wrong
/// with it, on standard error, and once only for each message.
inline void print_errors() {
  glEnable(GL_DEBUG_OUTPUT);
  glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
  glDebugMessageCallback(
      [](GLenum source, GLenum type, GLuint, GLenum, GLsizei, const GLchar* message, const void*) {
        static std::vector<std::string> printed;
        if (source != GL_DEBUG_SOURCE_API || type != GL_DEBUG_TYPE_ERROR) return;
        for (const std::string& known : printed) {
          if (known == message) return;
        }
        printed.emplace_back(message);
        std::fprintf(stderr, "OpenGL: %s\n", message);
      },
      nullptr);
}

}  // namespace gpulab::gl
