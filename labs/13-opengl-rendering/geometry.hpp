// Vectors and matrices on the host, laid out as GLSL's vec3 and mat4 are.
#pragma once

#include <array>
#include <cmath>

template <typename Number>
struct Vector {
  Number x = 0;
  Number y = 0;
  Number z = 0;

  friend Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend Vector operator-(Vector a) { return {-a.x, -a.y, -a.z}; }
  friend Vector operator*(Number k, Vector a) { return {k * a.x, k * a.y, k * a.z}; }
  friend Vector operator*(Vector a, Number k) { return k * a; }

  friend Number dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
  friend Number length(Vector a) { return std::sqrt(dot(a, a)); }
  friend Vector normalize(Vector a) { return (1 / length(a)) * a; }

  /// At right angles to both, by the right-hand rule: cross(x axis, y axis) is the z axis.
  friend Vector cross(Vector a, Vector b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  }
};

using Vec3 = Vector<float>;

/// It multiplies a column vector on its right, so in `a * b` it is b that acts first.
class Mat4 {
 public:
  /// The identity.
  Mat4() : Mat4({1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}) {}

  /// Row by row, as you would write it on paper.
  using Row = std::array<float, 4>;
  Mat4(Row first, Row second, Row third, Row fourth) {
    const std::array rows = {first, second, third, fourth};
    for (int i = 0; i < 16; ++i) at(i / 4, i % 4) = rows[i / 4][i % 4];
  }

  float& at(int row, int column) { return columns_[4 * column + row]; }
  float at(int row, int column) const { return columns_[4 * column + row]; }

  /// Column by column, as OpenGL wants it: glUniformMatrix4fv(location, 1, GL_FALSE, m.data()).
  const float* data() const { return columns_.data(); }

  friend Mat4 operator*(const Mat4& a, const Mat4& b) {
    Mat4 product({}, {}, {}, {});
    for (int row = 0; row < 4; ++row) {
      for (int column = 0; column < 4; ++column) {
        for (int k = 0; k < 4; ++k) product.at(row, column) += a.at(row, k) * b.at(k, column);
      }
    }
    return product;
  }

 private:
  std::array<float, 16> columns_{};
};
