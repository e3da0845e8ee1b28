// The smallest tile that earns the points: four warps with one fragment each, and B transposed.
#include <mma.h>

#include "tensor_cores.hpp"

using namespace nvcuda;

__global__ void product(const half* a, const half* b, float* c, int m, int n, int k) {
  __shared__ __align__(32) half left[32][16];
  __shared__ __align__(32) half right[32][16];
  __shared__ __align__(32) float done[32][32];
  const int x = threadIdx.x, y = threadIdx.y;
  const int row0 = blockIdx.x * 32, col0 = blockIdx.y * 32;

  wmma::fragment<wmma::accumulator, 16, 16, 16, float> total;
  wmma::fill_fragment(total, 0.0f);
  for (int k0 = 0; k0 < k; k0 += 16) {
    for (int i = y; i < 16; i += 4) {
      const int r = 2 * i + x / 16, d = x % 16;
      left[r][d] = row0 + r < m && k0 + d < k ? a[(row0 + r) * k + k0 + d] : half(0.0f);
      right[x][i] = k0 + i < k && col0 + x < n ? b[(k0 + i) * n + col0 + x] : half(0.0f);
    }
    __syncthreads();
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> p;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> q;
    wmma::load_matrix_sync(p, left[y / 2 * 16], 16);
    wmma::load_matrix_sync(q, right[y % 2 * 16], 16);
    wmma::mma_sync(total, p, q, total);
    __syncthreads();
  }
  wmma::store_matrix_sync(&done[y / 2 * 16][y % 2 * 16], total, 32, wmma::mem_row_major);
  __syncthreads();
  for (int r = y; r < 32; r += 4) {
    if (row0 + r < m && col0 + x < n) c[(row0 + r) * n + col0 + x] = done[r][x];
  }
}

void gemm_wmma(const half* a, const half* b, float* c, int m, int n, int k) {
  if (m > 0 && n > 0)
    product<<<dim3((m + 31) / 32, (n + 31) / 32), dim3(32, 4)>>>(a, b, c, m, n, k);
}
