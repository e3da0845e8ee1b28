// The stand-in for CUB: how a block loads a tile, rearranges it among its threads, and stores it.
#pragma once

#include "block.hpp"

namespace cub {

enum BlockLoadAlgorithm {
  BLOCK_LOAD_DIRECT,
  BLOCK_LOAD_STRIPED,
  BLOCK_LOAD_VECTORIZE,
  BLOCK_LOAD_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED,
};
enum BlockStoreAlgorithm {
  BLOCK_STORE_DIRECT,
  BLOCK_STORE_STRIPED,
  BLOCK_STORE_VECTORIZE,
  BLOCK_STORE_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED,
};

namespace stand_in {

constexpr int whole_tile = std::numeric_limits<int>::max();

/// Where a thread's items lie in the tile, when groups of `Width` threads take turns. A width of 1
/// is CUB's blocked arrangement, a warp's is warp-striped, and the block's is striped.
template <int Width, int Items>
struct Places {
  int thread;
  int operator[](int item) const {
    return thread / Width * Width * Items + thread % Width + item * Width;
  }
};

/// For a load or store algorithm, which are numbered alike.
constexpr int width_in_memory(int algorithm, int threads) {
  if (algorithm >= BLOCK_LOAD_WARP_TRANSPOSE) return warpSize;
  return algorithm == BLOCK_LOAD_STRIPED || algorithm == BLOCK_LOAD_TRANSPOSE ? threads : 1;
}
constexpr bool transposes(int algorithm) { return algorithm >= BLOCK_LOAD_TRANSPOSE; }

/// As in CUB, some tiles have a gap after each row of banks.
constexpr int padded(int place, int items) {
  return items > 4 && (items & (items - 1)) == 0 ? place + place / warpSize : place;
}

template <int Width, class In, class T, int Items>
__device__ void load(int thread, In in, T (&items)[Items], int valid = whole_tile) {
  const Places<Width, Items> places{thread};
  for (int i = 0; i < Items; ++i) {
    if (places[i] < valid) items[i] = in[places[i]];
  }
}

template <int Width, class In, class T, int Items>
__device__ void load(int thread, In in, T (&items)[Items], int valid, auto otherwise) {
  for (T& item : items) item = otherwise;
  load<Width>(thread, in, items, valid);
}

template <int Width, class Out, class T, int Items>
__device__ void store(int thread, Out out, T (&items)[Items], int valid = whole_tile) {
  const Places<Width, Items> places{thread};
  for (int i = 0; i < Items; ++i) {
    if (places[i] < valid) out[places[i]] = items[i];
  }
}

/// Moves the items whose places are from 0 up to `valid`.
template <class T, class In, class Out, int Items>
__device__ void exchange(T* tile, In (&in)[Items], const auto& from, Out (&out)[Items],
                         const auto& to, bool within_warps = false, int valid = whole_tile) {
  for (int i = 0; i < Items; ++i) {
    const int place = from[i];
    if (place >= 0 && place < valid) tile[padded(place, Items)] = in[i];
  }
  within_warps ? __syncwarp() : __syncthreads();
  for (int i = 0; i < Items; ++i) {
    if (to[i] < valid) out[i] = tile[padded(to[i], Items)];
  }
}

template <class User, class T, int Items, bool IsUsed, int X, int Y, int Z>
using Tile = Collective<User, T, IsUsed ? padded(X* Y* Z* Items, Items) : 1, X, Y, Z>;

}  // namespace stand_in

// After the items come, optionally, how many of the tile are valid, and a load's value for the
// rest.
#define GPULAB_SIM_DIRECT(arrangement, width, ...)                                     \
  template <__VA_ARGS__ class Iterator>                                                \
  void LoadDirect##arrangement(int thread, Iterator in, auto& items, auto... rest) {   \
    stand_in::load<width>(thread, in, items, rest...);                                 \
  }                                                                                    \
  template <__VA_ARGS__ class Iterator>                                                \
  void StoreDirect##arrangement(int thread, Iterator out, auto& items, auto... rest) { \
    stand_in::store<width>(thread, out, items, rest...);                               \
  }
GPULAB_SIM_DIRECT(Blocked, 1)
GPULAB_SIM_DIRECT(BlockedVectorized, 1)
GPULAB_SIM_DIRECT(WarpStriped, warpSize)
GPULAB_SIM_DIRECT(Striped, Threads, int Threads, )
#undef GPULAB_SIM_DIRECT

