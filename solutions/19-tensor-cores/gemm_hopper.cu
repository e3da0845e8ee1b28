// The challenge. One thread keeps a ring of stages filled through TMA, and two warpgroups multiply
// them with wgmma. A block works through many tiles, so the next loads while this one is stored.
#include <algorithm>
#include <gpulab/gpulab.hpp>
#include <gpulab/hopper.hpp>

#include "tensor_cores.hpp"

namespace ptx = gpulab::ptx;

namespace {

// BEGIN SOLUTION
//| // TODO: write a kernel with a producer that starts TMA loads, and consumers that run wgmma.
//| // hopper.hpp has the instructions. Begin with one stage and one warpgroup that does both jobs.
constexpr int consumers = 2;  // warpgroups, each with 64 rows of the tile
constexpr int tile_rows = 64 * consumers;
constexpr int tile_cols = 256;
constexpr int tile_depth = 64;
constexpr int stages = 4;

constexpr int block_threads = 128 * consumers + 32;  // the last warp is the producer
constexpr int box_halves = 64;                       // a box is 128 bytes wide
constexpr int box_floats = 32;

struct Stage {
  half a[tile_rows][tile_depth];
  half b[tile_cols / box_halves][tile_depth][box_halves];
};

using OutputBox = float[64][box_floats];

struct Shared {
  Stage stage[stages];
  OutputBox output[consumers][2];
  ptx::Mbarrier full[stages];   // the stage's loads have arrived
  ptx::Mbarrier empty[stages];  // every consumer warp has finished with it
};

struct Tiling {
  int down, across, k_tiles;

  __host__ __device__ int tiles() const { return down * across; }

