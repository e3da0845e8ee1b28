// The stand-in for CUB: what its classes for a block share. They really work through their
// TempStorage, so that the usual checks find a missing barrier or a block of the wrong size.
// A function with a loop over memory is __device__, which has the counters see the loop.
#pragma once

#include "warp.hpp"

namespace cub::stand_in {

/// `User` gives each class a private storage of its own.
template <class User, class Slot, int Slots, int X, int Y, int Z>
class Collective {
 public:
  struct TempStorage {
    alignas(Slot) char bytes[Slots * sizeof(Slot)];
  };
  Collective() : Collective(private_storage()) {}
  Collective(TempStorage& storage) : slots_(reinterpret_cast<Slot*>(&storage)) {}

 protected:
  static int thread() {
    return threadIdx.x + (Y > 1 ? threadIdx.y * X : 0) + (Z > 1 ? threadIdx.z * X * Y : 0);
  }
  static int warp() { return thread() / warpSize; }
  static Lanes lanes() {
    const int left = X * Y * Z - warp() * warpSize;
    return {0, left > 0 && left < warpSize ? left : warpSize};
  }

  Slot* slots_;

 private:
  __device__ static TempStorage& private_storage() {
    __shared__ TempStorage temp_storage;
    return temp_storage;
  }
};

constexpr int warps_in(int threads) { return (threads + warpSize - 1) / warpSize; }

}  // namespace cub::stand_in
