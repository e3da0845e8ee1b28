// The window's loop: what each key and mouse action does.
#pragma once

#include <gpulab/snapshot.hpp>
#include <gpulab/window.hpp>
#include <optional>
#include <string>

#include "viewer/buttons.hpp"
#include "viewer/frame.hpp"
#include "viewer/tour.hpp"

inline const std::string controls = R"(  drag, arrows      pan
  wheel             zoom at the cursor; a left click zooms in there, and a right click out
  + and -           zoom at the centre, by key or by the buttons in the corner
  i, I              double or halve the iterations
  c                 print the centre
  b                 benchmark this frame
  p                 start or stop the fly-through
  s                 save the picture
  r                 return to the whole set
  q, Escape         quit)";

class Explorer {
 public:
  Explorer(gpulab::Window& window, Painter& painter, const Scene& scene, int samples)
      : window_(window),
        painter_(painter),
        frame_(painter, samples),
        scene_(scene),
        samples_(samples) {}

  void run() {
    fit_window();
    while (window_.is_open()) {
      const bool is_busy = is_stale_ || tour_ || !frame_.is_done();
      for (const Event& event : window_.events(is_busy ? 0 : 1)) {
        unless_not_started([&] { handle(event); });
      }
      if (tour_) unless_not_started([&] { go_to(tour_->advance(view().width, view().height)); });
      if (!frame().is_done()) {
        frame_.advance();
        needs_drawing_ = true;
      }
      if (std::exchange(needs_drawing_, false)) draw();
    }
  }

 private:
  using Event = gpulab::WindowEvent;

  struct Grip {
    double x;
    double y;
    bool has_moved = false;
  };

  const View& view() const { return scene_.view; }

  /// The frame of the present scene.
  Frame& frame() {
    if (std::exchange(is_stale_, false)) frame_.start(scene_);
    return frame_;
  }

  template <typename Action>
  void unless_not_started(Action action) {
    try {
      action();
    } catch (const gpulab::NotStarted& unwritten) {
      const std::string path = unwritten.where.file;
      say_once(formatted("That needs the part of your work at %s:%d, which is not started.",
                         path.substr(path.rfind('/') + 1).c_str(), unwritten.where.line));
      tour_.reset();
    }
  }

  void handle(const Event& event) {
    switch (event.kind) {
      case Event::typed:
        return on_character(event.code);
      case Event::key:
        return on_key(event.code);
      case Event::pressed:
        return on_press(event);
      case Event::released:
        return on_release(event);
      case Event::moved:
        return on_move(event);
      case Event::scrolled:
        return zoom_at(event.x, event.y, std::exp2(event.notches / 4));
      case Event::redraw:
        return fit_window();
    }
  }

  void on_character(int character) {
    switch (character) {
      case 'i':
        return set_limit(scene_.limit * 2);
      case 'I':
        return set_limit(scene_.limit / 2);
      case '+':
      case '=':
        return zoom_at_centre(2);
      case '-':
        return zoom_at_centre(0.5);
      case 'c':
        return print_centre();
      case 'b':
        return benchmark();
      case 'p':
        return toggle_tour();
      case 's':
        return save();
      case 'r':
        stop_tour();
        return go_to(view_at(home, 1, view().width, view().height));
      case 'q':
        return window_.close();
      default:
        return;
    }
  }

  void on_key(int key) {
    const double stride = std::min(view().width, view().height) / 8.0;
    if (key == GLFW_KEY_ESCAPE) window_.close();
    if (key == GLFW_KEY_LEFT) pan_by(stride, 0);
    if (key == GLFW_KEY_RIGHT) pan_by(-stride, 0);
    if (key == GLFW_KEY_UP) pan_by(0, stride);
    if (key == GLFW_KEY_DOWN) pan_by(0, -stride);
  }

  void on_press(const Event& event) {
    if (event.code == GLFW_MOUSE_BUTTON_RIGHT) zoom_at(event.x, event.y, 0.5);
    if (event.code != GLFW_MOUSE_BUTTON_LEFT) return;
    for (const ZoomButton& button : zoom_buttons) {
      if (button.covers(event.x, event.y, window_.density())) return zoom_at_centre(button.factor);
    }
    grip_ = Grip{event.x, event.y};
  }

  void on_move(const Event& event) {
    if (!grip_) return;
    const double dx = event.x - grip_->x;
    const double dy = event.y - grip_->y;
    if (!grip_->has_moved && std::hypot(dx, dy) < 3 * window_.density()) return;  // a shaky click
    grip_ = Grip{event.x, event.y, true};
    pan_by(dx, dy);
  }

  void on_release(const Event& event) {
    if (event.code != GLFW_MOUSE_BUTTON_LEFT || !grip_) return;
    const bool was_click = !grip_->has_moved;
    grip_.reset();
    if (was_click) zoom_at(event.x, event.y, 2);
  }

