// What a CUtensorMap holds, and how the tiles that it describes lie in shared memory.
#pragma once

#include <array>
#include <cstdint>

#include "core/program.hpp"

namespace sim {

/// Bulk copies, swizzles and wgmma all move memory in chunks of this size.
inline constexpr unsigned chunk_bytes = 16;

/// Where a chunk goes under a swizzle of `width` bytes. A width of one chunk is no swizzle. The
/// pattern follows the address, not the tile, and `first_row` says in which row of 128 it starts.
constexpr Address swizzled(Address address, unsigned width, unsigned first_row = 0) {
  return address ^ (address / 128 - first_row) % (width / chunk_bytes) * chunk_bytes;
}

struct TensorMap {
  static constexpr unsigned most_dimensions = 5;
  static constexpr std::uint64_t valid_mark = 0x70616d726f736e65;

  struct Dimension {
    std::uint64_t stride;  // in bytes
    std::uint32_t last;    // the highest index
    std::uint16_t box;     // the elements that a copy moves
    std::uint16_t step;    // between those
  };

  std::uint64_t mark;
  Address address;
  unsigned rank;
  unsigned swizzle_width;
  std::uint16_t fill;  // repeated, for what a load finds outside the tensor
  std::array<Dimension, most_dimensions> dimensions;
};

}  // namespace sim
