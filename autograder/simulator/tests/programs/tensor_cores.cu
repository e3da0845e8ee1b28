// WMMA, mma.sync and ldmatrix: their products, their layouts and their rounding.
#include <cuda_bf16.h>
#include <mma.h>

#include <type_traits>

#include "checks.cuh"

using namespace nvcuda::wmma;

__device__ int a_at(int row, int k) { return (row * 7 + k * 3) % 11; }
__device__ int b_at(int k, int column) { return (k * 5 + column * 2) % 13; }
__device__ int c_at(int row, int column) { return row * 32 + column; }
__device__ int d_at(int row, int column, int depth) {
  int sum = c_at(row, column);
  for (int k = 0; k < depth; ++k) sum += a_at(row, k) * b_at(k, column);
  return sum;
}

// A and C lie one way round, and B and D the other.
template <int M, int N, int K, class In, class Sum, bool ByRows>
__global__ void product() {
  using Stored = std::conditional_t<std::is_same_v<In, precision::tf32>, float, In>;
  __shared__ __align__(32) Stored a[32 * 32], b[32 * 32];
  __shared__ __align__(32) Sum c[32 * 32];
  const int lane = threadIdx.x;
  for (int i = 0; i < 32; ++i) {
    a[32 * i + lane] = float(ByRows ? a_at(i, lane) : a_at(lane, i));
    b[32 * i + lane] = float(ByRows ? b_at(lane, i) : b_at(i, lane));
    c[32 * i + lane] = float(ByRows ? c_at(i, lane) : c_at(lane, i));
  }
  __syncwarp();
  fragment<matrix_a, M, N, K, In, std::conditional_t<ByRows, row_major, col_major>> left;
  fragment<matrix_b, M, N, K, In, std::conditional_t<ByRows, col_major, row_major>> right;
  fragment<accumulator, M, N, K, Sum> sum;
  load_matrix_sync(left, a, 32);
  load_matrix_sync(right, b, 32);
  load_matrix_sync(sum, c, 32, ByRows ? mem_row_major : mem_col_major);
  mma_sync(sum, left, right, sum);
  store_matrix_sync(c, sum, 32, ByRows ? mem_col_major : mem_row_major);
  __syncwarp();
  for (int i = lane; i < M * N; i += 32)
    EXPECT(float(c[ByRows ? i % N * 32 + i / N : i / N * 32 + i % N]) == d_at(i / N, i % N, K));
}

__global__ void layout(const float* numbers) {
  const int row = threadIdx.x / 4;
  const int column = threadIdx.x % 4 * 2;
  fragment<accumulator, 16, 16, 16, float> square;
  fragment<accumulator, 8, 32, 16, float> wide;
  load_matrix_sync(square, numbers, 32, mem_row_major);
  load_matrix_sync(wide, numbers, 32, mem_row_major);
  for (int i = 0; i < square.num_elements; ++i) {
    EXPECT(square.x[i] == c_at(row + i / 2 % 2 * 8, column + i % 2 + i / 4 * 8));
    EXPECT(wide.x[i] == c_at(column + i % 2, row + i / 2 * 8));
  }
}

__device__ float sum_of_terms(float first, float start) {
  fragment<matrix_a, 16, 16, 16, half, row_major> left;
  fragment<matrix_b, 16, 16, 16, half, col_major> right;
  fragment<accumulator, 16, 16, 16, float> sum;
  fill_fragment(left, first);
  fill_fragment(right, 0x1p-13F);
  fill_fragment(sum, start);
  mma_sync(sum, left, right, sum);
  return sum.x[0];
}

// As on Hopper. Earlier GPUs keep fewer bits.
__global__ void rounding() {
  EXPECT(sum_of_terms(0x1p-12F, 1) == 1 + 0x1p-21F);
  EXPECT(sum_of_terms(0x1p-13F, 1) == 1);
  EXPECT(sum_of_terms(0x1p-12F, 0x1.fffffep0F) == 0x1.000002p1F);
  EXPECT(sum_of_terms(1, -INFINITY) == -INFINITY);
  EXPECT(__float_to_tf32(1 + 0x1p-11F) == 1 + 0x1p-10F);
}

