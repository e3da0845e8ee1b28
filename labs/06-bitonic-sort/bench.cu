// Times the sorts of one array against CUB's radix sort, and the rows against its segmented sort.
#include <algorithm>
#include <cstddef>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_segmented_sort.cuh>
#include <gpulab/bench.hpp>
#include <string>
#include <vector>

#include "bitonic_sort.hpp"

namespace {

using Keys = gpulab::DeviceBuffer<unsigned>;
constexpr int block_size = 256;
constexpr const char* unit = "Gkeys/s";

/// Mixes the bits, and never maps two numbers to one.
__device__ unsigned scramble(unsigned bits) {
  bits = (bits ^ bits >> 16) * 0x9e3779b1u;
  bits = (bits ^ bits >> 15) * 0x85ebca6bu;
  return bits ^ bits >> 13;
}

/// No two keys are equal, so there is just one right order for the values too.
__global__ void fill(unsigned* keys, int n, unsigned seed) {
  const int i = blockIdx.x * block_size + threadIdx.x;
  if (i < n) keys[i] = scramble(i + seed);
}

__global__ void find_difference(const unsigned* actual, const unsigned* expected, int n,
                                int* found) {
  const int i = blockIdx.x * block_size + threadIdx.x;
  if (i < n && actual[i] != expected[i]) *found = 1;
}

/// An array before the sort, the copy that a task sorts in place, and CUB's result.
struct Column {
  Column(int size, unsigned seed) : n(size), input(size), actual(size), expected(size) {
    fill<<<blocks(), block_size>>>(input.data(), n, seed);
    gpulab::check_launch();
  }

  int blocks() const { return gpulab::ceil_div(n, block_size); }

  void restore() {
    gpulab::check(cudaMemcpy(actual.data(), input.data(), input.bytes(), cudaMemcpyDefault));
  }

  bool is_right() const {
    gpulab::DeviceBuffer<int> found(std::vector<int>{0});
    find_difference<<<blocks(), block_size>>>(actual.data(), expected.data(), n, found.data());
    gpulab::check_launch();
    return found.to_vector()[0] == 0;
  }

  int n;
  Keys input;
  Keys actual;
  Keys expected;
};

/// CUB gets its scratch memory outside the timing, as a program that sorts often would arrange.
template <typename Sort>
bench::Case make_case(const bench::Session& session, const std::string& name, int n,
                      const char* baseline, const Sort& sort) {
  bench::Case problem = {name, static_cast<std::size_t>(n), 1e-9 * n, unit};
  std::size_t bytes = 0;
  gpulab::check(sort(nullptr, bytes));
  gpulab::DeviceBuffer<char> scratch(std::max<std::size_t>(bytes, 1));
  session.time_baseline(problem, baseline, [&] { gpulab::check(sort(scratch.data(), bytes)); });
  return problem;
}

void time_one_array(bench::Session& session, int n) {
  Column keys(n, 1);
  const auto radix_sort = [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceRadixSort::SortKeys(scratch, bytes, keys.input.data(), keys.expected.data(),
                                          n);
  };
  const bench::Case problem =
      make_case(session, "sort " + bench::size_text(n), n, "cub::DeviceRadixSort", radix_sort);

  const auto time = [&](const char* task, const auto& sort) {
    session.time_task(problem, {.task = task,
                                .prepare = [&] { keys.restore(); },
                                .run = sort,
                                .is_right = [&] { return keys.is_right(); }});
  };
  if ((n & (n - 1)) == 0) {
    time("sort_global", [&] { sort_global(keys.actual.data(), n); });
    time("sort_shared", [&] { sort_shared(keys.actual.data(), n); });
  }
  time("sort_fused", [&] { sort_fused(keys.actual.data(), n); });
  time("sort_radix", [&] { sort_radix(keys.actual.data(), n); });
}

#ifndef GPULAB_SIMULATOR
void time_rows(bench::Session& session, int rows, bool with_values) {
  const int n = rows * max_row_length;
  Column keys(n, 1);
  Column values(n, 1u << 30);
  std::vector<int> starts(rows + 1);
  for (int row = 0; row <= rows; ++row) starts[row] = row * max_row_length;
  const gpulab::DeviceBuffer<int> offsets(starts);

  const auto segmented_sort = [&](void* scratch, std::size_t& bytes) {
    if (!with_values) {
      return cub::DeviceSegmentedSort::SortKeys(scratch, bytes, keys.input.data(),
                                                keys.expected.data(), n, rows, offsets.data(),
                                                offsets.data() + 1);
    }
    return cub::DeviceSegmentedSort::SortPairs(
        scratch, bytes, keys.input.data(), keys.expected.data(), values.input.data(),
        values.expected.data(), n, rows, offsets.data(), offsets.data() + 1);
  };
  const std::string name = std::to_string(rows) + " rows of " + std::to_string(max_row_length) +
                           (with_values ? " with values" : "");
  const bench::Case problem =
      make_case(session, name, n, "cub::DeviceSegmentedSort", segmented_sort);

  const auto restore = [&] {
    keys.restore();
    values.restore();
  };
  unsigned* const payload = with_values ? values.actual.data() : nullptr;
  session.time_task(
      problem,
      {.task = "sort_rows",
       .prepare = restore,
       .run = [&] { sort_rows(keys.actual.data(), payload, rows, max_row_length); },
       .is_right = [&] { return keys.is_right() && (!with_values || values.is_right()); }});
}
#endif

void run(bench::Session& session) {
  // Two columns of three arrays, and room for scratch copies.
  const int n = static_cast<int>(session.fit(1 << 24, 10 * sizeof(unsigned)));
  if (session.wants({"sort_global", "sort_shared", "sort_fused", "sort_radix"}))
    time_one_array(session, n);

  // A network's steps are those of the next power of two, so this length suits it badly.
  if (session.wants({"sort_fused", "sort_radix"})) time_one_array(session, n / 8 * 5 + 3);

#ifdef GPULAB_SIMULATOR
  session.report_not_measured("sort_rows", "Its baseline, cub::DeviceSegmentedSort, needs a GPU.");
#else
  if (session.wants({"sort_rows"})) {
    const int rows = std::max(n / max_row_length, 1);
    time_rows(session, rows, false);
    time_rows(session, rows, true);
  }
#endif
}

}  // namespace

int main(int argc, char** argv) { return bench::main(argc, argv, run); }
