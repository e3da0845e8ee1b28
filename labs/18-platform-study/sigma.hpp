// The stencil of tasks 1 to 3, and the contract of task 1. sigma_opencl.hpp and sigma_glsl.hpp have
// those of the other two, and README.md says how each task is graded.
//
// The sigma filter smooths noise and leaves edges sharp. For each pixel of an 8-bit grey picture:
//
//   1. Take the 5 x 5 pixels around it. One outside the picture is the nearest one inside.
//   2. Keep those that differ from the centre by at most `threshold`, which is from 0 to 255.
//      The centre is one of them.
//   3. The result is their mean, rounded to the nearest whole number. A half is rounded up.
//
// Every port must give exactly these bytes. tests/serial.hpp has the program that you are porting.
#pragma once

#include <cstdint>

inline constexpr int sigma_radius = 2;

/// Filters `in` into `out`, on no more threads than OpenMP offers: 1 to 128. Both lie row after row
/// without gaps, and do not overlap. `out` holds garbage on entry. width and height are from 0 to
/// 32,768. If either is 0 there is nothing to do, and the pointers may be null.
void sigma_openmp(const std::uint8_t* in, std::uint8_t* out, int width, int height, int threshold);
