// The contracts of the three tasks that are C++. corners.frag and votes.frag state their own.
//
// Pixels are counted as OpenGL counts them: x to the right and y upwards, from (0, 0) at the bottom
// left. No picture is empty, since OpenGL has no such texture: the smallest is 1 x 1.
//
// Each task is an object that is made once and then called many times, with pictures of any size.
// A call may find any viewport, and any framebuffer, program, vertex array, buffers and textures
// bound, and may leave any. Other code counts on the rest, so a call, and making the object,
// must leave these as they were:
//
//   - the input, with its filters and its wrapping;
//   - the active texture unit, which is unit 0;
//   - switches such as GL_BLEND and GL_SCISSOR_TEST, the colour mask, and glPixelStore's settings;
//   - no sampler object bound, and no buffer for packing or unpacking pixels.
//
// The caller reads a result as a texture. If you write it with imageStore, call the barrier for
// that.
#pragma once

#include <gpulab/not_started.hpp>
#include <gpulab/opengl.hpp>
#include <memory>
#include <vector>

namespace gl = gpulab::gl;

class Grey {
 public:
  virtual ~Grey() = default;

  /// Stretches `photo` over all of `grey`, which may have another size. Each pixel becomes
  /// 0.2126 red + 0.7152 green + 0.0722 blue of what lies under its centre.
  /// `photo` is a GL_RGBA8 texture that filters linearly and clamps. `grey` is GL_R32F.
  virtual void draw(GLuint photo, const gl::Target& grey) = 0;
};
std::unique_ptr<Grey> make_grey();

class Gradient {
 public:
  virtual ~Gradient() = default;

  /// Blurs `grey` 0 or more times, and then finds how fast it grows brighter along x and along y.
  /// The two targets have one size. `grey` is GL_R32F, from -1 to 1, and `gradient` is GL_RG32F.
  /// `grey` filters linearly and clamps.
  ///
  ///     one round of blur      red: along x       green: along y
  ///        1  2  1              -1  0  1            1  2  1       (the row at y + 1)
  ///        2  4  2   / 16       -2  0  2   / 8      0  0  0   / 8
  ///        1  2  1              -1  0  1           -1 -2 -1
  ///
  /// In every step, a neighbour beyond the edge has the value of the nearest pixel.
  virtual void draw(const gl::Target& grey, int rounds, const gl::Target& gradient) = 0;
};
std::unique_ptr<Gradient> make_gradient();

/// A pixel whose score is above 0, and no lower than that of any of its up to 8 neighbours.
struct Peak {
  int x;
  int y;
  float score;
};

class Peaks {
 public:
  virtual ~Peaks() = default;

  /// Cuts `scores` (GL_R32F, unfiltered) into squares of `block` pixels a side, starting at (0, 0),
  /// so those at the right and the top may be cut short. `block` is 1, 2, 4, 8 ... or 1024.
  /// Returns the highest peak of each block that has one, in any order. On a tie, return any one.
  /// A neighbour counts even if it is in another block. Scores are finite, and one that is not 0
  /// can be as small as 1e-30 or as large as 1e30, with either sign.
  ///
  /// It may read back 32 bytes for each block, or 1 KiB if that is more.
  virtual std::vector<Peak> find(const gl::Target& scores, int block) = 0;
};
std::unique_ptr<Peaks> make_peaks();
