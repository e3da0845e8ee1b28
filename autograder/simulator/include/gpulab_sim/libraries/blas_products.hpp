// The stand-in for cuBLAS: products of matrices, alone or in batches.
#pragma once

#include "../../cuda_bf16.h"
#include "blas_matrices.hpp"

namespace gpulab_sim::libraries::blas {

/// The type of a product's sums, alpha and beta. Older programs name it as they name their data's.
struct Precision {
  Precision(cudaDataType given) : type(given) {}
  Precision(cublasComputeType_t given)
      : type(given == CUBLAS_COMPUTE_64F || given == CUBLAS_COMPUTE_64F_PEDANTIC ||
                     given == CUBLAS_COMPUTE_64F_EMULATED_FIXEDPOINT
                 ? CUDA_R_64F
             : given == CUBLAS_COMPUTE_32I || given == CUBLAS_COMPUTE_32I_PEDANTIC ? CUDA_R_32I
             : given >= CUBLAS_COMPUTE_32F                                         ? CUDA_R_32F
                                                                                   : CUDA_R_16F) {}
  cudaDataType type;
};

inline void require_modelled(const Call& call, const char* name, cudaDataType type) {
  if (type == CUDA_R_32F || type == CUDA_R_64F || type == CUDA_R_16F || type == CUDA_R_16BF) return;
  call.refuse(
      Refusal::NotSupported, "unsupported", "Other types need a GPU.",
      "`%s` is %s, and the simulator's stand-in takes only float, double, half and bfloat16", name,
      name_of(type));
}

inline void require_types(const Call& call, cudaDataType a, cudaDataType b, cudaDataType c,
                          Precision precision) {
  require_modelled(call, "Atype", a);
  require_modelled(call, "Btype", b);
  require_modelled(call, "Ctype", c);
  const cudaDataType sums = precision.type;
  const bool widens = sums == CUDA_R_32F && (a == CUDA_R_16F || a == CUDA_R_16BF);
  if (a == b && (c == a || c == sums) && (widens || (a == sums && a != CUDA_R_16BF))) return;
  call.refuse(Refusal::NotSupported, "invalid-launch",
              "Give the matrices one type, and use CUBLAS_COMPUTE_64F for double and "
              "CUBLAS_COMPUTE_32F for the others. With that, a product of half or bfloat16 may "
              "also be stored as float.",
              "no product takes %s and %s, computes in %s and gives %s", name_of(a), name_of(b),
              name_of(sums), name_of(c));
}

inline double scalar(const Call& call, const Context& context, const char* name,
                     const void* pointer, cudaDataType type) {
  if (type == CUDA_R_64F) return call.scalar(context, name, static_cast<const double*>(pointer));
  if (type == CUDA_R_32F) return call.scalar(context, name, static_cast<const float*>(pointer));
  return float(call.scalar(context, name, static_cast<const __half*>(pointer)));
}

inline abi::Operand moved(abi::Operand matrix, long long elements) {
  if (matrix.data != nullptr)
    matrix.data = static_cast<const char*>(matrix.data) + elements * matrix.element_bytes();
  return matrix;
}

/// `result` is what the caller's manual calls `product.d`.
inline void multiply(const Call& call, abi::Product product, const char* result) {
  if (product.alpha == 0) product.k = 0;
  call.require_on_device(result, product.d.data);
  if (product.beta != 0) call.require_on_device("C", product.c.data);
  if (product.k > 0) {
    call.require_on_device("A", product.a.data);
    call.require_on_device("B", product.b.data);
    call.require_apart(result, product.d.data, "A", product.a.data);
    call.require_apart(result, product.d.data, "B", product.b.data);
  }
  abi::multiply(product);
}

/// The matrices of one operand. They lie `stride` elements apart, or `data` lists their addresses.
struct Batch {
  const void* data;
  cudaDataType type;
  int leading;
  long long stride = 0;
  bool is_list = false;

  [[nodiscard]] const void* at(const Call& call, const char* list_name, int index) const {
    if (!is_list) return moved({data, type}, index * stride).data;
    call.require_on_device(list_name, data,
                           "The list of pointers must be in device memory too. Fill it on the "
                           "host, copy it over, and pass the copy.");
    return static_cast<const void* const*>(data)[index];
  }
};

inline cublasStatus_t gemm(const Call& call, cublasHandle_t handle, cublasOperation_t transa,
                           cublasOperation_t transb, int m, int n, int k, const void* alpha,
                           Batch A, Batch B, const void* beta, Batch C, int batchCount,
                           Precision precision) {
  return with_handle(call, handle, [&](const Call&) {
    require_types(call, A.type, B.type, C.type, precision);
    wait_for_turn(*handle);
    call.require_size("m", m);
    call.require_size("n", n);
    call.require_size("k", k);
    call.require_size("batchCount", batchCount);
    abi::Product product{m, n, k};
    product.a = operand(call, 'a', A.type, A.leading, m, k, transa);
    product.b = operand(call, 'b', B.type, B.leading, k, n, transb);
    product.c = operand(call, 'c', C.type, C.leading, m, n);
    if (m == 0 || n == 0 || batchCount == 0) return;

    product.alpha = scalar(call, *handle, "alpha", alpha, precision.type);
    product.beta = scalar(call, *handle, "beta", beta, precision.type);
    for (int i = 0; i < batchCount; ++i) {
      if (product.alpha != 0 && k > 0) {
        product.a.data = A.at(call, "Aarray", i);
        product.b.data = B.at(call, "Barray", i);
      }
      product.c.data = C.at(call, "Carray", i);
      product.d = product.c;
      multiply(call, product, "C");
    }
  });
}

}  // namespace gpulab_sim::libraries::blas

