// The challenge: a product that keeps up with cuBLAS.
#include <cstddef>
#include <cstdint>
#include <gpulab/gpulab.hpp>

#include "matmul.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: start from task 4, and let `./gpulab bench 05` and Nsight Compute guide you. The
//| // lecture's section "The last stretch" lists what is left to gain.
// C is tiled three times: block tiling, warp tiling and register tiling.
//
//   block tile, 128 x 128      warp tile, 64 x 64                thread tile, 8 x 16
//   +--------+--------+        +-------+-------+-------+-------+
//   | warp 0 | warp 1 |        |0 1 2 3|0 1 2 3|0 1 2 3|0 1 2 3|  Each number is 4 x 4 sums, in
//   +--------+--------+        |4 5 ...|4 5 ...|4 5 ...|4 5 ...|  the registers of that lane. A
//   | warp 2 | warp 3 |        +-------+-------+-------+-------+  lane has eight such squares, so
//   +--------+--------+        |0 1 2 3|0 1 2 3|0 1 2 3|0 1 2 3|  neighbouring lanes read
//                              |4 5 ...|4 5 ...|4 5 ...|4 5 ...|  neighbouring float4 values,
//                              +-------+-------+-------+-------+  with no bank conflicts.
//
// The block walks along k, one K tile at a time. Loads run ahead of the arithmetic at both levels:
// the next K tile comes from global memory while this one is multiplied, and the next fragments
// come from shared memory while these are multiplied.

// These use nearly every register, and the speed depends on how nvcc orders the instructions.
// Measure again after any change.
constexpr int tile_rows = 128;
constexpr int tile_cols = 128;
constexpr int tile_depth = 8;
constexpr int thread_rows = 8;
constexpr int thread_cols = 16;
constexpr int lanes_down = 8;  // a warp's lanes form a grid of this height
constexpr int blocks_per_multiprocessor = 2;

constexpr int warp_size = 32;
constexpr int lanes_across = warp_size / lanes_down;
constexpr int warp_rows = lanes_down * thread_rows;
constexpr int warp_cols = lanes_across * thread_cols;
constexpr int warps_across = tile_cols / warp_cols;
constexpr int block_size = tile_rows / warp_rows * warps_across * warp_size;

// The block copies a K tile as float4 values. It takes this many rows of A and of B at a time.
constexpr int a_row_step = block_size / (tile_depth / 4);
constexpr int b_row_step = block_size / (tile_cols / 4);
constexpr int a_loads = tile_rows / a_row_step;
constexpr int b_loads = tile_depth / b_row_step;

static_assert(thread_rows % 4 == 0 && thread_cols % 4 == 0 && tile_depth % 4 == 0,
              "all is moved as float4 values");
static_assert(tile_rows % warp_rows == 0 && tile_cols % warp_cols == 0,
              "warp tiles must fill the block tile");
static_assert(tile_rows % a_row_step == 0 && tile_depth % b_row_step == 0,
              "every thread must copy as much as any other");

// A is stored transposed, so that a thread reads four of its rows with one load. The padding
// spreads the transposing stores over the banks.
struct alignas(16) KTile {
  float a[tile_depth][tile_rows + 4];
  float b[tile_depth][tile_cols];
};

// The column of A and the row of B whose outer product a thread adds to its sums.
struct Fragments {
  float a[thread_rows];
  float b[thread_cols];
};

enum class Rows { aligned, unaligned };  // to 16 bytes, in all three matrices
enum class Edges { near, far };          // of the matrices, from a K tile

// Four floats, of which only the first `valid` exist; the rest read as zero. In aligned rows,
// either all four exist or none does.
template <Rows rows>
__device__ __forceinline__ float4 load_float4(const float* from, int valid) {
  if (rows == Rows::aligned) return valid > 0 ? *reinterpret_cast<const float4*>(from) : float4{};
  return {valid > 0 ? from[0] : 0.0f, valid > 1 ? from[1] : 0.0f, valid > 2 ? from[2] : 0.0f,
          valid > 3 ? from[3] : 0.0f};
}

