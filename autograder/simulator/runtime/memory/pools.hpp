// Memory pools. Each keeps its settings and counts its bytes, and reserves no more than it uses.
#pragma once

#include <array>
#include <cstdint>
#include <deque>

#include "gpulab_sim/memory_pools.hpp"

struct CUmemPoolHandle_st {  // NOLINT(readability-identifier-naming): CUDA's name
  std::array<std::uint64_t, cudaMemPoolAttrReleaseThreshold + 1> settings = {0, 1, 1, 1, 0};
  std::uint64_t bytes = 0;
  std::uint64_t most_bytes = 0;
  bool destroyed = false;
};

namespace sim {

struct Pools {
  std::deque<CUmemPoolHandle_st> all = std::deque<CUmemPoolHandle_st>(1);
  cudaMemPool_t chosen = &all.front();  // for cudaMallocAsync
};

}  // namespace sim
