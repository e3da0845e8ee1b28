// Challenge: the 5x5 median is bound by arithmetic, so neighbouring windows must share theirs.
#include <gpulab/gpulab.hpp>

#include "image_filters.hpp"
#include "pairs.cuh"

namespace {

// BEGIN SOLUTION
//| // TODO: sort each run of five pixels once, and merge sorted lists. Two windows, one above the
//| // other, have 20 pixels in common, of which only the middle 6 can be either's median.
constexpr int strip_width = sizeof(unsigned);
constexpr int pairs_per_row = strip_width / 2;
constexpr int strip_height = 32;  // even, as rows are made two at a time
constexpr int block_width = 32;
constexpr int block_height = 4;

/// All sizes and indices are constants, so lists live in registers, and the compiler drops every
/// min() and max() whose result is not used.
template <int N>
struct List {
  Pair at[N];

  template <int First, int Count, int Step = 1>
  __device__ List<Count> slice() const {
    List<Count> part;
#pragma unroll
    for (int i = 0; i < Count; ++i) part.at[i] = at[First + i * Step];
    return part;
  }
  __device__ auto evens() const { return slice<0, (N + 1) / 2, 2>(); }
  __device__ auto odds() const { return slice<1, N / 2, 2>(); }
};

template <int A, int B>
__device__ List<A + B> merge(const List<A>& a, const List<B>& b);

template <int A, int B>
__device__ auto merge_odds(const List<A>& a, const List<B>& b) {
  if constexpr (A == 1) {
    return b.odds();
  } else if constexpr (B == 1) {
    return a.odds();
  } else {
    return merge(a.odds(), b.odds());
  }
}

/// Batcher's odd-even merge. Once the even and the odd places are merged on their own and
/// interleaved, only neighbours can be out of order.
template <int A, int B>
__device__ List<A + B> merge(const List<A>& a, const List<B>& b) {
  if constexpr (A == 1 && B == 1) {
    return {{min(a.at[0], b.at[0]), max(a.at[0], b.at[0])}};
  } else {
    const auto evens = merge(a.evens(), b.evens());
    const auto odds = merge_odds(a, b);
    List<A + B> all;
    all.at[0] = evens.at[0];
#pragma unroll
    for (int i = 0; i < (A + B - 1) / 2; ++i) {
      all.at[2 * i + 1] = min(odds.at[i], evens.at[i + 1]);
      all.at[2 * i + 2] = max(odds.at[i], evens.at[i + 1]);
    }
    if constexpr (A % 2 == 0 && B % 2 == 0) all.at[A + B - 1] = odds.at[(A + B) / 2 - 1];
    if constexpr (A % 2 == 1 && B % 2 == 1) all.at[A + B - 1] = evens.at[(A + B) / 2];
    return all;
  }
}

template <int N>
__device__ List<N> sort(const List<N>& list) {
  if constexpr (N == 1) {
    return list;
  } else {
    return merge(sort(list.evens()), sort(list.odds()));
  }
}

/// The median of 6 sorted values and 5 more: the least that has 5 others below it.
__device__ Pair median_of(const List<6>& six, const List<5>& five) {
  Pair median = six.at[5];
#pragma unroll
  for (int i = 0; i < 5; ++i) median = min(median, max(six.at[i], five.at[4 - i]));
  return median;
}

/// A strip's pixels in one row, with two more on each side.
__device__ uint2 load_run(const std::uint8_t* row, int x, int width) {
  if (x > 0 && x + strip_width + 2 <= width) {
    const unsigned* words = reinterpret_cast<const unsigned*>(row + x);
    const unsigned own = words[0];
    return {__funnelshift_r(words[-1], own, 16), __funnelshift_r(own, words[1], 16)};
  }
  unsigned words[2] = {};
#pragma unroll
  for (int i = 0; i < 8; ++i) words[i / 4] |= row[min(max(x - 2 + i, 0), width - 1)] << i % 4 * 8;
  return {words[0], words[1]};
}

/// The five pixels around the strip's pixel `p`, paired with those around pixel p + 2.
__device__ List<5> sorted_five(uint2 run, int p) {
  List<5> five;
#pragma unroll
  for (int i = 0; i < 5; ++i) {
    const int first = p + i;
    const int second = first + pairs_per_row;
    five.at[i] = Pair::from_bytes(first < 4 ? run.x : run.y, first % 4, second < 4 ? run.x : run.y,
                                  second % 4);
  }
  return sort(five);
}

/// The four rows that a pair of windows has seen so far.
struct History {
  List<5> first, third, fourth;
  List<10> second_and_third;
};

__global__ void median5_fast_kernel(const std::uint8_t* __restrict__ in,
                                    std::uint8_t* __restrict__ out, int width, int height,
                                    int pitch) {
  const int x = (blockIdx.x * block_width + threadIdx.x) * strip_width;
  const int top = (blockIdx.y * block_height + threadIdx.y) * strip_height;
  if (x >= width || top >= height) return;
  const int end = min(top + strip_height, height);

  const auto load = [&](int y) {
    return load_run(in + std::size_t(min(max(y, 0), height - 1)) * pitch, x, width);
  };
  const auto store = [&](int y, const Pair* medians) {
    const unsigned word = medians[0].bits + (medians[1].bits << 8);
    if (y < end) *reinterpret_cast<unsigned*>(out + std::size_t(y) * pitch + x) = word;
  };

  const uint2 start[] = {load(top - 2), load(top - 1), load(top), load(top + 1)};
  uint2 ahead[] = {load(top + 2), load(top + 3)};
  History history[pairs_per_row];
#pragma unroll
  for (int p = 0; p < pairs_per_row; ++p) {
    const List<5> third = sorted_five(start[2], p);
    history[p] = {sorted_five(start[0], p), third, sorted_five(start[3], p),
                  merge(sorted_five(start[1], p), third)};
  }

  for (int y = top; y < end; y += 2) {
    const uint2 arrived[] = {ahead[0], ahead[1]};
    ahead[0] = load(y + 4);
    ahead[1] = load(y + 5);
    Pair upper[pairs_per_row];
    Pair lower[pairs_per_row];
#pragma unroll
    for (int p = 0; p < pairs_per_row; ++p) {
      const History seen = history[p];
      const List<5> fifth = sorted_five(arrived[0], p);
      const List<5> sixth = sorted_five(arrived[1], p);
      const List<10> fourth_and_fifth = merge(seen.fourth, fifth);
      // Each of the 7 least of the 20 shared pixels has 13 above it, and so is no median of 25.
      // Nor are the 7 greatest.
      const List<6> shared = merge(seen.second_and_third, fourth_and_fifth).slice<7, 6>();
      upper[p] = median_of(shared, seen.first);
      lower[p] = median_of(shared, sixth);
      history[p] = {seen.third, fifth, sixth, fourth_and_fifth};
    }
    store(y, upper);
    store(y + 1, lower);
  }
}
// END SOLUTION

}  // namespace

void median5_fast(const std::uint8_t* in, std::uint8_t* out, int width, int height, int pitch) {
  // BEGIN SOLUTION
  //| // TODO: launch the kernel. Delete the next line.
  //| gpulab::not_started();
  if (width == 0 || height == 0) return;
  constexpr int pixels_across = block_width * strip_width;
  constexpr int pixels_down = block_height * strip_height;
  const dim3 grid(gpulab::ceil_div(width, pixels_across), gpulab::ceil_div(height, pixels_down));
  median5_fast_kernel<<<grid, dim3(block_width, block_height)>>>(in, out, width, height, pitch);
  gpulab::check_launch();
  // END SOLUTION
}
