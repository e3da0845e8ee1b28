// The contracts of tasks 1 to 3. navigate.hpp has View and task 4, and README.md the grading.
//
// Arrays hold a picture's pixels row by row from the top, and outputs hold garbage on entry. With
// no pixels there is nothing to do, and the buffers may be null. A function need not wait for its
// kernels. Each call may be given another queue, in another context.
#pragma once

#include <gpulab/opencl.hpp>

#include "navigate.hpp"

/// An orbit has escaped when its norm, |z|² = re² + im², is above 256². A radius of 2 would settle
/// that too, but smooth colours need a wide one.
constexpr int escape_radius = 256;
constexpr int escape_norm = escape_radius * escape_radius;

/// For each pixel, c is the point at its middle, z₀ = 0, and zₙ = zₙ₋₁² + c.
///
///   counts (int)    the first n from 1 to `limit` for which zₙ has escaped
///   norms (float)   the norm of that zₙ
///
/// If there is no such n, both are 0. So c = 1, whose orbit is 1, 2, 5, 26, 677, has count 5 and
/// norm 677². `limit` is from 1 to 16,384, and no |c| is above 200.
void escape_float(gpulab::opencl::Queue& queue, const View& view, int limit, cl_mem counts,
                  cl_mem norms);

/// The same, with c and z in double all the way. The norms are still stored as floats. It is called
/// only on a device that has double.
void escape_double(gpulab::opencl::Queue& queue, const View& view, int limit, cl_mem counts,
                   cl_mem norms);

/// A ring of colours: after the last comes the first again.
struct Palette {
  cl_mem colours;  ///< uchar4: red, green, blue and alpha
  int size;        ///< from 1 to 1,024
  float density;   ///< how fast a picture goes round the ring; above 0, and at most 4
};

/// Turns n counts and norms, as the tasks above leave them, into n `pixels` (uchar4). Count 0 is
/// opaque black: (0, 0, 0, 255). Otherwise
///
///   smooth   = count + 1 − log₂(log₂(norm) / log₂(escape_norm))
///   position = density · √smooth
///
/// Position 2 is colour 2 of the ring, and position 2.25 is a quarter of the way from there to
/// colour 3, in each of the four channels. Round to the nearest whole number.
void colour(gpulab::opencl::Queue& queue, cl_mem counts, cl_mem norms, int n,
            const Palette& palette, cl_mem pixels);
