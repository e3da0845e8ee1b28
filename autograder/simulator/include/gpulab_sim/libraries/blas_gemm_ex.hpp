// The stand-in for cuBLAS: the products that are told the types of their operands.
#pragma once

#include "../../library_types.h"
#include "blas_matrices.hpp"

enum cublasComputeType_t : int {
  CUBLAS_COMPUTE_16F = 64,
  CUBLAS_COMPUTE_16F_PEDANTIC = 65,
  CUBLAS_COMPUTE_32F = 68,
  CUBLAS_COMPUTE_32F_PEDANTIC = 69,
  CUBLAS_COMPUTE_64F = 70,
  CUBLAS_COMPUTE_64F_PEDANTIC = 71,
  CUBLAS_COMPUTE_32I = 72,
  CUBLAS_COMPUTE_32I_PEDANTIC = 73,
  CUBLAS_COMPUTE_32F_FAST_16F = 74,
  CUBLAS_COMPUTE_32F_FAST_16BF = 75,
  CUBLAS_COMPUTE_32F_FAST_TF32 = 77,
};
enum cublasGemmAlgo_t : int {
  CUBLAS_GEMM_DFALT = -1,
  CUBLAS_GEMM_DEFAULT = -1,
  CUBLAS_GEMM_ALGO0 = 0,
  CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
  CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
};

namespace gpulab_sim::libraries::blas {

/// The type that a product is computed in. Older programs name it as they name their data's.
struct Precision {
  Precision(cudaDataType given) : type(given) {}
  Precision(cublasComputeType_t given)
      : type(given == CUBLAS_COMPUTE_64F || given == CUBLAS_COMPUTE_64F_PEDANTIC   ? CUDA_R_64F
             : given == CUBLAS_COMPUTE_32I || given == CUBLAS_COMPUTE_32I_PEDANTIC ? CUDA_R_32I
             : given >= CUBLAS_COMPUTE_32F                                         ? CUDA_R_32F
                                                                                   : CUDA_R_16F) {}
  cudaDataType type;
};

inline void require_float_or_double(const Call& call, const char* name, cudaDataType type) {
  if (type == CUDA_R_32F || type == CUDA_R_64F) return;
  call.refuse(Refusal::NotSupported, "unsupported", "Other types need a GPU.",
              "`%s` is %s, and the simulator's stand-in takes only CUDA_R_32F and CUDA_R_64F", name,
              name_of(type));
}

inline cublasStatus_t gemm_ex(const char* name, cublasHandle_t handle, cublasOperation_t transa,
                              cublasOperation_t transb, int m, int n, int k, const void* alpha,
                              const void* A, cudaDataType Atype, int lda, long long strideA,
                              const void* B, cudaDataType Btype, int ldb, long long strideB,
                              const void* beta, void* C, cudaDataType Ctype, int ldc,
                              long long strideC, int batchCount, Precision precision) {
  return with_handle(Call(name), handle, [&](const Call& call) {
    require_float_or_double(call, "Atype", Atype);
    require_float_or_double(call, "Btype", Btype);
    require_float_or_double(call, "Ctype", Ctype);
    if (Atype != Ctype || Btype != Ctype || precision.type != Ctype) {
      call.refuse(Refusal::NotSupported, "invalid-launch",
                  "For float, use CUDA_R_32F throughout and CUBLAS_COMPUTE_32F. For double, use "
                  "CUDA_R_64F and CUBLAS_COMPUTE_64F.",
                  "the matrices and `computeType` differ in type");
    }
    wait_for_turn(*handle);
    const auto run = [&]<class T>(T* result) {
      multiply(call, *handle, transa, transb, m, n, k, static_cast<const T*>(alpha),
               static_cast<const T*>(A), lda, strideA, static_cast<const T*>(B), ldb, strideB,
               static_cast<const T*>(beta), result, ldc, strideC, batchCount);
    };
    Ctype == CUDA_R_32F ? run(static_cast<float*>(C)) : run(static_cast<double*>(C));
  });
}

}  // namespace gpulab_sim::libraries::blas

inline cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t transa,
                                   cublasOperation_t transb, int m, int n, int k, const void* alpha,
                                   const void* A, cudaDataType Atype, int lda, const void* B,
                                   cudaDataType Btype, int ldb, const void* beta, void* C,
                                   cudaDataType Ctype, int ldc,
                                   gpulab_sim::libraries::blas::Precision computeType,
                                   cublasGemmAlgo_t /*algo*/) {
  return gpulab_sim::libraries::blas::gemm_ex(__func__, handle, transa, transb, m, n, k, alpha, A,
                                              Atype, lda, 0, B, Btype, ldb, 0, beta, C, Ctype, ldc,
                                              0, 1, computeType);
}

inline cublasStatus_t cublasGemmStridedBatchedEx(
    cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n, int k,
    const void* alpha, const void* A, cudaDataType Atype, int lda, long long strideA, const void* B,
    cudaDataType Btype, int ldb, long long strideB, const void* beta, void* C, cudaDataType Ctype,
    int ldc, long long strideC, int batchCount, gpulab_sim::libraries::blas::Precision computeType,
    cublasGemmAlgo_t /*algo*/) {
  return gpulab_sim::libraries::blas::gemm_ex(__func__, handle, transa, transb, m, n, k, alpha, A,
                                              Atype, lda, strideA, B, Btype, ldb, strideB, beta, C,
                                              Ctype, ldc, strideC, batchCount, computeType);
}