template <class T, int X, int Items, BlockLoadAlgorithm Algorithm = BLOCK_LOAD_DIRECT, int Y = 1,
          int Z = 1>
class BlockLoad : public stand_in::Tile<BlockLoad<T, X, Items, Algorithm, Y, Z>, T, Items,
                                        stand_in::transposes(Algorithm), X, Y, Z> {
 public:
  using BlockLoad::Collective::Collective;

  void Load(auto in, T (&items)[Items], int valid = stand_in::whole_tile) {
    using namespace stand_in;
    constexpr int width = width_in_memory(Algorithm, X * Y * Z);
    if constexpr (transposes(Algorithm)) {
      T loaded[Items];
      load<width>(this->thread(), in, loaded, valid);
      stand_in::exchange(this->slots_, loaded, Places<width, Items>{this->thread()}, items,
                         Places<1, Items>{this->thread()}, Algorithm == BLOCK_LOAD_WARP_TRANSPOSE,
                         valid);
    } else {
      load<width>(this->thread(), in, items, valid);
    }
  }
  void Load(auto in, T (&items)[Items], int valid, auto otherwise) {
    for (T& item : items) item = otherwise;
    Load(in, items, valid);
  }
};

template <class T, int X, int Items, BlockStoreAlgorithm Algorithm = BLOCK_STORE_DIRECT, int Y = 1,
          int Z = 1>
class BlockStore : public stand_in::Tile<BlockStore<T, X, Items, Algorithm, Y, Z>, T, Items,
                                         stand_in::transposes(Algorithm), X, Y, Z> {
 public:
  using BlockStore::Collective::Collective;

  /// As in CUB, transposing leaves the items rearranged.
  void Store(auto out, T (&items)[Items], int valid = stand_in::whole_tile) {
    using namespace stand_in;
    constexpr int width = width_in_memory(Algorithm, X * Y * Z);
    if constexpr (transposes(Algorithm)) {
      stand_in::exchange(this->slots_, items, Places<1, Items>{this->thread()}, items,
                         Places<width, Items>{this->thread()},
                         Algorithm == BLOCK_STORE_WARP_TRANSPOSE, valid);
    }
    store<width>(this->thread(), out, items, valid);
  }
};

template <class T, int X, int Items, bool TimeSliced = false, int Y = 1, int Z = 1>
class BlockExchange
    : public stand_in::Tile<BlockExchange<T, X, Items, TimeSliced, Y, Z>, T, Items, true, X, Y, Z> {
  static constexpr int threads = X * Y * Z;
  static constexpr int warp_width = threads < warpSize ? threads : warpSize;

 public:
  using BlockExchange::Collective::Collective;

#define GPULAB_SIM_EXCHANGE(name, from, to, within_warps)                                  \
  void name(const T(&in)[Items], auto& out) {                                              \
    stand_in::exchange(this->slots_, in, places<from>(), out, places<to>(), within_warps); \
  }                                                                                        \
  void name(T(&items)[Items]) { name(items, items); }
  GPULAB_SIM_EXCHANGE(StripedToBlocked, threads, 1, false)
  GPULAB_SIM_EXCHANGE(BlockedToStriped, 1, threads, false)
  GPULAB_SIM_EXCHANGE(WarpStripedToBlocked, warp_width, 1, !TimeSliced)
  GPULAB_SIM_EXCHANGE(BlockedToWarpStriped, 1, warp_width, !TimeSliced)
#undef GPULAB_SIM_EXCHANGE

#define GPULAB_SIM_SCATTER(name, to)                                \
  void name(const T(&in)[Items], auto& out, auto& ranks) {          \
    stand_in::exchange(this->slots_, in, ranks, out, places<to>()); \
  }                                                                 \
  void name(T(&items)[Items], auto& ranks) { name(items, items, ranks); }
  GPULAB_SIM_SCATTER(ScatterToBlocked, 1)
  GPULAB_SIM_SCATTER(ScatterToStriped, threads)
  GPULAB_SIM_SCATTER(ScatterToStripedGuarded, threads)
#undef GPULAB_SIM_SCATTER

 private:
  template <int Width>
  stand_in::Places<Width, Items> places() const {
    return {this->thread()};
  }
};

}  // namespace cub
