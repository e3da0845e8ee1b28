// For the project's own tests: a screen of their own (Xvfb), on which a window gets real key and
// mouse events (xdotool). An action returns once the X server has it, so wait for its effect.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "desktop/background.hpp"
#include "gpulab/image.hpp"

namespace gpulab::desktop {

struct DesktopOptions {
  int dots_per_inch = 96;  ///< 192 makes it a dense screen, as a desktop's settings would.
  bool opengl = true;
};

/// A new X server, on a free display and with no network port. It has no window manager.
class Desktop {
 public:
  explicit Desktop(const DesktopOptions& options = {});
  ~Desktop();

  /// For a program that is to open its windows here.
  tool::Environment environment() const;

  /// For a program that is to find no display at all.
  static tool::Environment no_display();

 private:
  friend class DrivenWindow;
  struct Connection;  // keeps Xlib's macros out of the tests

  Background server_;
  std::string name_;
  std::unique_ptr<Connection> connection_;
};

enum class Button { left = 1, middle = 2, right = 3 };

/// In pixels from a window's top left corner.
struct Position {
  int x;
  int y;
};

class DrivenWindow {
 public:
  /// Waits for the program's window, which has `title_part` in its title, and gives it the focus.
  DrivenWindow(const Desktop& desktop, const Background& program, const std::string& title_part);

  /// Presses and releases each in turn. They have X's names: "i", "I", "plus", "Escape".
  void press(const std::vector<std::string>& keys) const;
  void move(Position to) const;
  void click(Position at, Button button = Button::left) const;
  void drag(Position from, Position to) const;
  /// Positive notches are away from the user.
  void scroll(Position at, int notches) const;
  void resize(int width, int height) const;
  /// Does what a title bar's close button does.
  void close() const;

  std::string title() const;
  Image picture() const;

  /// Each returns what met its condition.
  std::string wait_for_title(const std::string& part) const;
  Image wait_for_picture(const std::function<bool(const Image&)>& condition,
                         const std::string& description) const;

 private:
  std::vector<std::string> moving(Position to, const std::vector<std::string>& then = {}) const;
  void xdotool(std::vector<std::string> words) const;

  const Desktop& desktop_;
  const Background& program_;
  unsigned long id_ = 0;
};

}  // namespace gpulab::desktop
