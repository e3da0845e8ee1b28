// Task 5: each thread walks down a strip. It loads whole runs of pixels, and keeps each row in
// registers for all three windows that use it.
#include <gpulab/gpulab.hpp>

#include "image_filters.hpp"
#include "pairs.cuh"

namespace {

// TODO: write one kernel template for all five filters. A thread takes a strip that is 16
// pixels wide, and loads and stores each of its rows as one uint4. Plain ints earn all the
// points. Pairs and prefetching only add speed.

}  // namespace

void filter_fast(Filter filter, const std::uint8_t* in, std::uint8_t* out, int width, int height,
                 int pitch, int rows_per_thread) {
  // TODO: launch the filter's kernel, with one thread for each strip. Delete the next line.
  gpulab::not_started();
}
