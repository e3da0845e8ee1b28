// clang-format off
#include <cublasLt.h>
#include "cases.cuh"

__global__ void read_pair(const half* in, float* out) { *out = __low2float(*reinterpret_cast<const half2*>(in + 1)); }  // FAULT odd_pair: misaligned "4-byte"
CASE(odd_pair) { const Array<half> a(4); const Array<float> out(1); read_pair<<<1, 1>>>(a.data(), out.data()); }

__global__ void double_pairs(nv_bfloat162* data) { data[threadIdx.x] += data[threadIdx.x]; }  // FAULT last_pair: out-of-bounds
CASE(last_pair) { const Array<nv_bfloat16> a(5); double_pairs<<<1, 3>>>(reinterpret_cast<nv_bfloat162*>(a.data())); }

__global__ void count(half* total) { *total += half(1); }  // FAULT sum: race
CASE(sum) { const Array<half> a(1); count<<<1, 2>>>(a.data()); }

__global__ void shift(half* out) {
  __shared__ half tile[4];
  tile[0] = out[0];
  out[1] = tile[0] + tile[1];  // FAULT unset: uninitialized-read
}
CASE(unset) { const Array<half> a(2); shift<<<1, 1>>>(a.data()); }

__global__ void normalise(half* x) { *x = *x / *x; }  // FAULT made_nan: not-a-number warning
CASE(made_nan) { const Array<half> a(1); normalise<<<1, 1>>>(a.data()); }

__global__ void add_up(half* x) { x[threadIdx.x] += __shfl_down_sync(3, x[threadIdx.x], 1); }  // FAULT absent_lane: warp-mask "reads lane 2"
CASE(absent_lane) { const Array<half> a(2); add_up<<<1, 2>>>(a.data()); }

struct Blas {
  Blas() { cublasCreate(&handle); }
  ~Blas() { cublasDestroy(handle); }
  cublasHandle_t handle;
  const Array<half> a{4}, c{4};
};
const float one = 1;
constexpr cublasOperation_t op = CUBLAS_OP_N;

CASE(integers) { const Blas b; cublasSgemmEx(b.handle, op, op, 1, 1, 1, &one, b.a.data(), CUDA_R_8I, 4, b.a.data(), CUDA_R_8I, 4, &one, b.c.data(), CUDA_R_32F, 1); }  // FAULT integers: unsupported "`Atype` is CUDA_R_8I"
CASE(mixture) { const Blas b; cublasSgemmEx(b.handle, op, op, 1, 1, 1, &one, b.a.data(), CUDA_R_16F, 1, b.a.data(), CUDA_R_16BF, 1, &one, b.c.data(), CUDA_R_32F, 1); }  // FAULT mixture: invalid-launch "CUDA_R_16F and CUDA_R_16BF"
CASE(wide_result) { const Blas b; cublasSgemmEx(b.handle, op, op, 2, 2, 2, &one, b.a.data(), CUDA_R_16F, 2, b.a.data(), CUDA_R_16F, 2, &one, b.c.data(), CUDA_R_32F, 2); }  // FAULT wide_result: out-of-bounds
CASE(host_list) {
  const Blas b;
  const half factor = 1;
  half* list[] = {b.a.data(), b.c.data()};
  cublasHgemmBatched(b.handle, op, op, 2, 2, 2, &factor, list, 2, list, 2, &factor, list + 1, 2, 1);  // FAULT host_list: host-pointer "`Aarray`"
}
CASE(shapes) {
  const Blas b;
  cublasLtMatmulDesc_t product;
  cublasLtMatrixLayout_t layout;
  cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F);
  cublasLtMatrixLayoutCreate(&layout, CUDA_R_16F, 1, 4, 1);
  cublasLtMatmul(cublasLtHandle_t(b.handle), product, &one, b.a.data(), layout, b.a.data(), layout, &one, b.c.data(), layout, b.c.data(), layout, nullptr, nullptr, 0, nullptr);  // FAULT shapes: invalid-launch "op(A) is 1 by 4"
}
