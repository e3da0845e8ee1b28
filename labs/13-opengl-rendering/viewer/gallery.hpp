// The five exhibits, singly or side by side. Each is rebuilt when its file is saved.
#pragma once

#include <cstdio>
#include <gpulab/opengl_reload.hpp>
#include <optional>

#include "viewer/exhibits.hpp"

class Gallery {
 public:
  /// What stands for all of them, where an exhibit's number from 1 is expected.
  static constexpr int all = 0;

  /// With `smooth`, four pixels are drawn for each that is shown.
  Gallery(gpulab::Image photo, bool smooth) : photo_(std::move(photo)), scale_(smooth ? 2 : 1) {}

  /// Returns whether a file was saved.
  bool refresh() {
    bool saved = false;
    for (Room& room : rooms_) saved |= room.drawing && room.drawing->refresh();
    return saved;
  }

  /// Fills a framebuffer, of which 0 is the window's. An exhibit that cannot be made stays dark.
  void draw(int shown, const Controls& controls, GLuint framebuffer, int width, int height) {
    // Three above, and two below.
    const auto third = [&](int i) { return width * i / 3; };
    const int middle = height * 55 / 100;
    const std::vector<Tile> tiles = {{0, middle, third(1), height},
                                     {third(1), middle, third(2), height},
                                     {third(2), middle, width, height},
                                     {0, 0, width / 2, middle},
                                     {width / 2, 0, width, middle}};
    for (const int i : rooms_of(shown)) {
      draw_room(i, controls, framebuffer, shown == all ? tiles[i] : Tile{0, 0, width, height});
    }
  }

  gpulab::Image picture(int shown, const Controls& controls, int width, int height) {
    const gl::Target target(width, height);
    draw(shown, controls, target.framebuffer(), width, height);
    gpulab::Image image = target.read();
    for (gpulab::Pixel& pixel : image.pixels) pixel.a = 255;  // the tasks' alpha is free
    return image;
  }

  /// The first line of the first error among those shown, or nothing.
  std::string error(int shown) {
    for (const int i : rooms_of(shown)) {
      const std::string& text = drawing_of(i).error();
      if (!text.empty()) return text.substr(0, text.find('\n'));
    }
    return "";
  }

  /// Throws if one of those shown does not compile, or none of them is started.
  void require_something(int shown) {
    const std::vector<int> rooms = rooms_of(shown);
    std::size_t not_started = 0;
    for (const int i : rooms) {
      try {
        drawing_of(i).rethrow();
      } catch (const gpulab::NotStarted&) {
        ++not_started;
      }
    }
    if (not_started == rooms.size()) drawing_of(rooms.front()).rethrow();
  }

  void print_errors(int shown) {
    for (const int i : rooms_of(shown)) std::fputs(drawing_of(i).error().c_str(), stderr);
  }

 private:
  struct Tile {
    int left, bottom, right, top;
  };
  struct Room {
    std::optional<gl::Reloading<Drawing>> drawing;
    std::optional<gl::Target> target;
  };

  static std::vector<int> rooms_of(int shown) {
    return shown == all ? std::vector{0, 1, 2, 3, 4} : std::vector{shown - 1};
  }

  gl::Reloading<Drawing>& drawing_of(int i) {
    const Exhibit exhibit = all_exhibits().at(i);
    // A task may build its shaders only when it first draws.
    const auto make = [this, exhibit] {
      auto drawing = std::make_unique<Drawing>(exhibit.make(photo_));
      (*drawing)({.triangles = 128}, gl::Target(1, 1, GL_RGBA8, gl::Depth::yes));
      return drawing;
    };
    if (!rooms_[i].drawing) rooms_[i].drawing.emplace(std::vector{exhibit.file}, make);
    return *rooms_[i].drawing;
  }

  void draw_room(int i, const Controls& controls, GLuint framebuffer, Tile tile) {
    const gl::Reloading<Drawing>& drawing = drawing_of(i);
    const int width = scale_ * (tile.right - tile.left);
    const int height = scale_ * (tile.top - tile.bottom);
    if (width <= 0 || height <= 0) return;
    std::optional<gl::Target>& target = rooms_[i].target;
    if (!target || target->width() != width || target->height() != height) {
      target.emplace(width, height, GL_RGBA8, gl::Depth::yes);
    }
    target->bind();
    glDisable(GL_DEPTH_TEST);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    if (drawing) (*drawing)(controls, *target);

    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, tile.right, tile.top);  // some drivers notice a window's new size only here
    glBlitFramebuffer(0, 0, width, height, tile.left, tile.bottom, tile.right, tile.top,
                      GL_COLOR_BUFFER_BIT, GL_LINEAR);
  }

  gpulab::Image photo_;
  int scale_;
  std::array<Room, 5> rooms_;
};
