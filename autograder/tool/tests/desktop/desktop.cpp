#include "desktop/desktop.hpp"

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

namespace gpulab::desktop {
namespace {

tool::Command server_command(const DesktopOptions& options) {
  // It prints the number of its display when it is ready, and ends with its last client.
  tool::Command command{
      {"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-terminate", "-screen", "0", "1280x960x24"}};
  if (!options.opengl) command.arguments.insert(command.arguments.end(), {"-extension", "GLX"});
  return command;
}

std::string display_name(Background& server) {
  for (;;) {
    const std::string line = server.next_line();
    const auto is_digit = [](unsigned char c) { return std::isdigit(c) != 0; };
    if (!line.empty() && std::all_of(line.begin(), line.end(), is_digit)) return ":" + line;
  }
}

std::string title_of(Display* display, Window window) {
  Atom type = 0;
  int format = 0;
  unsigned long length = 0;
  unsigned long rest = 0;
  unsigned char* text = nullptr;
  XGetWindowProperty(display, window, XInternAtom(display, "_NET_WM_NAME", False), 0, 1024, False,
                     AnyPropertyType, &type, &format, &length, &rest, &text);
  if (text == nullptr) return "";
  std::string title(text, text + length);
  XFree(text);
  return title;
}

Window find_window(Display* display, const std::string& title_part) {
  Window root = 0;
  Window parent = 0;
  Window* windows = nullptr;
  unsigned count = 0;
  XQueryTree(display, DefaultRootWindow(display), &root, &parent, &windows, &count);
  const Window* found = std::find_if(windows, windows + count, [&](Window window) {
    XWindowAttributes state{};
    return XGetWindowAttributes(display, window, &state) != 0 && state.map_state == IsViewable &&
           title_of(display, window).find(title_part) != std::string::npos;
  });
  const Window id = found == windows + count ? 0 : *found;
  XFree(windows);
  return id;
}

}  // namespace

struct Desktop::Connection {
  Display* display;
};

Desktop::Desktop(const DesktopOptions& options)
    : server_(server_command(options)),
      name_(display_name(server_)),
      connection_(new Connection{XOpenDisplay(name_.c_str())}) {
  Display* display = connection_->display;
  if (display == nullptr) throw std::runtime_error("cannot reach Xvfb: " + server_.output());
  // A window can go at any time. The call that asked about it fails, and that is enough.
  XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
  XAutoRepeatOff(display);  // or a key would repeat if a busy machine were slow to release it
  const std::string settings = "Xft.dpi: " + std::to_string(options.dots_per_inch) + "\n";
  XChangeProperty(display, DefaultRootWindow(display), XA_RESOURCE_MANAGER, XA_STRING, 8,
                  PropModeReplace, reinterpret_cast<const unsigned char*>(settings.data()),
                  static_cast<int>(settings.size()));
  XSync(display, False);
}

Desktop::~Desktop() {
  XCloseDisplay(connection_->display);
  try {
    server_.exit_code();  // so that it clears its socket away
  } catch (const std::runtime_error&) {
    return;  // a client is still there, so the server is killed instead
  }
}

tool::Environment Desktop::no_display() {
  // Without the last, a Wayland client would try the default socket there.
  return {{"DISPLAY", {}}, {"WAYLAND_DISPLAY", {}}, {"XDG_RUNTIME_DIR", {}}};
}

tool::Environment Desktop::environment() const {
  tool::Environment variables = no_display();
  variables["DISPLAY"] = name_;
  variables["XMODIFIERS"] = "@im=none";
  return variables;
}

DrivenWindow::DrivenWindow(const Desktop& desktop, const Background& program,
                           const std::string& title_part)
    : desktop_(desktop), program_(program) {
  const auto has_opened = [&] {
    id_ = find_window(desktop_.connection_->display, title_part);
    return id_ != 0;
  };
  program_.wait_until(has_opened, [&] { return "a window with '" + title_part + "' opened"; });
  xdotool({"windowfocus", "--sync", std::to_string(id_)});
}

void DrivenWindow::xdotool(std::vector<std::string> words) const {
  words.insert(words.begin(), "xdotool");
  const tool::Outcome outcome = tool::run_process(
      {.arguments = words, .environment = desktop_.environment(), .limits = {.wall_seconds = 120}});
  if (!outcome.succeeded()) throw std::runtime_error("xdotool failed: " + outcome.output);
}

std::vector<std::string> DrivenWindow::moving(Position to,
                                              const std::vector<std::string>& then) const {
  std::vector<std::string> words = {"mousemove", "--window", std::to_string(id_),
                                    std::to_string(to.x), std::to_string(to.y)};
  words.insert(words.end(), then.begin(), then.end());
  return words;
}

void DrivenWindow::press(const std::vector<std::string>& keys) const {
  std::vector<std::string> words = {"key"};
  words.insert(words.end(), keys.begin(), keys.end());
  xdotool(words);
}

void DrivenWindow::move(Position to) const { xdotool(moving(to)); }

void DrivenWindow::click(Position at, Button button) const {
  const std::string number = std::to_string(static_cast<int>(button));
  xdotool(moving(at, {"mousedown", number, "mouseup", number}));
}

void DrivenWindow::drag(Position from, Position to) const {
  xdotool(moving(from, {"mousedown", "1"}));
  move({(from.x + to.x) / 2, (from.y + to.y) / 2});
  xdotool(moving(to, {"mouseup", "1"}));
}

void DrivenWindow::scroll(Position at, int notches) const {
  xdotool(moving(at, {"click", "--delay", "1", "--repeat", std::to_string(std::abs(notches)),
                      notches > 0 ? "4" : "5"}));
}

void DrivenWindow::resize(int width, int height) const {
  xdotool({"windowsize", std::to_string(id_), std::to_string(width), std::to_string(height)});
}

void DrivenWindow::close() const {
  Display* display = desktop_.connection_->display;
  XEvent event{};
  event.xclient.type = ClientMessage;
  event.xclient.window = id_;
  event.xclient.message_type = XInternAtom(display, "WM_PROTOCOLS", False);
  event.xclient.format = 32;
  event.xclient.data.l[0] = static_cast<long>(XInternAtom(display, "WM_DELETE_WINDOW", False));
  XSendEvent(display, id_, False, NoEventMask, &event);
  XSync(display, False);
}

std::string DrivenWindow::title() const { return title_of(desktop_.connection_->display, id_); }

Image DrivenWindow::picture() const {
  Display* display = desktop_.connection_->display;
  XWindowAttributes state{};
  XImage* shot = XGetWindowAttributes(display, id_, &state) == 0
                     ? nullptr
                     : XGetImage(display, id_, 0, 0, state.width, state.height, AllPlanes, ZPixmap);
  if (shot == nullptr) {
    throw std::runtime_error("the window has gone, or is not all on the screen. It printed:\n" +
                             program_.output());
  }
  Image image(state.width, state.height);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const unsigned long rgb = XGetPixel(shot, x, y);
      image.at(x, y) = {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
                        static_cast<std::uint8_t>(rgb)};
    }
  }
  XDestroyImage(shot);
  return image;
}

std::string DrivenWindow::wait_for_title(const std::string& part) const {
  std::string now;
  program_.wait_until([&] { return (now = title()).find(part) != std::string::npos; },
                      [&] { return "the title had '" + part + "'; it is '" + now + "'"; });
  return now;
}

Image DrivenWindow::wait_for_picture(const std::function<bool(const Image&)>& condition,
                                     const std::string& description) const {
  Image now = picture();
  program_.wait_until([&] { return condition(now = picture()); },
                      [&] { return "the window showed " + description; });
  return now;
}

}  // namespace gpulab::desktop
