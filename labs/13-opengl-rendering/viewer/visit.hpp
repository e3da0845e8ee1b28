// The gallery in a window, and what the keys and the mouse do there.
#pragma once

#include <algorithm>
#include <gpulab/snapshot.hpp>
#include <gpulab/timing.hpp>
#include <gpulab/window.hpp>

#include "viewer/gallery.hpp"

inline constexpr int fewest_triangles = 100;
inline constexpr int most_triangles = 1'000'000;

inline const char* const controls_help = R"(1 to 5, 0     show one task, or all
drag, arrows  go round the scene
wheel         come nearer, or step back
+ -           double or halve the mosaic's triangles
space         stop or start the movement
s             save a picture
r             return to the first view
q, Escape     quit
Shaders are reloaded when you save them.
)";

class Visit {
 public:
  Visit(gpulab::Window& window, Gallery& gallery, int shown, const Controls& start, bool is_moving)
      : window_(window), gallery_(gallery), shown_(shown), start_(start), is_moving_(is_moving) {}

  void run() {
    gallery_.print_errors(shown_);
    const gpulab::HostTimer clock;
    double last_frame = 0;
    for (bool is_stale = true; window_.is_open();) {
      if (is_stale) draw();
      is_stale = is_moving_;
      for (const gpulab::WindowEvent& event : window_.events(is_moving_ ? 0.005 : 0.1)) {
        is_stale |= handle(event);
      }
      is_stale |= gallery_.refresh();
      const double now = clock.seconds();
      if (is_moving_) controls_.time += std::min(now - last_frame, 0.25);
      last_frame = now;
    }
  }

 private:
  void draw() {
    const auto [width, height] = window_.size();
    gallery_.draw(shown_, controls_, 0, width, height);
    window_.present();
    std::string title = "Rendering: " + (shown_ > 0 ? all_exhibits()[shown_ - 1].task : "all");
    if (shown_ == 4) title += ", " + std::to_string(controls_.triangles) + " triangles";
    if (const std::string error = gallery_.error(shown_); !error.empty()) title += " | " + error;
    if (title != title_) window_.set_title(title_ = title);
  }

  /// Returns whether the picture has to be drawn again.
  bool handle(const gpulab::WindowEvent& event) {
    using Event = gpulab::WindowEvent;
    const double right = event.x - std::exchange(cursor_x_, event.x);
    const double down = event.y - std::exchange(cursor_y_, event.y);
    if (event.kind == Event::moved && !is_dragging_) return false;
    if (event.kind == Event::moved) go_round(-right / window_.density(), down / window_.density());
    if (event.kind == Event::pressed) is_dragging_ = true;
    if (event.kind == Event::released) is_dragging_ = false;
    if (event.kind == Event::scrolled) {
      controls_.distance = std::clamp(controls_.distance * std::pow(0.9, event.notches), 0.4, 2.5);
    }
    if (event.kind == Event::typed) handle_character(event.code);
    if (event.kind == Event::key) {
      if (event.code == GLFW_KEY_ESCAPE) window_.close();
      go_round(20 * ((event.code == GLFW_KEY_RIGHT) - (event.code == GLFW_KEY_LEFT)),
               20 * ((event.code == GLFW_KEY_UP) - (event.code == GLFW_KEY_DOWN)));
    }
    return true;
  }

  void go_round(double pixels_right, double pixels_up) {
    constexpr double radians_a_pixel = 0.01;
    controls_.bearing += radians_a_pixel * pixels_right;
    controls_.rise = std::clamp(controls_.rise + radians_a_pixel * pixels_up, -1.4, 1.4);
  }

  void handle_character(int character) {
    int& triangles = controls_.triangles;
    if (character >= '0' && character <= '5') gallery_.print_errors(shown_ = character - '0');
    if (character == '+' || character == '=') triangles = std::min(2 * triangles, most_triangles);
    if (character == '-') triangles = std::max(triangles / 2, fewest_triangles);
    if (character == ' ') is_moving_ = !is_moving_;
    if (character == 'r') controls_ = start_;
    if (character == 's') save();
    if (character == 'q') window_.close();
  }

  void save() {
    const auto [width, height] = window_.size();
    try {
      const gpulab::Image picture = gallery_.picture(shown_, controls_, width, height);
      std::fprintf(stderr, "Saved %s\n", gpulab::save_snapshot(picture, "rendering").c_str());
    } catch (const std::exception& error) {
      std::fprintf(stderr, "Not saved: %s\n", error.what());
    }
  }

  gpulab::Window& window_;
  Gallery& gallery_;
  int shown_;
  Controls start_;
  Controls controls_ = start_;
  bool is_moving_;
  bool is_dragging_ = false;
  double cursor_x_ = 0;
  double cursor_y_ = 0;
  std::string title_;
};
