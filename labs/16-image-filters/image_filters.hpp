// The contracts of lab 16. README.md says how each task is graded, and docs/images.md defines the
// filters, their borders and their rounding.
//
// A picture is `height` rows of `width` grey levels, from the top. Each side is from 0 to 32,768;
// if one is 0 there is nothing to do, and the pointers may be null. Unless a contract says
// otherwise, `in` and `out` are in device memory, do not overlap, and have no gaps between their
// rows. A function need not wait for its kernels.
#pragma once

#include <cstdint>

namespace cv {
class Mat;
}

// Task 1: convolve.cu

constexpr int max_radius = 4;
constexpr int max_side = 2 * max_radius + 1;

/// Any linear filter. `weights` is in HOST memory: (2 radius + 1)^2 of them, row by row, each
/// within +-10,000. The radius is from 0 to max_radius, and the divisor from 1 to 2^20.
void convolve(const std::uint8_t* in, std::uint8_t* out, int width, int height, const int* weights,
              int radius, int divisor);

// Task 2: separable.cu

/// The Gaussian blur with a radius from 1 to max_radius.
void gaussian(const std::uint8_t* in, std::uint8_t* out, int width, int height, int radius);

void sobel(const std::uint8_t* in, std::uint8_t* out, int width, int height);

// Task 3: rank_filters.cu

/// The radius is 1 or 2.
void median(const std::uint8_t* in, std::uint8_t* out, int width, int height, int radius);

void erode(const std::uint8_t* in, std::uint8_t* out, int width, int height);
void dilate(const std::uint8_t* in, std::uint8_t* out, int width, int height);

// Task 4: wrap_mat.cu

/// The 3x3 Gaussian, by OpenCV's conventions. Both pictures are in HOST memory, ordinary or pinned,
/// and the result is there when the function returns.
///
/// - Either may have gaps between its rows, or be a region of a larger picture. They may be the
/// same.
/// - Around a region, windows see the larger picture. Only the border of that is replicated.
/// - `out` keeps its memory if its size and type are right, and otherwise gets new memory.
/// - An empty `in` makes `out` empty. Any other must be CV_8UC1, or std::invalid_argument is
/// thrown.
void gaussian_mat(const cv::Mat& in, cv::Mat& out);

// Task 5: filter_fast.cu

/// Each has a 3x3 window.
enum class Filter { gaussian, sobel, median, erode, dilate };

/// In both pictures a row starts `pitch` bytes after the one above, and on a 16-byte boundary, as
/// cudaMallocPitch arranges. Every row, the last too, is padded to `pitch` bytes. The padding of
/// `in` holds garbage, and that of `out` may be overwritten.
///
/// Each thread computes a strip that is `rows_per_thread` high, which is from 1 to 1,024.
void filter_fast(Filter filter, const std::uint8_t* in, std::uint8_t* out, int width, int height,
                 int pitch, int rows_per_thread = 8);

// Challenge: median5_fast.cu

/// The 5x5 median, of pictures that are laid out as for filter_fast.
void median5_fast(const std::uint8_t* in, std::uint8_t* out, int width, int height, int pitch);