// A float4 needs four neighbouring registers. Adding zero moves the sums there at the very end, and
// until then leaves nvcc free to keep them where they cause no register bank conflicts.
template <Rows rows>
__device__ __forceinline__ void store_float4(float* to, int valid, const float* sums) {
  if (rows == Rows::aligned) {
    const float4 four = {sums[0] + 0, sums[1] + 0, sums[2] + 0, sums[3] + 0};
    if (valid > 0) *reinterpret_cast<float4*>(to) = four;
  } else {
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      if (i < valid) to[i] = sums[i];
    }
  }
}

template <int lanes, int size>
__device__ __forceinline__ void load_fragment(const float* from, float (&fragment)[size]) {
#pragma unroll
  for (int i = 0; i < size; i += 4) {
    const float4 four = *reinterpret_cast<const float4*>(from + i * lanes);
    fragment[i] = four.x;
    fragment[i + 1] = four.y;
    fragment[i + 2] = four.z;
    fragment[i + 3] = four.w;
  }
}

// Goes down one column and up the next, so that each multiply-add shares an operand with the one
// before it, and the hardware need not fetch that register again.
__device__ __forceinline__ void add_outer_product(const Fragments& fragments,
                                                  float (&sums)[thread_rows][thread_cols]) {
#pragma unroll
  for (int col = 0; col < thread_cols; ++col) {
#pragma unroll
    for (int i = 0; i < thread_rows; ++i) {
      const int row = col % 2 == 0 ? i : thread_rows - 1 - i;
      sums[row][col] += fragments.a[row] * fragments.b[col];
    }
  }
}

