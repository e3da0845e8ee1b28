// The host's side of task 4: a mesh over a photo, and the dispatch of mosaic.comp.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <random>
#include <vector>

#include "rendering.hpp"

struct FlatMesh {
  std::vector<std::array<float, 2>> points;
  std::vector<std::uint32_t> indices;

  int triangles() const { return static_cast<int>(indices.size() / 3); }
};

/// Covers a picture with a grid whose points are shaken, and cuts each cell in two.
inline FlatMesh shaken_grid(int width, int height, int columns, int rows, std::uint32_t seed) {
  std::mt19937 random(seed);
  const auto shaken = [&](int line, int lines, int length) {
    const double shake = line == 0 || line == lines ? 0 : 0.49 * (random() / 4294967296.0 - 0.5);
    return static_cast<float>((line + shake) * length / lines);
  };
  FlatMesh mesh;
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      mesh.points.push_back({shaken(column, columns, width), shaken(row, rows, height)});
      if (row == 0 || column == 0) continue;
      const auto here = static_cast<std::uint32_t>(mesh.points.size() - 1);
      std::array cell = {here, here - 1, here - columns - 2, here - columns - 1};
      std::rotate(cell.begin(), cell.begin() + random() % 4, cell.end());
      mesh.indices.insert(mesh.indices.end(),
                          {cell[0], cell[1], cell[2], cell[0], cell[3], cell[2]});
    }
  }
  return mesh;
}

/// With at least so many triangles, in cells that are nearly square.
inline FlatMesh grid_over(const gpulab::Image& photo, int triangles) {
  const int cells = (triangles + 1) / 2;
  const int rows =
      std::clamp(static_cast<int>(std::sqrt(1.0 * cells * photo.height / photo.width)), 1, cells);
  return shaken_grid(photo.width, photo.height, (cells + rows - 1) / rows, rows, 1);
}

/// The photo, the mesh and its colours, on the GPU.
class Mosaic {
 public:
  using Rgba = std::array<float, 4>;
  static constexpr Rgba unset = {-1, -1, -1, -1};

  Mosaic(const gpulab::Image& photo, const FlatMesh& mesh)
      : room_(mesh.triangles()), photo_(gl::make_texture(photo)) {
    fill(buffers_[0], mesh.points);
    fill(buffers_[1], mesh.indices);
    forget_colours();
  }

  void forget_colours() const { fill(buffers_[2], std::vector<Rgba>(room_, unset)); }

  void bind() const {
    for (GLuint i = 0; i < buffers_.size(); ++i) {
      glBindBufferBase(GL_SHADER_STORAGE_BUFFER, i, buffers_[i]);
    }
    glBindTexture(GL_TEXTURE_2D, photo_);
  }

  /// Has the program colour the first `count` triangles.
  void colour(const gl::Program& program, int count) const {
    std::array<GLint, 3> group{};
    glGetProgramiv(program, GL_COMPUTE_WORK_GROUP_SIZE, group.data());
    bind();
    program.use();
    program.set("triangle_count", count);
    glDispatchCompute(std::max((count + group[0] - 1) / group[0], 1), 1, 1);
    // What a shader stores is not ordered with later commands, unless a barrier names their kind.
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
  }

  std::vector<Rgba> colours() const {
    std::vector<Rgba> read(room_);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, buffers_[2]);
    glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, room_ * sizeof(Rgba), read.data());
    return read;
  }

 private:
  template <typename T>
  static void fill(GLuint buffer, const std::vector<T>& values) {
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, values.size() * sizeof(T), values.data(),
                 GL_STATIC_DRAW);
  }

  int room_;
  gl::Texture photo_;
  std::array<gl::Buffer, 3> buffers_;  // by their bindings in the shader
};
