// Tasks 1 to 3, put together into pictures. Task 1 is enough to see something.
#pragma once

#include <gpulab/image.hpp>
#include <gpulab/not_started.hpp>
#include <optional>
#include <string>
#include <vector>

#include "mandelbrot.hpp"
#include "viewer/notes.hpp"
#include "viewer/palette.hpp"
#include "viewer/scene.hpp"

enum class Precision { in_float, in_double };

class Painter {
 public:
  /// `wanted` is "auto", "float" or "double".
  Painter(gpulab::opencl::Queue& queue, std::string wanted)
      : queue_(queue), wanted_(std::move(wanted)), colours_(queue, palette_colours) {
    if (wanted_ == "double" && !queue.device().has_doubles()) {
      throw std::runtime_error(lacks_double() + ": leave out --precision, or choose another " +
                               "device with --opencl-device");
    }
  }

  /// Float is faster, so it serves for as long as it can.
  Precision precision_for(const View& view) {
    if (wanted_ == "double") return Precision::in_double;
    if (!float_has_run_out(view)) return Precision::in_float;
    const std::string obstacle = obstacle_to_double();
    say_once(obstacle.empty() ? "Float has run out of digits at this zoom: switching to double."
                              : "Float has run out of digits at this zoom, and " + obstacle +
                                    ". The picture will break into blocks.");
    return obstacle.empty() ? Precision::in_double : Precision::in_float;
  }

  /// Launches the kernels, for `samples` x `samples` points in each pixel.
  void launch(const Scene& scene, Precision precision, int samples = 1) {
    const View& view = scene.view;
    samples_ = samples;
    points_ = {view.centre, view.step / samples, view.width * samples, view.height * samples};
    const int n = points_.width * points_.height;
    if (!buffers_ || buffers_->counts.size() < static_cast<std::size_t>(n)) {
      buffers_.emplace(queue_, n);
    }
    const auto escape = precision == Precision::in_double ? escape_double : escape_float;
    escape(queue_, points_, scene.limit, buffers_->counts, buffers_->norms);
    if (!has_colour_) return;
    try {
      const Palette palette{colours_, static_cast<int>(colours_.size() / 4), palette_density};
      colour(queue_, buffers_->counts, buffers_->norms, n, palette, buffers_->pixels);
    } catch (const gpulab::NotStarted&) {
      has_colour_ = false;
      say("colour.cpp is not started, so each count gets a shade of grey.");
    }
  }

  void wait() { queue_.finish(); }

  /// The points of the last launch, and their counts.
  const View& points() const { return points_; }
  std::vector<int> counts() { return fetch(buffers_->counts); }

  /// The picture of the last launch.
  gpulab::Image picture() {
    const std::vector<gpulab::Pixel> points = has_colour_ ? fetch(buffers_->pixels) : greys();
    gpulab::Image image(points_.width / samples_, points_.height / samples_);
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) {
        image.at(x, y) = mean(&points[(y * points_.width + x) * samples_]);
      }
    }
    return image;
  }

 private:
  struct Buffers {
    Buffers(gpulab::opencl::Queue& queue, std::size_t n)
        : counts(queue, n), norms(queue, n), pixels(queue, n) {}
    gpulab::opencl::Buffer<int> counts;
    gpulab::opencl::Buffer<float> norms;
    gpulab::opencl::Buffer<gpulab::Pixel> pixels;
  };

  std::string lacks_double() const {
    return "this device (" + queue_.device().name + ") has no double precision";
  }

  std::string obstacle_to_double() {
    if (wanted_ == "float") return "--precision rules out double";
    if (!queue_.device().has_doubles()) return lacks_double();
    if (!double_is_started_) {
      try {
        launch({{home, 1, 1, 1}, 1}, Precision::in_double);
        wait();
        double_is_started_ = true;
      } catch (const gpulab::NotStarted&) {
        double_is_started_ = false;
      }
    }
    return *double_is_started_ ? "" : "escape_double.cpp is not started";
  }

  /// The part of a buffer that the last launch filled.
  template <typename T>
  std::vector<T> fetch(const gpulab::opencl::Buffer<T>& buffer) {
    std::vector<T> values(static_cast<std::size_t>(points_.width) * points_.height);
    gpulab::opencl::check(clEnqueueReadBuffer(queue_, buffer, CL_TRUE, 0, values.size() * sizeof(T),
                                              values.data(), 0, nullptr, nullptr));
    return values;
  }

  std::vector<gpulab::Pixel> greys() {
    std::vector<gpulab::Pixel> points;
    for (const unsigned count : counts()) {
      const auto grey = static_cast<std::uint8_t>(count == 0 ? 0 : 75 + 12 * (count % 16));
      points.push_back({grey, grey, grey});
    }
    return points;
  }

  /// Of one pixel's square of points.
  gpulab::Pixel mean(const gpulab::Pixel* corner) const {
    if (samples_ == 1) return {corner->r, corner->g, corner->b};
    const auto channel = [&](std::uint8_t gpulab::Pixel::*member) {
      const int n = samples_ * samples_;
      int sum = n / 2;
      for (int i = 0; i < n; ++i)
        sum += corner[i / samples_ * points_.width + i % samples_].*member;
      return static_cast<std::uint8_t>(sum / n);
    };
    return {channel(&gpulab::Pixel::r), channel(&gpulab::Pixel::g), channel(&gpulab::Pixel::b)};
  }

  gpulab::opencl::Queue& queue_;
  std::string wanted_;
  gpulab::opencl::Buffer<std::uint8_t> colours_;
  std::optional<Buffers> buffers_;
  View points_{};
  int samples_ = 1;
  bool has_colour_ = true;
  std::optional<bool> double_is_started_;  // unknown until it is needed
};
