// Its own asm, small padded tiles, two squares of B at a time, and single stores.
#include <cstdint>

#include "tensor_cores.hpp"

constexpr int size = 32;

__device__ void fetch(half (*tile)[size + 8], const half* from, int rows, int cols, int r0,
                      int c0) {
  const int r = threadIdx.x / 32 * 8 + threadIdx.x % 8, c = threadIdx.x / 8 % 4 * 8;
  const bool valid = r0 + r < rows && c0 + c < cols;
  *reinterpret_cast<float4*>(&tile[r][c]) =
      valid ? *reinterpret_cast<const float4*>(from + (r0 + r) * cols + c0 + c)
            : make_float4(0, 0, 0, 0);
}

__global__ void product(const half* a, const half* b, float* c, int m, int n, int k) {
  __shared__ __align__(16) half as[size][size + 8], bs[size][size + 8];
  const int lane = threadIdx.x & 31, wr = (threadIdx.x >> 6) * 16, wc = (threadIdx.x >> 5 & 1) * 16;
  float d[2][4] = {};
  for (int k0 = 0; k0 < k; k0 += size) {
    __syncthreads();
    fetch(as, a, m, k, blockIdx.y * size, k0);
    fetch(bs, b, k, n, k0, blockIdx.x * size);
    __syncthreads();
    for (int kk = 0; kk < size; kk += 16) {
      std::uint32_t p[4], q[2];
      std::uint32_t address = __cvta_generic_to_shared(&as[wr + (lane & 15)][kk + (lane >> 4) * 8]);
      asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];\n"
                   : "=r"(p[0]), "=r"(p[1]), "=r"(p[2]), "=r"(p[3])
                   : "r"(address));
      for (int j = 0; j < 2; ++j) {
        address = __cvta_generic_to_shared(&bs[kk + (lane & 15)][wc + 8 * j]);
        asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0,%1}, [%2];\n"
                     : "=r"(q[0]), "=r"(q[1])
                     : "r"(address));
        asm volatile(
            "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, "
            "{%8,%9}, {%0,%1,%2,%3};\n"
            : "+f"(d[j][0]), "+f"(d[j][1]), "+f"(d[j][2]), "+f"(d[j][3])
            : "r"(p[0]), "r"(p[1]), "r"(p[2]), "r"(p[3]), "r"(q[0]), "r"(q[1]));
      }
    }
  }
  for (int e = 0; e < 8; ++e) {
    const int row = blockIdx.y * size + wr + (lane >> 2) + (e & 2) * 4;
    const int col = blockIdx.x * size + wc + (e & 4) * 2 + (lane & 3) * 2 + (e & 1);
    if (row < m && col < n) c[row * n + col] = d[e >> 2][e & 3];
  }
}

void gemm_mma(const half* a, const half* b, float* c, int m, int n, int k) {
  if (m == 0 || n == 0) return;
  product<<<dim3((n + size - 1) / size, (m + size - 1) / size), 128>>>(a, b, c, m, n, k);
}