  void pan_by(double dx, double dy) {
    stop_tour();
    go_to(pan(view(), dx, dy));
  }

  void zoom_at(double x, double y, double factor) {
    stop_tour();
    const double most = std::max(1.0, view().step / least_step(view().centre));
    const double least = std::min(1.0, least_zoom / zoom_of(view()));
    if (factor > most) say_once("Double has run out of digits too: this is as deep as it goes.");
    go_to(zoom(view(), x, y, std::clamp(factor, least, most)));
  }

  void zoom_at_centre(double factor) { zoom_at(view().width / 2.0, view().height / 2.0, factor); }

  void go_to(const View& next) {
    if (!std::isfinite(next.centre.re + next.centre.im + next.step) || next.step <= 0 ||
        next.width != view().width || next.height != view().height) {
      return say_once(
          "navigate.cpp gave a view that cannot be drawn: ./gpulab check 12 says more.");
    }
    scene_.view = next;
    scene_.view.centre = {std::clamp(next.centre.re, -farthest_centre, farthest_centre),
                          std::clamp(next.centre.im, -farthest_centre, farthest_centre)};
    is_stale_ = true;
  }

  /// The shorter side goes on showing as much as it did.
  void fit_window() {
    needs_drawing_ = true;
    const auto [width, height] = window_.size();
    if (width == 0 || height == 0 || (width == view().width && height == view().height)) return;
    scene_.view = view_at(view().centre, zoom_of(view()), width, height);
    is_stale_ = true;
  }

  void set_limit(int limit) {
    limit = std::clamp(limit, fewest_iterations, most_iterations);
    say(formatted(limit == scene_.limit ? "The iterations stay at %d, the end of their range."
                                        : "%d iterations",
                  limit));
    is_stale_ = is_stale_ || limit != scene_.limit;
    scene_.limit = limit;
  }

  void toggle_tour() {
    if (tour_) return stop_tour();
    tour_.emplace(view(), tours_++);
    say("Fly-through started.");
  }

  void stop_tour() {
    if (tour_) say("Fly-through stopped.");
    tour_.reset();
    needs_drawing_ = true;
  }

  void print_centre() const {
    const Point centre = view().centre;
    say("Centre " + exact_text(centre.re) + (centre.im < 0 ? " - " : " + ") +
        exact_text(std::abs(centre.im)) + "i. To come back here, add: -- --re " +
        exact_text(centre.re) + " --im " + exact_text(centre.im) + " --zoom " +
        exact_text(zoom_of(view())) + " --iterations " + std::to_string(scene_.limit));
  }

  void benchmark() {
    const Precision precision = frame().precision();
    const auto whole_frame = [&] {
      painter_.launch(scene_, precision, samples_);
      painter_.wait();
    };
    const gpulab::HostTimer warm_up;
    whole_frame();
    const int min_runs = warm_up.seconds() < 1 ? 5 : 1;
    const gpulab::Timing timing =
        gpulab::time_on_host(gpulab::no_preparation, whole_frame,
                             {.warm_up_runs = 0, .min_runs = min_runs, .max_runs = 50});
    say("Benchmark: " + description() +
        formatted(": %.3f ms in kernels, or %.1f frames a second (median of %d)",
                  1e3 * timing.seconds, 1 / timing.seconds, timing.runs));
  }

  void save() {
    while (!frame().is_done()) frame_.advance();
    needs_drawing_ = true;
    try {
      say("Saved " + gpulab::save_snapshot(frame_.picture(), "mandelbrot"));
    } catch (const std::runtime_error& error) {
      say(std::string("The picture is not saved: ") + error.what());
    }
  }

  std::string description() const {
    const char* precision = frame_.precision() == Precision::in_double ? "double"
                            : float_has_run_out(view())                ? "float (out of digits)"
                                                                       : "float";
    return formatted("%d x %d, zoom %.3g, %d iterations, %s", view().width, view().height,
                     zoom_of(view()), scene_.limit, precision);
  }

  void draw() {
    gpulab::Image screen = frame_.picture();
    for (const ZoomButton& button : zoom_buttons) button.draw(screen, window_.density());
    window_.draw(screen);
    window_.present();
    const std::string state = tour_              ? "flying"
                              : frame_.is_done() ? formatted("%.0f ms", 1e3 * frame_.seconds())
                                                 : "drawing";
    window_.set_title("Mandelbrot: " + description() + ", " + state);
  }

  gpulab::Window& window_;
  Painter& painter_;
  Frame frame_;
  Scene scene_;
  int samples_;
  bool is_stale_ = true;  // the scene has changed since the frame was started
  bool needs_drawing_ = true;
  std::optional<Grip> grip_;
  std::optional<Tour> tour_;
  std::size_t tours_ = 0;
};