template <Rows rows>
__global__ void __launch_bounds__(block_size, blocks_per_multiprocessor)
    matmul_tuned_kernel(const float* __restrict__ a, const float* __restrict__ b,
                        float* __restrict__ c, int m, int n, int k) {
  __shared__ KTile k_tiles[2];
  const int tiles_across = gpulab::ceil_div(n, tile_cols);
  const int tile_row = blockIdx.x / tiles_across * tile_rows;
  const int tile_col = blockIdx.x % tiles_across * tile_cols;
  const int lane = threadIdx.x % warp_size;
  const int warp = threadIdx.x / warp_size;
  const int thread_row = warp / warps_across * warp_rows + lane / lanes_across * 4;
  const int thread_col = warp % warps_across * warp_cols + lane % lanes_across * 4;

  // Where the first float4 that this thread copies lies in a K tile, of A and of B.
  const int a_row = threadIdx.x / (tile_depth / 4);
  const int a_col = threadIdx.x % (tile_depth / 4) * 4;
  const int b_row = threadIdx.x / (tile_cols / 4);
  const int b_col = threadIdx.x % (tile_cols / 4) * 4;

  // Rows past the end of A repeat its last row. Their results are never stored.
  const float* a_next[a_loads];
#pragma unroll
  for (int i = 0; i < a_loads; ++i) {
    a_next[i] = a + std::size_t(min(tile_row + a_row + i * a_row_step, m - 1)) * k + a_col;
  }
  const float* b_next = b + std::size_t(b_row) * n + tile_col + b_col;
  const int b_valid = n - tile_col - b_col;

  float4 a_fetched[a_loads];
  float4 b_fetched[b_loads];
  const auto fetch_k_tile = [&](int depth_left, Edges edges) {
#pragma unroll
    for (int i = 0; i < a_loads; ++i) {
      a_fetched[i] = load_float4<rows>(a_next[i], edges == Edges::far ? 4 : depth_left - a_col);
      a_next[i] += tile_depth;
    }
#pragma unroll
    for (int i = 0; i < b_loads; ++i) {
      const int valid = b_row + i * b_row_step < depth_left ? b_valid : 0;
      b_fetched[i] = load_float4<rows>(b_next, edges == Edges::far ? 4 : valid);
      b_next += std::size_t(b_row_step) * n;
    }
  };
  const auto store_k_tile = [&](KTile& into) {
#pragma unroll
    for (int i = 0; i < a_loads; ++i) {
      const int row = a_row + i * a_row_step;
      into.a[a_col][row] = a_fetched[i].x;
      into.a[a_col + 1][row] = a_fetched[i].y;
      into.a[a_col + 2][row] = a_fetched[i].z;
      into.a[a_col + 3][row] = a_fetched[i].w;
    }
#pragma unroll
    for (int i = 0; i < b_loads; ++i) {
      *reinterpret_cast<float4*>(&into.b[b_row + i * b_row_step][b_col]) = b_fetched[i];
    }
  };
  const auto load_fragments = [&](const KTile& from, int depth, Fragments& into) {
    load_fragment<lanes_down>(&from.a[depth][thread_row], into.a);
    load_fragment<lanes_across>(&from.b[depth][thread_col], into.b);
  };

  float sums[thread_rows][thread_cols] = {};
  Fragments fragments[2];
  int current = 0;
  fetch_k_tile(k, Edges::near);
  store_k_tile(k_tiles[current]);
  __syncthreads();  // Keeps threads from reading the first K tile before it is complete.
  load_fragments(k_tiles[current], 0, fragments[0]);

  for (int depth_left = k; depth_left > 0; depth_left -= tile_depth) {
    // Most K tiles touch no edge and need no guards. The branch also keeps the compiler from moving
    // the loads down to their first use, where nothing would hide their latency.
    if (depth_left >= 2 * tile_depth && n - tile_col >= tile_cols) {
      fetch_k_tile(depth_left - tile_depth, Edges::far);
    } else {
      fetch_k_tile(depth_left - tile_depth, Edges::near);
    }
#pragma unroll
    for (int depth = 0; depth < tile_depth; ++depth) {
      if (depth == tile_depth - 1) {
        current ^= 1;
        store_k_tile(k_tiles[current]);
        // Keeps threads from reading the new K tile before it is complete, and from overwriting the
        // old one, in the next round, while others still read it.
        __syncthreads();
      }
      load_fragments(k_tiles[current], (depth + 1) % tile_depth, fragments[(depth + 1) % 2]);
      add_outer_product(fragments[depth % 2], sums);
    }
  }

#pragma unroll
  for (int i = 0; i < thread_rows; ++i) {
    const int row = tile_row + thread_row + i / 4 * 4 * lanes_down + i % 4;
#pragma unroll
    for (int j = 0; j < thread_cols; j += 4) {
      const int col = tile_col + thread_col + j * lanes_across;
      if (row < m) store_float4<rows>(c + std::size_t(row) * n + col, n - col, &sums[i][j]);
    }
  }
}

bool has_aligned_rows(const float* matrix, int cols) {
  return reinterpret_cast<std::uintptr_t>(matrix) % sizeof(float4) == 0 && cols % 4 == 0;
}
// END SOLUTION

}  // namespace

void matmul_tuned(const float* a, const float* b, float* c, int m, int n, int k) {
  // BEGIN SOLUTION
  //| // TODO: launch your kernel. Delete the next line.
  //| gpulab::not_started();
  if (m == 0 || n == 0) return;
  const int tiles = gpulab::ceil_div(m, tile_rows) * gpulab::ceil_div(n, tile_cols);
  if (has_aligned_rows(a, k) && has_aligned_rows(b, n) && has_aligned_rows(c, n)) {
    matmul_tuned_kernel<Rows::aligned><<<tiles, block_size>>>(a, b, c, m, n, k);
  } else {
    matmul_tuned_kernel<Rows::unaligned><<<tiles, block_size>>>(a, b, c, m, n, k);
  }
  gpulab::check_launch();
  // END SOLUTION
}
