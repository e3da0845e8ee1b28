// The stand-in for CUB: a block's reduction and scan. Every algorithm goes through warps' totals.
#pragma once

#include "block.hpp"

namespace cub {

enum BlockReduceAlgorithm {
  BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
  BLOCK_REDUCE_RAKING,
  BLOCK_REDUCE_WARP_REDUCTIONS,
};
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };

namespace stand_in {

template <class T, class Op>
__device__ T reduce_items(T* items, int count, Op& op) {
  T total = items[0];
  for (int i = 1; i < count; ++i) total = op(total, items[i]);
  return total;
}

}  // namespace stand_in

template <class T, int X, BlockReduceAlgorithm Algorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int Y = 1,
          int Z = 1>
class BlockReduce : public stand_in::Collective<BlockReduce<T, X, Algorithm, Y, Z>, T,
                                                stand_in::warps_in(X* Y* Z), X, Y, Z> {
 public:
  using BlockReduce::Collective::Collective;

  template <class Op>
  T Reduce(T input, Op op, int valid = X * Y * Z) {
    if (valid > X * Y * Z) valid = X * Y * Z;
    const T total = this->lanes().reduce(input, op, valid - this->warp() * warpSize);
    if (gpulab_sim::lane() == 0) this->slots_[this->warp()] = total;
    __syncthreads();
    if (this->thread() != 0) return stand_in::undefined(total);
    return stand_in::reduce_items(this->slots_, stand_in::warps_in(valid), op);
  }
  template <int Items, class Op>
  T Reduce(T (&inputs)[Items], Op op) {
    return Reduce(stand_in::reduce_items(inputs, Items, op), op);
  }

  T Sum(T input, int valid = X * Y * Z) { return Reduce(input, cub::Sum(), valid); }
  template <int Items>
  T Sum(T (&inputs)[Items]) {
    return Reduce(inputs, cub::Sum());
  }
};

template <class T, int X, BlockScanAlgorithm Algorithm = BLOCK_SCAN_RAKING, int Y = 1, int Z = 1>
class BlockScan : public stand_in::Collective<BlockScan<T, X, Algorithm, Y, Z>, T,
                                              stand_in::warps_in(X* Y* Z) + 1, X, Y, Z> {
 public:
  using BlockScan::Collective::Collective;

  // Each takes one item or an array. The functions below name the rest of the arguments.
#define GPULAB_SIM_SCAN(name, function, is_inclusive)              \
  void name(T input, T& output, auto&&... rest) {                  \
    function(Items{&input, &output, 1, is_inclusive}, rest...);    \
  }                                                                \
  template <int Count>                                             \
  void name(T(&input)[Count], T(&output)[Count], auto&&... rest) { \
    function(Items{input, output, Count, is_inclusive}, rest...);  \
  }
  GPULAB_SIM_SCAN(InclusiveScan, scan, true)
  GPULAB_SIM_SCAN(ExclusiveScan, scan, false)
  GPULAB_SIM_SCAN(InclusiveSum, sum, true)
  GPULAB_SIM_SCAN(ExclusiveSum, sum, false)
#undef GPULAB_SIM_SCAN

 private:
  static constexpr int warps = stand_in::warps_in(X * Y * Z);

  struct Items {
    T* in;
    T* out;
    int count;
    bool is_inclusive;
  };

  void sum(Items items, std::same_as<T> auto&... total) {
    items.is_inclusive ? scan(items, Sum(), total...) : scan(items, T{}, Sum(), total...);
  }
  void sum(Items items, std::invocable<T&> auto& callback) { scan(items, Sum(), callback); }

  void scan(Items items, std::invocable<T&, T&> auto op, std::same_as<T> auto&... total) {
    finish(items, op, scan_warps(items, op), nullptr, total...);
  }
  void scan(Items items, T initial, std::invocable<T&, T&> auto op,
            std::same_as<T> auto&... total) {
    finish(items, op, scan_warps(items, op), &initial, total...);
  }
  // The whole first warp calls back, and its first lane's answer counts.
  void scan(Items items, std::invocable<T&, T&> auto op, std::invocable<T&> auto& callback) {
    const T in_warp = scan_warps(items, op);
    if (this->warp() == 0) {
      T total = stand_in::reduce_items(this->slots_, warps, op);
      const T prefix = callback(total);
      if (this->thread() == 0) this->slots_[warps] = prefix;
    }
    __syncthreads();
    finish(items, op, in_warp, this->slots_ + warps);
  }

  /// Shares each warp's total, and returns that of the lanes before this one.
  template <class Op>
  T scan_warps(Items items, Op& op) {
    const stand_in::Lanes lanes = this->lanes();
    const T inclusive = lanes.scan(stand_in::reduce_items(items.in, items.count, op), op);
    const T before = lanes.previous(inclusive);
    if (lanes.rank() == lanes.count - 1) this->slots_[this->warp()] = inclusive;
    __syncthreads();
    return before;
  }

  template <class Op>
  void finish(Items items, Op& op, T in_warp, T* initial, auto&... total) {
    T running = stand_in::undefined(in_warp);
    bool has_started = false;
    const auto add = [&](T value) {
      running = has_started ? T(op(running, value)) : value;
      has_started = true;
    };
    if (initial != nullptr) add(*initial);
    if (this->warp() > 0) add(stand_in::reduce_items(this->slots_, this->warp(), op));
    if (gpulab_sim::lane() > 0) add(in_warp);
    for (int i = 0; i < items.count; ++i) {
      const T before = running;
      add(items.in[i]);
      items.out[i] = items.is_inclusive ? running : before;
    }
    ((total = stand_in::reduce_items(this->slots_, warps, op)), ...);
  }
};

}  // namespace cub
