// Someone who reads pages in a browser, with real key presses and clicks.
#pragma once

#include <filesystem>
#include <string>

namespace gpulab::site {

class Reader {
 public:
  virtual ~Reader() = default;

  /// Returns once the page has loaded, in a window that is `width` pixels wide.
  virtual void open(const std::filesystem::path& page, int width) = 0;

  /// The value of a script, or of the promise that it gives, as text.
  virtual std::string ask(const std::string& script) = 0;

  /// One of "/", "Enter", "Escape", "Home", "End", "ArrowDown" and "ArrowRight".
  virtual void press(const std::string& key) = 0;
  virtual void type(const std::string& text) = 0;
  virtual void turn_wheel(int pixels) = 0;
  virtual void back() = 0;

  /// Scrolls to the element if need be, and clicks it.
  void click(const std::string& selector);

  /// Throws if the condition does not come true. The browser may open another page meanwhile.
  void wait_for(const std::string& condition);

  std::string text_of(const std::string& selector);

 protected:
  virtual void click_at(int x, int y) = 0;
};

/// In Chromium a test also fails if a script fails, or if a request fails or leaves the disk.
Reader& chromium();

/// What Chromium tells pages about the system's theme: "light" or "dark".
void set_system_theme(const std::string& theme);

Reader& firefox();

}  // namespace gpulab::site
