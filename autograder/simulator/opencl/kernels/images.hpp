// Images: their formats and shapes, which the driver and the built-in functions share.
#pragma once

#include <CL/cl.h>

#include <array>
#include <vector>

#include "core/program.hpp"

namespace sim::opencl {

using Triple = std::array<std::size_t, 3>;
using Colour = std::array<double, 4>;  // red, green, blue and alpha

/// A kernel's argument points to one of these. The pixels have no gaps between them.
struct Image {
  cl_image_format format{};
  std::size_t pixel_bytes = 0;
  unsigned dimensions = 0;
  bool is_array = false;  // then its layers count as one more dimension in `size`
  Triple size{};
  Address pixels = 0;
};

// A sampler is its CLK_ constants, or-ed together.
inline constexpr unsigned normalized_coordinates = 1;
inline constexpr unsigned address_modes = 14;  // twice the distance from CL_ADDRESS_NONE
inline constexpr unsigned linear_filter = 0x20;

std::vector<cl_image_format> image_formats();

/// 0 if there is no such format.
std::size_t pixel_bytes(const cl_image_format& format);
void write_pixel(const cl_image_format& format, const Colour& colour, char* pixel);
bool has_whole_numbers(const cl_image_format& format);

}  // namespace sim::opencl
