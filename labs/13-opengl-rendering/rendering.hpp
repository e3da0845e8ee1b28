// Lab 13's contracts for tasks 1 to 3. Those of tasks 4 and 5 are at the top of their shaders.
//
// Each make_ function uploads its data and builds its shaders, once. Its arguments do not outlive
// the call. Each draw() then makes a whole frame, in the framebuffer and viewport that its caller
// has bound: it clears to `background`, and draws. With nothing to draw, it only clears.
//
// Other code runs between your calls. It may bind other programs, vertex arrays, buffers and
// textures, and switch the depth test off. The rest of OpenGL's state is as it starts out.
// Triangles may wind either way.
#pragma once

#include <cstdint>
#include <gpulab/image.hpp>
#include <gpulab/not_started.hpp>
#include <gpulab/opengl.hpp>
#include <memory>
#include <vector>

#include "geometry.hpp"

namespace gl = gpulab::gl;

/// In a colour, x is red, y green and z blue, each from 0 to 1.
inline constexpr Vec3 background = {0.05f, 0.06f, 0.11f};

// Task 1: triangles.cpp

struct Corner {
  float x;  // from -1 at the left of the viewport to 1 at the right
  float y;  // from -1 at the bottom to 1 at the top
  Vec3 colour;
};

class Triangles {
 public:
  virtual ~Triangles() = default;

  /// Colours blend from corner to corner. A later triangle covers an earlier one.
  /// The framebuffer may have a depth buffer, which holds garbage.
  virtual void draw() = 0;
};

/// Each three corners in turn are a triangle.
std::unique_ptr<Triangles> make_triangles(const std::vector<Corner>& corners);

// Task 2: camera.cpp

struct Vertex {
  Vec3 position;
  Vec3 colour;  // for task 2
  Vec3 normal;  // for task 3; of length 1
  float u = 0;  // for task 3: (0, 0) is the texture's bottom left corner, and (1, 1) its top right
  float v = 0;
};

/// It can have more vertices than 16 bits can number.
struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;  // each three in turn are a triangle's vertices
};

/// Where a copy of a mesh stands. It is scaled, then turned, then moved.
struct Placement {
  Vec3 position;
  float turn = 0;  // about the y axis, in radians. A quarter turn takes the z axis to the x axis.
  float scale = 1;
};

/// The world is right-handed, with y up. The camera is held level, and never looks straight up or
/// down. Seen from (0, 0, 5), the origin has the x axis to its right.
struct Camera {
  Vec3 eye;
  Vec3 target;                 // appears in the middle of the picture
  float field_of_view = 0.7f;  // from the picture's bottom to its top, in radians
  float aspect = 1;            // the viewport's width over its height
  float near = 0.5f;           // only what lies between these two depths is seen
  float far = 50;
};

class Models {
 public:
  virtual ~Models() = default;

  /// Draws the mesh at each placement, in perspective, with its vertices' colours. What is nearer
  /// hides what is further. The framebuffer has a depth buffer, which holds garbage.
  /// There are at most 300 placements.
  virtual void draw(const Camera& camera, const std::vector<Placement>& placements) = 0;
};

std::unique_ptr<Models> make_models(const Mesh& mesh);

// Task 3: lit.cpp

struct Shot {
  Mat4 model;            // from the mesh to the world. It scales by the same factor in each axis.
  Mat4 view_projection;  // from the world to clip coordinates
  Vec3 eye;              // in the world
  Vec3 lamp;
};

class LitModel {
 public:
  virtual ~LitModel() = default;

  /// As task 2, for one copy. At each pixel, let n be the normal, l the direction to the lamp, and
  /// h the direction halfway between l and that to the eye, all in the world and of length 1. Then
  ///
  ///   facing = max(n . l, 0)
  ///   colour = texture * (0.2 + 0.8 * facing) + 0.6 * facing * max(n . h, 0) ^ 40
  ///
  /// The texture repeats in both directions. It is filtered linearly, without mipmaps.
  virtual void draw(const Shot& shot) = 0;
};

/// The texture has at least one pixel.
std::unique_ptr<LitModel> make_lit_model(const Mesh& mesh, const gpulab::Image& texture);
