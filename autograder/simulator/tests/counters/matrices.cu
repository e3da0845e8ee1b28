// ldmatrix, and WMMA's loads and stores. matrices.csv has Nsight Compute's readings of each launch.
#include <mma.h>

#include <type_traits>

using namespace nvcuda::wmma;

template <int Matrices>
__global__ void load_rows(unsigned* out, int stride, int lanes_per_row) {
  __shared__ __align__(128) unsigned words[4096];
  for (int i = threadIdx.x; i < 4096; i += 32) words[i] = i;
  __syncthreads();
  const unsigned row = __cvta_generic_to_shared(words) + threadIdx.x / lanes_per_row * stride;
  unsigned x[4] = {};
  if (Matrices == 4) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(x[0]), "=r"(x[1]), "=r"(x[2]), "=r"(x[3])
                 : "r"(row));
  } else {
    asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0, %1}, [%2];"
                 : "=r"(x[0]), "=r"(x[1])
                 : "r"(row));
  }
  out[threadIdx.x] = x[0] + x[1] + x[2] + x[3];
}

template <bool InShared, bool ByRows, class In, class Sum>
__global__ void multiply(const In* in, Sum* out, int stride) {
  __shared__ __align__(128) In inputs[2048];
  __shared__ __align__(128) Sum sums[2048];
  if (InShared) {
    for (int i = threadIdx.x; i < 2048; i += 32) inputs[i] = in[i];
    __syncthreads();
  }
  fragment<matrix_a, 16, 16, 16, In, std::conditional_t<ByRows, row_major, col_major>> a;
  fragment<matrix_b, 16, 16, 16, In, std::conditional_t<ByRows, col_major, row_major>> b;
  fragment<accumulator, 16, 16, 16, Sum> c;
  fill_fragment(c, 0);
  load_matrix_sync(a, InShared ? inputs : in, stride);
  load_matrix_sync(b, (InShared ? inputs : in) + 1024, stride);
  mma_sync(c, a, b, c);
  store_matrix_sync(InShared ? sums : out, c, stride, ByRows ? mem_row_major : mem_col_major);
  if (InShared) {
    __syncthreads();
    out[threadIdx.x] = sums[threadIdx.x % 8];
  }
}

template <class In, class Sum>
void multiply_all_ways(const In* in, Sum* out) {
  for (const int stride : {32, 48}) {
    multiply<false, true><<<1, 32>>>(in, out, stride);
    multiply<false, false><<<1, 32>>>(in, out, stride);
    multiply<true, true><<<1, 32>>>(in, out, stride);
    multiply<true, false><<<1, 32>>>(in, out, stride);
  }
}

int main() {
  void* in = nullptr;
  void* out = nullptr;
  cudaMalloc(&in, 65536);
  cudaMalloc(&out, 65536);
  cudaMemset(in, 0, 65536);
  for (const int stride : {16, 32, 128, 144}) {
    load_rows<4><<<1, 32>>>(static_cast<unsigned*>(out), stride, 1);
    load_rows<2><<<1, 32>>>(static_cast<unsigned*>(out), stride, 1);
  }
  load_rows<4><<<1, 32>>>(static_cast<unsigned*>(out), 32, 2);
  multiply_all_ways(static_cast<half*>(in), static_cast<float*>(out));
  multiply_all_ways(static_cast<signed char*>(in), static_cast<int*>(out));
  cudaFree(in);
  cudaFree(out);
}
