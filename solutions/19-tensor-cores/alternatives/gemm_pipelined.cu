// libcu++'s pipeline for the block, with two stages, WMMA and padding.
#include <cooperative_groups.h>
#include <mma.h>

#include <cuda/pipeline>

#include "tensor_cores.hpp"

using namespace nvcuda;
using Pipeline = cuda::pipeline<cuda::thread_scope_block>;

constexpr int size = 64;
constexpr int stride = size + 8;

__device__ void fetch(half (*tile)[stride], const half* from, int rows, int cols, int r0, int c0,
                      Pipeline& pipeline) {
  for (int i = threadIdx.x; i < size * 8; i += blockDim.x) {
    const int r = i / 8, c = i % 8 * 8;
    if (r0 + r < rows && c0 + c < cols) {
      cuda::memcpy_async(&tile[r][c], from + (r0 + r) * cols + c0 + c, cuda::aligned_size_t<16>(16),
                         pipeline);
    } else {
      *reinterpret_cast<int4*>(&tile[r][c]) = make_int4(0, 0, 0, 0);
    }
  }
}

__global__ void product(const half* a, const half* b, float* c, int m, int n, int k) {
  __shared__ __align__(32) half as[2][size][stride], bs[2][size][stride];
  __shared__ __align__(32) float done[4][16][24];
#pragma nv_diag_suppress static_var_with_dynamic_init
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  Pipeline pipeline = cuda::make_pipeline(cooperative_groups::this_thread_block(), &state);
  const int row0 = blockIdx.y * size, col0 = blockIdx.x * size, warp = threadIdx.x / 32;

  wmma::fragment<wmma::accumulator, 16, 16, 16, float> total[4];
  for (auto& each : total) wmma::fill_fragment(each, 0.0f);
  const int slices = (k + size - 1) / size;
  for (int used = 0, fetched = 0; used < slices; ++used) {
    for (; fetched < slices && fetched < used + 2; ++fetched) {
      pipeline.producer_acquire();
      fetch(as[fetched % 2], a, m, k, row0, fetched * size, pipeline);
      fetch(bs[fetched % 2], b, k, n, fetched * size, col0, pipeline);
      pipeline.producer_commit();
    }
    pipeline.consumer_wait();
    for (int kk = 0; kk < size; kk += 16) {
      wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> p;
      wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> q;
      wmma::load_matrix_sync(p, &as[used % 2][16 * warp][kk], stride);
      for (int j = 0; j < 4; ++j) {
        wmma::load_matrix_sync(q, &bs[used % 2][kk][16 * j], stride);
        wmma::mma_sync(total[j], p, q, total[j]);
      }
    }
    pipeline.consumer_release();
  }
  for (int j = 0; j < 4; ++j) {
    wmma::store_matrix_sync(done[warp][0], total[j], 24, wmma::mem_row_major);
    __syncwarp();
    for (int i = threadIdx.x % 32; i < 256; i += 32) {
      const int row = row0 + 16 * warp + i / 16, col = col0 + 16 * j + i % 16;
      if (row < m && col < n) c[row * n + col] = done[warp][i / 16][i % 16];
    }
    __syncwarp();
  }
}

void gemm_pipelined(const half* a, const half* b, float* c, int m, int n, int k) {
  if (m == 0 || n == 0) return;
  product<<<dim3((n + size - 1) / size, (m + size - 1) / size), 128>>>(a, b, c, m, n, k);
}
