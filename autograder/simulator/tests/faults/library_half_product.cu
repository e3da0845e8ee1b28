// clang-format off
#include <cublas_v2.h>
#include "cases.cuh"

CASE(half) {
  cublasHandle_t handle;
  cublasCreate(&handle);
  const Array<short> a(1), c(1);
  const float one = 1;
  cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, &one, a.data(), CUDA_R_16F, 1, a.data(), CUDA_R_16F, 1, &one, c.data(), CUDA_R_16F, 1, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);  // FAULT half: unsupported "`Atype` is CUDA_R_16F"
  cublasDestroy(handle);
}