  // x is the left edge, and y the top.
  __device__ int2 corner(int tile) const {
    return {tile % across * tile_cols, tile / across * tile_rows};
  }
};

__device__ void produce(Shared& shared, const CUtensorMap& a, const CUtensorMap& b, Tiling tiling) {
  int round = 0;  // counts K tiles over all tiles
  for (int tile = blockIdx.x; tile < tiling.tiles(); tile += gridDim.x) {
    const int2 corner = tiling.corner(tile);
    for (int k_tile = 0; k_tile < tiling.k_tiles; ++k_tile, ++round) {
      const int s = round % stages;
      if (round >= stages) ptx::mbarrier_wait(shared.empty[s], (round / stages - 1) % 2);
      ptx::mbarrier_arrive_expect_tx(shared.full[s], sizeof(Stage));
      ptx::tma_load(shared.stage[s].a, a, corner.y, k_tile * tile_depth, shared.full[s]);
      for (int box = 0; box < tile_cols / box_halves; ++box) {
        ptx::tma_load(shared.stage[s].b[box], b, k_tile * tile_depth, corner.x + box * box_halves,
                      shared.full[s]);
      }
    }
  }
}

// A warpgroup fills one output box while TMA stores the other.
__device__ void store_sums(const float (&sums)[128], OutputBox (&boxes)[2], const CUtensorMap& c,
                           int top, int left) {
  const int barrier_id = 1 + threadIdx.x / 128;
  const bool leads = threadIdx.x % 128 == 0;
  const int row = threadIdx.x % 128 / 32 * 16 + threadIdx.x % 32 / 4;
#pragma unroll
  for (int part = 0; part < tile_cols / box_floats; ++part) {
    OutputBox& box = boxes[part % 2];
    if (leads) ptx::tma_store_wait<1>();
    ptx::sync_warpgroup(barrier_id);  // or a warp could overwrite a box that TMA still reads
#pragma unroll
    for (int j = 0; j < box_floats / 8; ++j) {
      const float* own = &sums[4 * (part * box_floats / 8 + j)];
      const int swizzled_col = (8 * j + threadIdx.x % 4 * 2) ^ (row % 8 * 4);
      *reinterpret_cast<float2*>(&box[row][swizzled_col]) = {own[0], own[1]};
      *reinterpret_cast<float2*>(&box[row + 8][swizzled_col]) = {own[2], own[3]};
    }
    ptx::fence_proxy_async();
    ptx::sync_warpgroup(barrier_id);  // or TMA could read rows that a warp has yet to write
    if (leads) ptx::tma_store(c, top, left + part * box_floats, box);
  }
}

__device__ void consume(Shared& shared, const CUtensorMap& c, Tiling tiling) {
  const int consumer = threadIdx.x / 128;
  const auto release = [&](int round) {
    if (threadIdx.x % 32 == 0) ptx::mbarrier_arrive(shared.empty[round % stages]);
  };
  int round = 0;
  for (int tile = blockIdx.x; tile < tiling.tiles(); tile += gridDim.x) {
    float sums[128] = {};
    for (int k_tile = 0; k_tile < tiling.k_tiles; ++k_tile, ++round) {
      const Stage& stage = shared.stage[round % stages];
      ptx::mbarrier_wait(shared.full[round % stages], round / stages % 2);
      ptx::wgmma_fence();
#pragma unroll
      for (int d = 0; d < tile_depth; d += 16) {
        ptx::wgmma_m64n256k16(sums, ptx::descriptor(&stage.a[64 * consumer][d]),
                              ptx::descriptor(stage.b[0][d], sizeof stage.b[0]));
      }
      ptx::wgmma_commit_group();
      // This K tile keeps the tensor cores busy, while we hand back the one before it.
      ptx::wgmma_wait_group<1>(sums);
      if (k_tile > 0) release(round - 1);
    }
    ptx::wgmma_wait_group<0>(sums);
    release(round - 1);
    const int2 corner = tiling.corner(tile);
    store_sums(sums, shared.output[consumer], c, corner.y + 64 * consumer, corner.x);
  }
  ptx::tma_store_wait<0>();  // or the block could give up shared memory that TMA still reads
}

__global__ void __launch_bounds__(block_threads, 1)
    gemm_hopper_kernel(const __grid_constant__ CUtensorMap a, const __grid_constant__ CUtensorMap b,
                       const __grid_constant__ CUtensorMap c, Tiling tiling) {
  extern __shared__ __align__(1024) unsigned char shared_bytes[];
  Shared& shared = *reinterpret_cast<Shared*>(shared_bytes);
  if (threadIdx.x == 0) {
    for (int s = 0; s < stages; ++s) {
      ptx::mbarrier_init(shared.full[s], 1);
      ptx::mbarrier_init(shared.empty[s], 4 * consumers);
    }
    ptx::fence_proxy_async();
  }
  __syncthreads();  // or a thread could use a barrier that is not set up

  if (threadIdx.x < 128 * consumers) {
    consume(shared, c, tiling);
  } else if (threadIdx.x == 128 * consumers) {
    produce(shared, a, b, tiling);
  }
}
// END SOLUTION

}  // namespace

void gemm_hopper(const half* a, const half* b, float* c, int m, int n, int k) {
  // BEGIN SOLUTION
  //| // TODO: make the tensor maps, and launch the kernel. Delete the next line.
  //| gpulab::not_started();
  if (m == 0 || n == 0) return;
  if (k == 0) {  // An empty matrix has no tensor map.
    gpulab::check(cudaMemsetAsync(c, 0, sizeof(float) * m * n));
    return;
  }
  const Tiling tiling = {gpulab::ceil_div(m, tile_rows), gpulab::ceil_div(n, tile_cols),
                         gpulab::ceil_div(k, tile_depth)};
  gpulab::check(cudaFuncSetAttribute(gemm_hopper_kernel,
                                     cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Shared)));
  const int blocks = std::min(tiling.tiles(), gpulab::multiprocessor_count());
  gemm_hopper_kernel<<<blocks, block_threads, sizeof(Shared)>>>(
      ptx::make_tensor_map(a, m, k, tile_rows), ptx::make_tensor_map(b, k, n, tile_depth),
      ptx::make_tensor_map(c, m, n, 64), tiling);
  gpulab::check_launch();
  // END SOLUTION
}
