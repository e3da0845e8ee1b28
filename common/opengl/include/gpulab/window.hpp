// A window with an OpenGL context, and what the user does to it. Link with -lglfw -lepoxy.
#pragma once

#include <epoxy/gl.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "gpulab/image.hpp"

namespace gpulab {

/// There is no display, or it lacks the OpenGL that was asked for. Save a picture instead.
struct NoWindow : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct WindowOptions {
  std::string title = "gpulab";
  int width = 800;  // a dense (HiDPI) screen gives more pixels than this: ask size()
  int height = 600;
  int opengl_major = 4;  // the core profile, of at least this version
  int opengl_minor = 3;
  bool debug = false;  // a context that reports errors through glDebugMessageCallback()
};

struct WindowEvent {
  enum Kind {
    typed,     // `code` is the character, so 'i' and 'I' differ, on any keyboard layout
    key,       // `code` is a GLFW_KEY_ constant: for Escape, the arrows and the like
    pressed,   // `code` is a GLFW_MOUSE_BUTTON_ constant
    released,  // so it is here
    moved,
    scrolled,  // by `notches`, which are positive away from the user, and may be fractions
    redraw,    // the window was uncovered, or has a new size
  };
  Kind kind;
  double x;  // where the cursor was, in pixels from the top left corner
  double y;
  int code = 0;
  double notches = 0;
};

/// Its context is current from the start. Have one at a time, on the main thread.
class Window {
 public:
  struct Size {
    int width;
    int height;
  };

  explicit Window(const WindowOptions& options) {
    if (glfwInit() == GLFW_FALSE) give_up("there is no display");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, options.opengl_major);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, options.opengl_minor);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, options.debug ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    window_ =
        glfwCreateWindow(options.width, options.height, options.title.c_str(), nullptr, nullptr);
    if (window_ == nullptr) {
      give_up("the display cannot open a window with OpenGL " +
              std::to_string(options.opengl_major) + "." + std::to_string(options.opengl_minor));
    }
    glfwMakeContextCurrent(window_);
    glfwSwapInterval(1);
    glfwGetCursorPos(window_, &cursor_x_, &cursor_y_);
    listen();
  }
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window() { glfwTerminate(); }  // which takes the context along, and all that is in it

  bool is_open() const { return glfwWindowShouldClose(window_) == GLFW_FALSE; }
  void close() { glfwSetWindowShouldClose(window_, GLFW_TRUE); }
  void set_title(const std::string& title) { glfwSetWindowTitle(window_, title.c_str()); }

  /// In pixels. A minimised window may have none.
  Size size() const {
    Size pixels{};
    glfwGetFramebufferSize(window_, &pixels.width, &pixels.height);
    return pixels;
  }

  /// How much larger to draw buttons and text: 1 on an ordinary screen, 2 on many dense ones.
  float density() const {
    float scale = 1;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    return scale;
  }

  /// What has happened since the last call. If nothing has, it waits for up to `seconds`.
  std::vector<WindowEvent> events(double seconds = 0) {
    if (seconds > 0 && events_.empty()) {
      glfwWaitEventsTimeout(seconds);
    } else {
      glfwPollEvents();
    }
    return std::exchange(events_, {});
  }

  /// Fills the window with the picture. It sets the viewport, and binds a texture and framebuffer
  /// 0.
  void draw(const Image& picture) {
    if (texture_ == 0) {
      glGenTextures(1, &texture_);
      glGenFramebuffers(1, &framebuffer_);
    }
    glBindTexture(GL_TEXTURE_2D, texture_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, picture.width, picture.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, picture.pixels.data());
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_, 0);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    // A picture's first row is its top, and OpenGL's is the bottom.
    const Size to = size();
    glViewport(0, 0, to.width, to.height);  // some drivers notice a new size only here
    glBlitFramebuffer(0, 0, picture.width, picture.height, 0, to.height, to.width, 0,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
  }

  /// Puts what has been drawn on the screen.
  void present() { glfwSwapBuffers(window_); }

 private:
  [[noreturn]] static void give_up(std::string message) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    if (cause != nullptr) message += std::string(" (") + cause + ")";
    glfwTerminate();
    throw NoWindow(message);
  }

  static Window& owner(GLFWwindow* window) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(window));
  }

  void add(WindowEvent::Kind kind, int code = 0, double notches = 0) {
    // GLFW gives the cursor in screen units, each of which may be several pixels.
    Size units{};
    glfwGetWindowSize(window_, &units.width, &units.height);
    const double scale = units.width > 0 ? static_cast<double>(size().width) / units.width : 1;
    events_.push_back({kind, cursor_x_ * scale, cursor_y_ * scale, code, notches});
  }

  void listen() {
    glfwSetWindowUserPointer(window_, this);
    glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned character) {
      owner(window).add(WindowEvent::typed, static_cast<int>(character));
    });
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int, int action, int) {
      if (action != GLFW_RELEASE) owner(window).add(WindowEvent::key, key);
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int) {
      owner(window).add(action == GLFW_PRESS ? WindowEvent::pressed : WindowEvent::released,
                        button);
    });
    // Asking for the cursor when a click is handled would tell where it has gone since.
    glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
      owner(window).cursor_x_ = x;
      owner(window).cursor_y_ = y;
      owner(window).add(WindowEvent::moved);
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* window, double, double notches) {
      owner(window).add(WindowEvent::scrolled, 0, notches);
    });
    glfwSetFramebufferSizeCallback(
        window_, [](GLFWwindow* window, int, int) { owner(window).add(WindowEvent::redraw); });
    glfwSetWindowRefreshCallback(
        window_, [](GLFWwindow* window) { owner(window).add(WindowEvent::redraw); });
  }

  GLFWwindow* window_ = nullptr;
  std::vector<WindowEvent> events_;
  double cursor_x_ = 0;
  double cursor_y_ = 0;
  GLuint texture_ = 0;
  GLuint framebuffer_ = 0;
};

}  // namespace gpulab
