// The host's side of corners.frag and votes.frag, for the tests, the viewer and the benchmark.
#pragma once

#include <cmath>
#include <numbers>

#include "vision.hpp"

/// Puts the texture on unit 0. It will filter linearly, and `wrap` says what lies beyond its edges.
inline void bind_filtered(GLuint texture, GLint wrap = GL_CLAMP_TO_EDGE) {
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
}

class Corners {
 public:
  void draw(const gl::Target& gradient, const gl::Target& scores) const {
    bind_filtered(gradient.texture());
    scores.bind();
    program_.use();
    gl::draw_full_screen();
  }

 private:
  gl::Program program_{gl::full_screen_shader(), gl::load_shader("corners.frag")};
};

/// The table of votes for lines: a column for each angle, and a row for each distance.
struct LineTable {
  int angles;
  int distances;

  /// With a row for every line that crosses a picture of this size.
  static LineTable covering(int width, int height, int angles) {
    return {angles, static_cast<int>(std::ceil(std::hypot(width, height)))};
  }

  double angle(int column) const { return std::numbers::pi * (column + 0.5) / angles; }
  double distance(int row) const { return row + 0.5 - distances / 2.0; }
};

class Votes {
 public:
  void for_lines(const gl::Target& gradient, const gl::Target& table) const {
    program_.set("wants_lines", 1);
    program_.set("table_size", table.width(), table.height());
    draw(gradient, table);
  }

  void for_circles(const gl::Target& gradient, float radius, const gl::Target& centres) const {
    program_.set("wants_lines", 0);
    program_.set("radius", radius);
    draw(gradient, centres);
  }

 private:
  void draw(const gl::Target& gradient, const gl::Target& votes) const {
    bind_filtered(gradient.texture(), GL_CLAMP_TO_BORDER);  // whose colour is 0
    votes.bind();
    program_.use();
    gl::draw_full_screen();
  }

  gl::Program program_{gl::full_screen_shader(), gl::load_shader("votes.frag")};
};
