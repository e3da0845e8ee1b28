// Which lane holds which element of a matrix, as measured on an H200.
#pragma once

#include <algorithm>
#include <array>

#include "core/card.hpp"
#include "gpulab_sim/tensor_cores.hpp"

namespace sim {

using gpulab_sim::abi::Element;
using gpulab_sim::abi::FragmentType;
using gpulab_sim::abi::MatrixProduct;
using gpulab_sim::abi::Role;

constexpr int bytes_of(Element element) {
  return std::array{1, 1, 4, 2, 2, 4, 4, 8}[static_cast<int>(element)];
}

/// A matrix is cut into tiles of 8 lines. Four neighbouring lanes share each line of a tile, and
/// each has a `run` of its elements. A lane's fragment is its runs, tile by tile.
struct FragmentLayout {
  static constexpr int tile_lines = 8;
  static constexpr int lanes_per_line = 4;

  struct Position {
    int line;
    int element;
  };

  explicit FragmentLayout(FragmentType type)
      : bytes(bytes_of(type.element)),
        run(type.role == Role::Accumulator ? 2 : std::max(4 / bytes, 1)),
        lines_are_columns(type.role == Role::B || (type.role == Role::Accumulator && type.n == 32)),
        lines(lines_are_columns ? type.n : type.m),
        length(type.role != Role::Accumulator ? type.k
               : lines_are_columns            ? type.m
                                              : type.n),
        stacked(lines == tile_lines || (type.role == Role::B && lines == 16) ? 1 : 2) {}

  [[nodiscard]] int tile_length() const { return lanes_per_line * run; }
  [[nodiscard]] int tiles() const { return lines * length / (warp_size * run); }
  [[nodiscard]] int lane_bytes() const { return lines * length / warp_size * bytes; }

  [[nodiscard]] Position corner(int tile) const {
    const int across = length / tile_length();
    return {(tile / (stacked * across) * stacked + tile % stacked) * tile_lines,
            tile / stacked % across * tile_length()};
  }

  /// Calls `visit(lane, index in its fragment, position)` for every element.
  template <class Visit>
  void for_each_element(Visit visit) const {
    for (int tile = 0; tile < tiles(); ++tile) {
      const Position first = corner(tile);
      for (int i = 0; i < run; ++i) {
        for (int lane = 0; lane < warp_size; ++lane) {
          visit(lane, tile * run + i,
                Position{first.line + lane / lanes_per_line,
                         first.element + lane % lanes_per_line * run + i});
        }
      }
    }
  }

  int bytes;
  int run;
  bool lines_are_columns;
  int lines;
  int length;
  int stacked;  // tiles that follow each other downwards before the next goes to the right
};

}  // namespace sim
