// A picture made a little at a time, so that the window answers even when a frame takes seconds:
// first all of it coarsely, then band by band in full.
#pragma once

#include <algorithm>
#include <cmath>
#include <gpulab/timing.hpp>

#include "viewer/painter.hpp"

class Frame {
 public:
  Frame(Painter& painter, int samples) : painter_(painter), samples_(samples) {}

  /// Drops what is unfinished of the last scene.
  void start(const Scene& scene) {
    if (scene.view.width != picture_.width || scene.view.height != picture_.height) {
      picture_ = gpulab::Image(scene.view.width, scene.view.height);
    }
    if (scene.limit > scene_.limit) seconds_per_point_ *= 1.0 * scene.limit / scene_.limit;
    scene_ = scene;
    precision_ = painter_.precision_for(scene.view);
    is_fresh_ = true;
    next_row_ = 0;
    seconds_ = 0;
  }

  void advance() {
    const double row_seconds = seconds_per_point_ * picture_.width * samples_ * samples_;
    const double rows = slice_seconds / row_seconds;
    if (std::exchange(is_fresh_, false) && rows < picture_.height) {
      sketch();
    } else {
      add_band(static_cast<int>(std::min(std::max(rows, 8.0), 1.0 * picture_.height - next_row_)));
    }
  }

  bool is_done() const { return next_row_ == picture_.height; }
  const gpulab::Image& picture() const { return picture_; }
  Precision precision() const { return precision_; }

  /// Spent on the bands so far.
  double seconds() const { return seconds_; }

 private:
  static constexpr double slice_seconds = 0.04;

  /// One point for each block of pixels.
  void sketch() {
    const View& view = scene_.view;
    const double slices = seconds_per_point_ * view.width * view.height / slice_seconds;
    const int block = static_cast<int>(std::clamp(std::ceil(std::sqrt(slices)), 1.0, 16.0));
    const int width = (view.width + block - 1) / block;
    const int height = (view.height + block - 1) / block;

    const gpulab::HostTimer timer;
    painter_.launch({{view.centre, view.step * block, width, height}, scene_.limit}, precision_);
    const gpulab::Image coarse = painter_.picture();
    seconds_per_point_ = timer.seconds() / (width * height);

    const int left = (width * block - view.width) / 2;
    const int top = (height * block - view.height) / 2;
    for (int y = 0; y < view.height; ++y) {
      for (int x = 0; x < view.width; ++x) {
        picture_.at(x, y) = coarse.at((x + left) / block, (y + top) / block);
      }
    }
  }

  void add_band(int rows) {
    Scene band = scene_;
    band.view.height = rows;
    band.view.centre.im += (picture_.height - 2 * next_row_ - rows) * band.view.step / 2;

    const gpulab::HostTimer timer;
    painter_.launch(band, precision_, samples_);
    std::ranges::copy(painter_.picture().pixels, &picture_.at(0, next_row_));
    seconds_ += timer.seconds();
    next_row_ += rows;
    if (is_done()) seconds_per_point_ = seconds_ / picture_.pixels.size() / (samples_ * samples_);
  }

  Painter& painter_;
  int samples_;
  Scene scene_{{}, most_iterations};
  Precision precision_ = Precision::in_float;
  gpulab::Image picture_;
  bool is_fresh_ = false;
  int next_row_ = 0;
  double seconds_ = 0;
  double seconds_per_point_ = 1e-5;  // a slow guess, until there is a measurement
};
