// The contracts of lab 11. README.md says how each task is graded.
//
// A picture has from 0 to 2^24 pixels, row by row from the top, and is on the device of `queue`.
// Give `queue` to every algorithm, and its context to every container. Vectors keep their sizes.
// A function need not wait for its kernels. Each call may be given another queue and context.
#pragma once

#include <cstdint>
#include <gpulab/boost_compute_fwd.hpp>
#include <vector>

namespace compute = boost::compute;

/// compute::vector<unsigned char>: brightness, from 0 for black to 255 for white.
using Greys = gpulab::ComputeVector<unsigned char>;

/// compute::vector<compute::uchar4_>: .x, .y and .z are red, green and blue, and .w is alpha, from
/// 0 for transparent to 255 for opaque. The colours have not been multiplied by alpha.
using Pixels = gpulab::ComputeVector<compute::uchar4_>;

/// For each of `ranks`, the value that would be at that index if `greys` were sorted, darkest
/// first. There are up to 256 ranks, in any order, each from 0 to greys.size() - 1. With no ranks,
/// as for an empty picture, the result is empty.
std::vector<unsigned char> quantiles(const Greys& greys, const std::vector<int>& ranks,
                                     compute::command_queue& queue);

/// The exact sum of (a - b)^2 over the red, green and blue of all pixels, which is 0 for none.
/// Alpha plays no part. The pictures have the same size.
std::uint64_t squared_error(const Pixels& a, const Pixels& b, compute::command_queue& queue);

/// Each red, green and blue of `noisy` becomes that of `clean` plus sigma * z, rounded to the
/// nearest whole number and clamped to 0..255. Alpha is copied. Each z is a draw of its own from
/// the normal distribution with mean 0 and variance 1, and sigma is from 0 to 100.
///
/// The same seed gives the same picture again. Different seeds give independent noise, and any
/// seed may be given, 0 included. `noisy` has the size of `clean`, and holds garbage on entry.
/// With no pixels, nothing happens.
void add_noise(const Pixels& clean, Pixels& noisy, float sigma, std::uint32_t seed,
               compute::command_queue& queue);

struct Size {
  int width;
  int height;
};

struct Placement {
  int x;          // the column of the base under the top's first column: from -2^24 to 2^24
  int y;          // the same for rows
  float opacity;  // from 0 to 1
};

/// Lays `top` over `base`, in place. Either may be empty, and what sticks out is cut off. Where a
/// pixel t of the top covers a pixel b of the base, with alphas scaled to 0..1,
///
///     above  = opacity * t.alpha
///     below  = b.alpha * (1 - above)
///     alpha  = above + below
///     colour = (above * t.colour + below * b.colour) / alpha
///
/// Only the final bytes are rounded, to the nearest; the tests allow 0.6 either way. A pixel for
/// which `alpha` is 0 stays as it was, and so does one that is not covered.
void overlay(Pixels& base, Size base_size, const Pixels& top, Size top_size, Placement placement,
             compute::command_queue& queue);
