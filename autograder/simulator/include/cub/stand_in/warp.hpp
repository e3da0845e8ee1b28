// The stand-in for CUB: what the lanes of a warp do together.
#pragma once

#include "types.hpp"

namespace cub {
namespace stand_in {

/// What a thread gets where CUB defines no result for it. As a float it is still an ordinary
/// number, since a correct program may compute with it and then drop it.
template <class T>
T undefined(T value) {
  if constexpr (std::is_same_v<T, bool>) {
    value = gpulab_sim::lane() % 2 != 0;
  } else if constexpr (std::is_trivially_copyable_v<T>) {
    __builtin_memset(static_cast<void*>(&value), 0x4b, sizeof value);
  }
  return value;
}

/// Neighbouring lanes of one warp.
struct Lanes {
  int first;
  int count;

  static Lanes logical_warp(int size) {
    return {(size & (size - 1)) == 0 ? gpulab_sim::lane() & -size : 0, size};
  }

  int rank() const { return gpulab_sim::lane() - first; }
  unsigned mask() const { return ~0U >> (warpSize - count) << first; }

  template <class T>
  T take(T value, int source) const {
    unsigned long long words[(sizeof(T) + 7) / 8] = {};
    __builtin_memcpy(words, &value, sizeof value);
    for (auto& word : words) word = __shfl_sync(mask(), word, first + source);
    __builtin_memcpy(static_cast<void*>(&value), words, sizeof value);
    return value;
  }

  /// From this lane up to `end`. The order is CUB's, so that floats are rounded alike.
  template <class T, class Op>
  T reduce(T value, Op& op, int end) const {
    for (int step = 1; step < count; step *= 2) {
      const bool has_partner = rank() + step < end && rank() + step < count;
      T other = take(value, has_partner ? rank() + step : rank());
      if (has_partner) value = op(value, other);
    }
    return value;
  }

  template <class T, class Op>
  T scan(T value, Op& op) const {
    for (int step = 1; step < count; step *= 2) {
      T other = take(value, rank() >= step ? rank() - step : rank());
      if (rank() >= step) value = op(other, value);
    }
    return value;
  }

  template <class T>
  T previous(T value) const {
    return take(value, rank() > 0 ? rank() - 1 : 0);
  }
};

}  // namespace stand_in

template <class T, int Threads = warpSize, int LegacyArchitecture = 0>
class WarpReduce {
 public:
  struct TempStorage {};
  WarpReduce(TempStorage& /*storage*/) {}

  template <class Op>
  T Reduce(T input, Op op, int valid = Threads) {
    const T result = lanes_.reduce(input, op, valid);
    return lanes_.rank() == 0 ? result : stand_in::undefined(result);
  }
  template <class Op, class Flag>
  T HeadSegmentedReduce(T input, Flag is_head, Op op) {
    return by_segments(input, flags(is_head), op);
  }
  template <class Op, class Flag>
  T TailSegmentedReduce(T input, Flag is_tail, Op op) {
    return by_segments(input, flags(is_tail) << 1, op);
  }

  T Sum(T input, int valid = Threads) { return Reduce(input, cub::Sum(), valid); }
  T HeadSegmentedSum(T input, auto flag) { return HeadSegmentedReduce(input, flag, cub::Sum()); }
  T TailSegmentedSum(T input, auto flag) { return TailSegmentedReduce(input, flag, cub::Sum()); }

 private:
  unsigned flags(bool flag) const { return __ballot_sync(lanes_.mask(), flag) >> lanes_.first; }

  template <class Op>
  T by_segments(T input, unsigned heads, Op op) {
    const unsigned later = heads & ~1U << lanes_.rank();
    const T result = lanes_.reduce(input, op, later == 0 ? Threads : __builtin_ctz(later));
    return ((heads | 1) >> lanes_.rank() & 1) != 0 ? result : stand_in::undefined(result);
  }

  stand_in::Lanes lanes_ = stand_in::Lanes::logical_warp(Threads);
};

/// Where a function takes `total...`, that is an optional variable for the sum of all inputs.
template <class T, int Threads = warpSize, int LegacyArchitecture = 0>
class WarpScan {
 public:
  struct TempStorage {};
  WarpScan(TempStorage& /*storage*/) {}

  T Broadcast(T input, unsigned source) { return lanes_.take(input, source); }

  template <std::invocable<T&, T&> Op>
  void InclusiveScan(T input, T& output, Op op, std::same_as<T> auto&... total) {
    output = lanes_.scan(input, op);
    ((total = Broadcast(output, Threads - 1)), ...);
  }
  template <std::invocable<T&, T&> Op>
  void InclusiveScan(T input, T& output, T initial, Op op, std::same_as<T> auto&... total) {
    InclusiveScan(input, output, op, total...);
    output = op(initial, output);
  }
  template <class Op>
  void Scan(T input, T& inclusive, T& exclusive, Op op) {
    InclusiveScan(input, inclusive, op);
    exclusive = previous(inclusive, stand_in::undefined(input));
  }
  template <class Op>
  void Scan(T input, T& inclusive, T& exclusive, T initial, Op op) {
    InclusiveScan(input, inclusive, initial, op);
    exclusive = previous(inclusive, initial);
  }
  template <std::invocable<T&, T&> Op>
  void ExclusiveScan(T input, T& output, Op op, std::same_as<T> auto&... total) {
    InclusiveScan(input, output, op, total...);
    output = previous(output, stand_in::undefined(input));
  }
  template <std::invocable<T&, T&> Op>
  void ExclusiveScan(T input, T& output, T initial, Op op, std::same_as<T> auto&... total) {
    InclusiveScan(input, output, initial, op, total...);
    output = previous(output, initial);
  }

  void InclusiveSum(T input, T& output, auto&... total) {
    InclusiveScan(input, output, Sum(), total...);
  }
  void ExclusiveSum(T input, T& output, auto&... total) {
    ExclusiveScan(input, output, T{}, Sum(), total...);
  }

 private:
  T previous(T value, T for_first) const {
    value = lanes_.previous(value);
    return lanes_.rank() == 0 ? for_first : value;
  }

  stand_in::Lanes lanes_ = stand_in::Lanes::logical_warp(Threads);
};

}  // namespace cub
