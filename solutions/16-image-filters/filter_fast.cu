// Task 5: each thread walks down a strip. It loads whole runs of pixels, and keeps each row in
// registers for all three windows that use it.
#include <gpulab/gpulab.hpp>

#include "image_filters.hpp"
#include "pairs.cuh"

namespace {

// BEGIN SOLUTION
//| // TODO: write one kernel template for all five filters. A thread takes a strip that is 16
//| // pixels wide, and loads and stores each of its rows as one uint4. Plain ints earn all the
//| // points. Pairs and prefetching only add speed.
constexpr int strip_width = sizeof(uint4);
constexpr int pairs_per_row = strip_width / 2;
constexpr int rows_in_flight = 3;
constexpr int block_width = 32;
constexpr int block_height = 4;

// Each filter first sums up a column of three pixels. Three neighbouring columns then make a
// result, so the work on a column serves three windows.

__device__ Pair smooth(Pair a, Pair b, Pair c) { return a + 2 * b + c; }
__device__ Pair least(Pair a, Pair b, Pair c) { return min(min(a, b), c); }
__device__ Pair greatest(Pair a, Pair b, Pair c) { return max(max(a, b), c); }
__device__ Pair middle(Pair a, Pair b, Pair c) {
  return a + b + c - least(a, b, c) - greatest(a, b, c);
}
__device__ Pair distance(Pair a, Pair b) { return max(a, b) - min(a, b); }

struct Gaussian {
  using Column = Pair;
  static __device__ Column down(Pair a, Pair b, Pair c) { return smooth(a, b, c); }
  static __device__ Pair across(Column a, Column b, Column c) {
    return (smooth(a, b, c) + Pair::both(8)) >> 4;
  }
};

struct Sobel {
  struct Column {
    Pair top, smoothed, bottom;
  };
  static __device__ Column down(Pair a, Pair b, Pair c) { return {a, smooth(a, b, c), c}; }
  static __device__ Pair across(Column a, Column b, Column c) {
    const Pair gx = distance(a.smoothed, c.smoothed);
    const Pair gy = distance(smooth(a.top, b.top, c.top), smooth(a.bottom, b.bottom, c.bottom));
    return min(gx + gy, Pair::both(255));
  }
};

/// With the columns sorted, only three of the nine pixels can still be the median.
struct Median {
  struct Column {
    Pair low, mid, high;
  };
  static __device__ Column down(Pair a, Pair b, Pair c) {
    return {least(a, b, c), middle(a, b, c), greatest(a, b, c)};
  }
  static __device__ Pair across(Column a, Column b, Column c) {
    return middle(greatest(a.low, b.low, c.low), middle(a.mid, b.mid, c.mid),
                  least(a.high, b.high, c.high));
  }
};

struct Erode {
  using Column = Pair;
  static __device__ Column down(Pair a, Pair b, Pair c) { return least(a, b, c); }
  static __device__ Pair across(Column a, Column b, Column c) { return least(a, b, c); }
};

struct Dilate {
  using Column = Pair;
  static __device__ Column down(Pair a, Pair b, Pair c) { return greatest(a, b, c); }
  static __device__ Pair across(Column a, Column b, Column c) { return greatest(a, b, c); }
};

/// One row of a strip as it comes from memory, with the pixel on each side.
struct Loaded {
  uint4 run;
  unsigned left, right;
};

/// pairs[1 + i] holds pixels i and i + 8, so that the neighbours of a pair are pairs too.
struct Row {
  Pair pairs[pairs_per_row + 2];
};

/// `inside` pixels of the run are in the picture. The rest is padding, and stands for the last.
__device__ Row unpack(const Loaded& loaded, int inside) {
  unsigned words[] = {loaded.run.x, loaded.run.y, loaded.run.z, loaded.run.w};
  if (inside < strip_width) {
#pragma unroll
    for (int w = 0; w < 4; ++w) {
      const unsigned padding = 0xffffffffULL << 8 * min(max(inside - 4 * w, 0), 4);
      words[w] = (words[w] & ~padding) | (loaded.right * 0x01010101 & padding);
    }
  }
  Row row;
  row.pairs[0] = Pair::from_bytes(loaded.left, 0, words[1], 3);
#pragma unroll
  for (int i = 0; i < pairs_per_row; ++i) {
    row.pairs[1 + i] = Pair::from_bytes(words[i / 4], i % 4, words[2 + i / 4], i % 4);
  }
  row.pairs[pairs_per_row + 1] = Pair::from_bytes(words[2], 0, loaded.right, 0);
  return row;
}

template <typename Rule>
__device__ uint4 filter_row(const Row& above, const Row& here, const Row& below) {
  typename Rule::Column columns[pairs_per_row + 2];
#pragma unroll
  for (int i = 0; i < pairs_per_row + 2; ++i) {
    columns[i] = Rule::down(above.pairs[i], here.pairs[i], below.pairs[i]);
  }
  Pair results[pairs_per_row];
#pragma unroll
  for (int i = 0; i < pairs_per_row; ++i) {
    results[i] = Rule::across(columns[i], columns[i + 1], columns[i + 2]);
  }
  const uint2 front = to_bytes(results);
  const uint2 back = to_bytes(results + 4);
  return {front.x, back.x, front.y, back.y};
}

template <typename Rule>
__global__ void filter_fast_kernel(const std::uint8_t* __restrict__ in,
                                   std::uint8_t* __restrict__ out, int width, int height, int pitch,
                                   int rows_per_thread) {
  const int x = (blockIdx.x * block_width + threadIdx.x) * strip_width;
  const int top = (blockIdx.y * block_height + threadIdx.y) * rows_per_thread;
  if (x >= width || top >= height) return;
  const int end = min(top + rows_per_thread, height);

  const auto load = [&](int y) {
    const std::uint8_t* row = in + std::size_t(min(max(y, 0), height - 1)) * pitch;
    const uint4 run = *reinterpret_cast<const uint4*>(row + x);
    return Loaded{run, row[max(x - 1, 0)], row[min(x + strip_width, width - 1)]};
  };

  // A thread waits for a load only when it first uses the value, which is in unpack().
  Loaded ahead[rows_in_flight];
#pragma unroll
  for (int slot = 0; slot < rows_in_flight; ++slot) ahead[slot] = load(min(top + 1 + slot, end));
  const Loaded first[] = {load(top - 1), load(top)};
  Row above = unpack(first[0], width - x);
  Row here = unpack(first[1], width - x);

  for (int y = top; y < end;) {
#pragma unroll
    for (int slot = 0; slot < rows_in_flight && y < end; ++slot, ++y) {
      const Row below = unpack(ahead[slot], width - x);
      if (y + rows_in_flight < end) ahead[slot] = load(y + rows_in_flight + 1);
      const uint4 result = filter_row<Rule>(above, here, below);
      *reinterpret_cast<uint4*>(out + std::size_t(y) * pitch + x) = result;
      above = here;
      here = below;
    }
  }
}
// END SOLUTION

}  // namespace

void filter_fast(Filter filter, const std::uint8_t* in, std::uint8_t* out, int width, int height,
                 int pitch, int rows_per_thread) {
  // BEGIN SOLUTION
  //| // TODO: launch the filter's kernel, with one thread for each strip. Delete the next line.
  //| gpulab::not_started();
  if (width == 0 || height == 0) return;
  const int pixels_across = block_width * strip_width;
  const int pixels_down = block_height * rows_per_thread;
  const dim3 grid(gpulab::ceil_div(width, pixels_across), gpulab::ceil_div(height, pixels_down));
  const auto kernel = filter == Filter::gaussian ? filter_fast_kernel<Gaussian>
                      : filter == Filter::sobel  ? filter_fast_kernel<Sobel>
                      : filter == Filter::median ? filter_fast_kernel<Median>
                      : filter == Filter::erode  ? filter_fast_kernel<Erode>
                                                 : filter_fast_kernel<Dilate>;
  kernel<<<grid, dim3(block_width, block_height)>>>(in, out, width, height, pitch, rows_per_thread);
  gpulab::check_launch();
  // END SOLUTION
}
