// The stand-in for CUB: a block's radix sort and histogram.
#pragma once

#include <gpulab_sim/libraries/unchecked.hpp>

#include "block_exchange.hpp"
#include "block_reduce_scan.hpp"

namespace cub {
namespace stand_in {

/// Holds a key's digits, and then its rank.
template <class Key>
using RankOf = gpulab_sim::BitsOf<Key>;

template <class Key, class Value>
union SortSlot {
  RankOf<Key> rank;
  Value value;
};

}  // namespace stand_in

template <class Key, int X, int Items, class Value = NullType, int RadixBits = 4,
          bool Memoize = true, BlockScanAlgorithm Scan = BLOCK_SCAN_WARP_SCANS, int Banks = 1,
          int Y = 1, int Z = 1>
class BlockRadixSort
    : public stand_in::Tile<
          BlockRadixSort<Key, X, Items, Value, RadixBits, Memoize, Scan, Banks, Y, Z>,
          stand_in::SortSlot<Key, Value>, Items, true, X, Y, Z> {
  static constexpr int threads = X * Y * Z;

 public:
  using BlockRadixSort::Collective::Collective;

#define GPULAB_SIM_SORT(name, descending, width)                                   \
  void name(Key(&keys)[Items], int begin_bit = 0, int end_bit = 8 * sizeof(Key)) { \
    sort<width>(keys, descending, begin_bit, end_bit, keys);                       \
  }                                                                                \
  void name(Key(&keys)[Items], Value(&values)[Items], int begin_bit = 0,           \
            int end_bit = 8 * sizeof(Key)) {                                       \
    sort<width>(keys, descending, begin_bit, end_bit, keys, values);               \
  }
  GPULAB_SIM_SORT(Sort, false, 1)
  GPULAB_SIM_SORT(SortDescending, true, 1)
  GPULAB_SIM_SORT(SortBlockedToStriped, false, threads)
  GPULAB_SIM_SORT(SortDescendingBlockedToStriped, true, threads)
#undef GPULAB_SIM_SORT

 private:
  template <int Width>
  __device__ void sort(Key (&keys)[Items], bool descending, int begin_bit, int end_bit,
                       auto&... arrays) {
    using Rank = stand_in::RankOf<Key>;
    Rank* const tile = reinterpret_cast<Rank*>(this->slots_);
    Rank ranks[Items] = {};
    for (int i = 0; i < Items; ++i)
      ranks[i] = stand_in::radix_digits(keys[i], descending, begin_bit, end_bit);
    stand_in::store<1>(this->thread(), tile, ranks);
    __syncthreads();
    if (this->thread() == 0) gpulab_sim::abi::replace_by_ranks(tile, threads * Items, sizeof(Rank));
    __syncthreads();
    stand_in::load<1>(this->thread(), tile, ranks);
    (move<Width>(arrays, ranks), ...);
  }

  template <int Width, class T>
  void move(T (&items)[Items], const auto& ranks) {
    __syncthreads();
    stand_in::exchange(reinterpret_cast<T*>(this->slots_), items, ranks, items,
                       stand_in::Places<Width, Items>{this->thread()});
  }
};

enum BlockHistogramAlgorithm { BLOCK_HISTO_SORT, BLOCK_HISTO_ATOMIC };

template <class T, int X, int Items, int Bins, BlockHistogramAlgorithm Algorithm = BLOCK_HISTO_SORT,
          int Y = 1, int Z = 1>
class BlockHistogram
    : public stand_in::Collective<BlockHistogram<T, X, Items, Bins, Algorithm, Y, Z>, unsigned,
                                  Algorithm == BLOCK_HISTO_SORT ? Bins : 1, X, Y, Z> {
  static constexpr int threads = X * Y * Z;

 public:
  using BlockHistogram::Collective::Collective;

  template <class Counter>
  __device__ void InitHistogram(Counter* histogram) {
    for (int bin = this->thread(); bin < Bins; bin += threads) histogram[bin] = 0;
  }

  template <class Counter>
  __device__ void Composite(T (&items)[Items], Counter* histogram) {
    if constexpr (Algorithm == BLOCK_HISTO_ATOMIC) {
      for (const T& item : items) atomicAdd(histogram + item, 1);
    } else {
      // Other threads clear a count than read it, so that reuse without a barrier is a race.
      for (int bin = Bins - 1 - this->thread(); bin >= 0; bin -= threads) this->slots_[bin] = 0;
      __syncthreads();
      for (const T& item : items) atomicAdd(this->slots_ + item, 1);
      __syncthreads();
      for (int bin = this->thread(); bin < Bins; bin += threads)
        histogram[bin] += this->slots_[bin];
    }
  }

  template <class Counter>
  void Histogram(T (&items)[Items], Counter* histogram) {
    InitHistogram(histogram);
    __syncthreads();
    Composite(items, histogram);
  }
};

}  // namespace cub
