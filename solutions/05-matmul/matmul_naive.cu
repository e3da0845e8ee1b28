// Task 1: a thread for each element of C.
#include <gpulab/gpulab.hpp>

#include "matmul.hpp"

namespace {

// BEGIN SOLUTION
//| // TODO: write a kernel in which a thread multiplies one row of A by one column of B. Choose
//| // which element each thread takes so that a warp's loads touch few sectors.
constexpr int block_cols = 32;
constexpr int block_rows = 8;

__global__ void matmul_naive_kernel(const float* a, const float* b, float* c, int m, int n, int k) {
  // A warp lies along a row of C. Its lanes read one and the same element of A, and neighbouring
  // elements of B.
  const int row = blockIdx.y * block_rows + threadIdx.y;
  const int col = blockIdx.x * block_cols + threadIdx.x;
  if (row >= m || col >= n) return;

  float sum = 0;
  for (int d = 0; d < k; ++d) sum += a[row * k + d] * b[d * n + col];
  c[row * n + col] = sum;
}
// END SOLUTION

}  // namespace

void matmul_naive(const float* a, const float* b, float* c, int m, int n, int k) {
  // BEGIN SOLUTION
  //| // TODO: launch enough blocks to cover C, whatever its shape. Delete the next line.
  //| gpulab::not_started();
  if (m == 0 || n == 0) return;
  const dim3 block(block_cols, block_rows);
  const dim3 grid(gpulab::ceil_div(n, block_cols), gpulab::ceil_div(m, block_rows));
  matmul_naive_kernel<<<grid, block>>>(a, b, c, m, n, k);
  gpulab::check_launch();
  // END SOLUTION
}