// What every product starts with, and passes on.
#define GPULAB_SIM_SHAPE \
  cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n, int k
#define GPULAB_SIM_GEMM(...)                                                                       \
  gpulab_sim::libraries::blas::gemm(gpulab_sim::libraries::Call(__func__), handle, transa, transb, \
                                    m, n, k, alpha, __VA_ARGS__)

#define GPULAB_SIM_PRODUCTS(name, T, type)                                                      \
  inline cublasStatus_t name(GPULAB_SIM_SHAPE, const T* alpha, const T* A, int lda, const T* B, \
                             int ldb, const T* beta, T* C, int ldc) {                           \
    return GPULAB_SIM_GEMM({A, type, lda}, {B, type, ldb}, beta, {C, type, ldc}, 1, type);      \
  }                                                                                             \
  inline cublasStatus_t name##StridedBatched(                                                   \
      GPULAB_SIM_SHAPE, const T* alpha, const T* A, int lda, long long strideA, const T* B,     \
      int ldb, long long strideB, const T* beta, T* C, int ldc, long long strideC, int count) { \
    return GPULAB_SIM_GEMM({A, type, lda, strideA}, {B, type, ldb, strideB}, beta,              \
                           {C, type, ldc, strideC}, count, type);                               \
  }                                                                                             \
  inline cublasStatus_t name##Batched(GPULAB_SIM_SHAPE, const T* alpha, const T* const A[],     \
                                      int lda, const T* const B[], int ldb, const T* beta,      \
                                      T* const C[], int ldc, int count) {                       \
    return GPULAB_SIM_GEMM({A, type, lda, 0, true}, {B, type, ldb, 0, true}, beta,              \
                           {C, type, ldc, 0, true}, count, type);                               \
  }
GPULAB_SIM_PRODUCTS(cublasHgemm, __half, CUDA_R_16F)
GPULAB_SIM_PRODUCTS(cublasSgemm, float, CUDA_R_32F)
GPULAB_SIM_PRODUCTS(cublasDgemm, double, CUDA_R_64F)
#undef GPULAB_SIM_PRODUCTS

inline cublasStatus_t cublasSgemmEx(GPULAB_SIM_SHAPE, const float* alpha, const void* A,
                                    cudaDataType Atype, int lda, const void* B, cudaDataType Btype,
                                    int ldb, const float* beta, void* C, cudaDataType Ctype,
                                    int ldc) {
  return GPULAB_SIM_GEMM({A, Atype, lda}, {B, Btype, ldb}, beta, {C, Ctype, ldc}, 1, CUDA_R_32F);
}

inline cublasStatus_t cublasGemmEx(GPULAB_SIM_SHAPE, const void* alpha, const void* A,
                                   cudaDataType Atype, int lda, const void* B, cudaDataType Btype,
                                   int ldb, const void* beta, void* C, cudaDataType Ctype, int ldc,
                                   gpulab_sim::libraries::blas::Precision computeType,
                                   cublasGemmAlgo_t /*algo*/) {
  return GPULAB_SIM_GEMM({A, Atype, lda}, {B, Btype, ldb}, beta, {C, Ctype, ldc}, 1, computeType);
}

inline cublasStatus_t cublasGemmStridedBatchedEx(
    GPULAB_SIM_SHAPE, const void* alpha, const void* A, cudaDataType Atype, int lda,
    long long strideA, const void* B, cudaDataType Btype, int ldb, long long strideB,
    const void* beta, void* C, cudaDataType Ctype, int ldc, long long strideC, int batchCount,
    gpulab_sim::libraries::blas::Precision computeType, cublasGemmAlgo_t /*algo*/) {
  return GPULAB_SIM_GEMM({A, Atype, lda, strideA}, {B, Btype, ldb, strideB}, beta,
                         {C, Ctype, ldc, strideC}, batchCount, computeType);
}

inline cublasStatus_t cublasGemmBatchedEx(GPULAB_SIM_SHAPE, const void* alpha,
                                          const void* const A[], cudaDataType Atype, int lda,
                                          const void* const B[], cudaDataType Btype, int ldb,
                                          const void* beta, void* const C[], cudaDataType Ctype,
                                          int ldc, int batchCount,
                                          gpulab_sim::libraries::blas::Precision computeType,
                                          cublasGemmAlgo_t /*algo*/) {
  return GPULAB_SIM_GEMM({A, Atype, lda, 0, true}, {B, Btype, ldb, 0, true}, beta,
                         {C, Ctype, ldc, 0, true}, batchCount, computeType);
}

#undef GPULAB_SIM_GEMM
#undef GPULAB_SIM_SHAPE