__device__ void expect_sums(const float (&d)[4], int depth) {
  for (int i = 0; i < 4; ++i) {
    const int row = threadIdx.x / 4 + i / 2 * 8;
    const int column = threadIdx.x % 4 * 2 + i % 2;
    EXPECT(d[i] == d_at(row, column, depth) - c_at(row, column));
  }
}

__global__ void instructions() {
  __shared__ __align__(16) half a[16][24], b[16][8], copy[16][24];
  const int lane = threadIdx.x;
  for (int i = lane; i < 256; i += 32) a[i / 16][i % 16] = a_at(i / 16, i % 16);
  for (int i = lane; i < 128; i += 32) b[i / 8][i % 8] = b_at(i / 8, i % 8);
  __syncwarp();
  const auto address = [](const half& first) -> unsigned {
    return __cvta_generic_to_shared(&first);
  };
  unsigned x[4], y[2];
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(x[0]), "=r"(x[1]), "=r"(x[2]), "=r"(x[3])
               : "r"(address(a[lane % 16][lane / 16 * 8])));
  asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0, %1}, [%2];"
               : "=r"(y[0]), "=r"(y[1])
               : "r"(address(b[lane % 16][0])));
  float d[4] = {};
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, "
      "%9}, {%0, %1, %2, %3};"
      : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
      : "r"(x[0]), "r"(x[1]), "r"(x[2]), "r"(x[3]), "r"(y[0]), "r"(y[1]));
  expect_sums(d, 16);

  asm volatile("stmatrix.sync.aligned.m8n8.x4.trans.shared.b16 [%0], {%1, %3, %2, %4};" ::"r"(
                   address(copy[lane % 16][lane / 16 * 8])),
               "r"(x[0]), "r"(x[1]), "r"(x[2]), "r"(x[3])
               : "memory");
  __syncwarp();
  for (int i = lane; i < 256; i += 32) EXPECT(float(copy[i / 16][i % 16]) == a_at(i % 16, i / 16));
  asm("movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;" : "+r"(x[0]));
  EXPECT(float(__ushort_as_half(x[0] >> 16)) == a_at(lane % 4 * 2 + 1, lane / 4));

  const int line = lane / 4;
  const int k = lane % 4;
  asm("mma.sync.aligned.m16n8k4.row.col.f32.tf32.tf32.f32 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%7, "
      "%7, %7, %7};"
      : "=f"(d[0]), "=f"(d[1]), "=f"(d[2]), "=f"(d[3])
      : "r"(__float_as_uint(a_at(line, k))), "r"(__float_as_uint(a_at(line + 8, k))),
        "r"(__float_as_uint(b_at(k, line))), "f"(0.0F));
  expect_sums(d, 4);

  double e[4] = {};
  asm("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, "
      "%9}, {%0, %1, %2, %3};"
      : "+d"(e[0]), "+d"(e[1]), "+d"(e[2]), "+d"(e[3])
      : "d"(1.0 * a_at(line, k)), "d"(1.0 * a_at(line + 8, k)), "d"(1.0 * a_at(line, k + 4)),
        "d"(1.0 * a_at(line + 8, k + 4)), "d"(1.0 * b_at(k, line)), "d"(1.0 * b_at(k + 4, line)));
  expect_sums({float(e[0]), float(e[1]), float(e[2]), float(e[3])}, 8);
}

int main() {
  product<16, 16, 16, half, float, true><<<1, 32>>>();
  product<16, 16, 16, half, half, false><<<1, 32>>>();
  product<32, 8, 16, half, float, false><<<1, 32>>>();
  product<8, 32, 16, __nv_bfloat16, float, true><<<1, 32>>>();
  product<16, 16, 8, precision::tf32, float, false><<<1, 32>>>();
  product<8, 32, 16, signed char, int, false><<<1, 32>>>();
  product<32, 8, 16, unsigned char, int, true><<<1, 32>>>();
  product<8, 8, 4, double, double, true><<<1, 32>>>();
  const Array<float> numbers(512, 0, 1);
  layout<<<1, 32>>>(numbers.data());
  rounding<<<1, 32>>>();
  instructions<<<1, 32>>>();
  return finish();
}
