// CUDA arrays, and the texture and surface objects through which kernels see them.
#pragma once

#include <algorithm>
#include <deque>

#include "core/sites.hpp"
#include "gpulab_sim/texture_fetches.hpp"

namespace sim {

inline constexpr int max_texture_width = 131072;
inline constexpr int max_texture_height = 65536;
inline constexpr int max_texture_3d = 16384;
inline constexpr int max_texture_layers = 2048;
inline constexpr int texture_alignment = 512;
inline constexpr int texture_pitch_alignment = 32;

/// Texels in device memory, row after row and slice after slice.
struct Image {
  Address base = 0;
  cudaChannelFormatDesc format{};
  cudaExtent extent{};  // 0 for a dimension that it lacks
  std::size_t pitch = 0;
  unsigned flags = 0;

  [[nodiscard]] std::size_t texel_bytes() const {
    return (format.x + format.y + format.z + format.w) / 8;
  }
  [[nodiscard]] std::size_t rows() const { return std::max<std::size_t>(extent.height, 1); }
  [[nodiscard]] std::size_t slices() const { return std::max<std::size_t>(extent.depth, 1); }
  /// `x` is in bytes.
  [[nodiscard]] Address at(std::size_t x, std::size_t y, std::size_t z) const {
    return base + (z * rows() + y) * pitch + x;
  }
};

/// A texture object or a surface object.
struct View {
  Image image;
  gpulab_sim::abi::Geometry geometry;
  cudaResourceDesc resource;
  cudaTextureDesc options;
  bool is_surface;
  SiteId created_at;
  SiteId destroyed_at = no_site;
};

/// Nothing is removed, so that a use after the end can be named.
struct Images {
  std::deque<Image> arrays;  // a handle is an address
  std::deque<View> views;    // a handle is an index plus 1

  [[nodiscard]] View* find_view(unsigned long long handle, bool surface) {
    return handle - 1 < views.size() && views[handle - 1].is_surface == surface ? &views[handle - 1]
                                                                                : nullptr;
  }
};

/// Null, with a finding, if the handle is no live array's.
const Image* resolve_array(cudaArray_const_t handle);

/// Reports a format that no texture can have.
cudaError_t check_format(const cudaChannelFormatDesc& format);

}  // namespace sim
