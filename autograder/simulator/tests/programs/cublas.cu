// cuBLAS against results worked out by hand. With nvcc, link with -lcublas.
#include <cublas_v2.h>

#include <cmath>
#include <cstring>
#include <type_traits>

#include "library_checks.cuh"

static_assert(CUBLAS_STATUS_SUCCESS == 0 && CUBLAS_STATUS_NOT_INITIALIZED == 1 &&
              CUBLAS_STATUS_ALLOC_FAILED == 3 && CUBLAS_STATUS_INVALID_VALUE == 7 &&
              CUBLAS_STATUS_ARCH_MISMATCH == 8 && CUBLAS_STATUS_MAPPING_ERROR == 11 &&
              CUBLAS_STATUS_EXECUTION_FAILED == 13 && CUBLAS_STATUS_INTERNAL_ERROR == 14 &&
              CUBLAS_STATUS_NOT_SUPPORTED == 15 && CUBLAS_STATUS_LICENSE_ERROR == 16);
static_assert(CUBLAS_OP_N == 0 && CUBLAS_OP_T == 1 && CUBLAS_OP_C == 2);
static_assert(CUBLAS_POINTER_MODE_HOST == 0 && CUBLAS_POINTER_MODE_DEVICE == 1);
static_assert(CUBLAS_DEFAULT_MATH == 0 && CUBLAS_PEDANTIC_MATH == 2 &&
              CUBLAS_TF32_TENSOR_OP_MATH == 3);

constexpr cublasOperation_t plain = CUBLAS_OP_N;
constexpr cublasOperation_t turned = CUBLAS_OP_T;

template <class T, class S, class D>
auto pick(S for_float, D for_double) {
  if constexpr (std::is_same_v<T, float>) {
    return for_float;
  } else {
    return for_double;
  }
}
#define BLAS(name) pick<T>(cublasS##name, cublasD##name)

template <class T>
void test_updates(cublasHandle_t handle) {
  const T two = 2;
  const OnDevice<T> x = {1, 2, 3, 4};
  const OnDevice<T> y = {10, 20, 30, 40};
  ok(BLAS(axpy)(handle, 4, &two, x, 1, y, 1));
  expect(y.holds({12, 24, 36, 48}));
  ok(BLAS(axpy)(handle, 2, &two, x, -1, y, 2));
  expect(y.holds({16, 24, 38, 48}));
  ok(BLAS(scal)(handle, 2, &two, y, 3));
  expect(y.holds({32, 24, 38, 96}));
  ok(BLAS(scal)(handle, 0, &two, y, 1));
  ok(BLAS(axpy)(handle, 0, &two, x, 1, y, 1));
  expect(y.holds({32, 24, 38, 96}));
  ok(BLAS(copy)(handle, 4, x, 1, y, -1));
  expect(y.holds({4, 3, 2, 1}));
  ok(BLAS(swap)(handle, 2, x, 2, y, 1));
  expect(x.holds({4, 2, 3, 4}) && y.holds({1, 3, 2, 1}));
  const T three = 3;
  ok(BLAS(rot)(handle, 2, x, 1, y, 1, &two, &three));
  expect(x.holds({11, 13, 3, 4}) && y.holds({-10, 0, 2, 1}));
}

template <class T>
void test_reductions(cublasHandle_t handle) {
  const auto amax = pick<T>(cublasIsamax, cublasIdamax);
  const auto amin = pick<T>(cublasIsamin, cublasIdamin);
  const OnDevice<T> x = {2, -4, 1, 4, -1};
  const OnDevice<T> y = {1, 2, 3, 4, 5};
  T result = -1;
  ok(BLAS(dot)(handle, 5, x, 1, y, 1, &result));
  expect(result == 8);
  ok(BLAS(dot)(handle, 3, x, 2, y, -1, &result));
  expect(result == 7);
  ok(BLAS(dot)(handle, 0, x, 1, y, 1, &result));
  expect(result == 0);
  ok(BLAS(asum)(handle, 5, x, 1, &result));
  expect(result == 12);
  ok(BLAS(nrm2)(handle, 0, x, 1, &result));
  expect(result == 0);

  // The squares of these overflow.
  const T huge = std::is_same_v<T, float> ? 1e30 : 1e200;
  const OnDevice<T> sides = {3 * huge, 4 * huge};
  ok(BLAS(nrm2)(handle, 2, sides, 1, &result));
  expect(std::abs(result / huge - 5) < 1e-5);

  int position = -1;
  ok(amax(handle, 5, x, 1, &position));
  expect(position == 2);
  ok(amin(handle, 5, x, 1, &position));
  expect(position == 3);
  ok(amax(handle, 0, x, 1, &position));
  expect(position == 0);
}

template <class T>
void test_matrices(cublasHandle_t handle) {
  const T zero = 0, one = 1, two = 2, nan = NAN;
  // The rows of A are 1 3 5 and 2 4 6. Each column is followed by an element that is not A's.
  const OnDevice<T> a = {1, 2, 99, 3, 4, 99, 5, 6, 99};
  const OnDevice<T> x = {1, -1, 2};
  const OnDevice<T> y = {nan, nan, 7};
  ok(BLAS(gemv)(handle, plain, 2, 3, &one, a, 3, x, 1, &zero, y, 1));
  expect(y.holds({8, 10, 7}));
  ok(BLAS(gemv)(handle, turned, 2, 3, &two, a, 3, x, 1, &one, y, 1));
  expect(y.holds({6, 8, 5}));

  const OnDevice<T> b = {1, 0, 2, -1, 1, 0};  // 3 by 2
  const OnDevice<T> c = {nan, nan, 7, nan, nan};
  ok(BLAS(gemm)(handle, plain, plain, 2, 2, 3, &one, a, 3, b, 3, &zero, c, 3));
  expect(c.holds({11, 14, 7, 2, 2}));
  ok(BLAS(gemm)(handle, turned, turned, 2, 2, 3, &two, b, 3, a, 3, &one, c, 3));
  expect(c.holds({33, 18, 7, 30, 6}));
  ok(BLAS(gemm)(handle, plain, plain, 2, 2, 0, &one, a, 3, b, 3, &two, c, 3));
  expect(c.holds({66, 36, 7, 60, 12}));
  ok(BLAS(gemm)(handle, plain, plain, 2, 0, 3, &one, a, 3, nullptr, 3, &zero, nullptr, 3));
  expect(c.holds({66, 36, 7, 60, 12}));

  const OnDevice<T> d = {nan, nan, nan, nan, nan, nan};
  ok(BLAS(gemm)(handle, turned, plain, 3, 2, 2, &one, a, 3, b, 3, &zero, d, 3));
  expect(d.holds({1, 3, 5, 1, 1, 1}));
  ok(BLAS(gemm)(handle, plain, turned, 2, 3, 2, &one, a, 3, b, 3, &zero, d, 2));
  expect(d.holds({-2, -2, 3, 4, 2, 4}));
  ok(BLAS(gemmStridedBatched)(handle, plain, plain, 2, 1, 1, &one, a, 3, 3, x, 1, 1, &zero, d, 2, 2,
                              3));
  expect(d.holds({1, 2, -3, -4, 10, 12}));
  ok(BLAS(geam)(handle, turned, plain, 3, 2, &one, a, 3, &zero, nullptr, 3, d, 3));
  expect(d.holds({1, 3, 5, 2, 4, 6}));
  ok(BLAS(geam)(handle, plain, plain, 3, 2, &one, b, 3, &two, d, 3, d, 3));
  expect(d.holds({3, 6, 12, 3, 9, 12}));
  ok(BLAS(ger)(handle, 3, 2, &two, x, 1, a, 1, d, 3));
  expect(d.holds({5, 4, 16, 7, 5, 20}));
}

void test_options(cublasHandle_t handle) {
  cudaStream_t stream = nullptr;
  cudaStream_t current = nullptr;
  cublasPointerMode_t mode = CUBLAS_POINTER_MODE_DEVICE;
  ok(cublasGetPointerMode(handle, &mode));
  expect(mode == CUBLAS_POINTER_MODE_HOST);
  ok(cudaStreamCreate(&stream));
  ok(cublasSetStream(handle, stream));
  ok(cublasGetStream(handle, &current));
  expect(current == stream);

  // A result that stays on the device scales the next call.
  const OnDevice<float> x = {1, 2};
  const OnDevice<float> scalar = {0};
  ok(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
  ok(cublasSdot(handle, 2, x, 1, x, 1, scalar));
  ok(cublasSscal(handle, 2, scalar, x, 1));
  expect(scalar.holds({5}) && x.holds({5, 10}));
  ok(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));
  ok(cublasSetStream(handle, nullptr));

  const float sent[] = {7, 8};
  float received[] = {0, 0};
  ok(cublasSetVectorAsync(2, sizeof(float), sent, 1, x, 1, stream));
  ok(cublasGetMatrixAsync(2, 1, sizeof(float), x, 2, received, 2, stream));
  ok(cudaStreamSynchronize(stream));
  expect(received[0] == 7 && received[1] == 8);
  ok(cudaStreamDestroy(stream));

  cublasMath_t math = CUBLAS_DEFAULT_MATH;
  ok(cublasSetMathMode(handle, CUBLAS_PEDANTIC_MATH));
  ok(cublasGetMathMode(handle, &math));
  expect(math == CUBLAS_PEDANTIC_MATH);
  ok(cublasSetMathMode(handle, CUBLAS_DEFAULT_MATH));
}

template <class T>
void test_typed_products(cublasHandle_t handle, cudaDataType type, cublasComputeType_t precision) {
  const T one = 1;
  const T zero = 0;
  const OnDevice<T> a = {1, 2, 3, 4};
  const OnDevice<T> c = {0, 0, 0, 0};
  ok(cublasGemmEx(handle, turned, plain, 2, 2, 2, &one, a, type, 2, a, type, 2, &zero, c, type, 2,
                  precision, CUBLAS_GEMM_DEFAULT));
  expect(c.holds({5, 11, 11, 25}));
  ok(cublasGemmStridedBatchedEx(handle, plain, plain, 1, 1, 2, &one, a, type, 1, 2, a, type, 2, 0,
                                &one, c, type, 1, 3, 2, precision, CUBLAS_GEMM_DEFAULT));
  expect(c.holds({10, 11, 11, 36}));
}

void test_edges(cublasHandle_t handle) {
  const float zero = 0;
  const OnDevice<float> x = {NAN, 2, 3, 4};
  const OnDevice<float> y = {1, 1, 1, 1};
  const OnDevice<float> a = {1, 1, 1, 1};
  ok(cublasSaxpy(handle, 2, &zero, x, 1, y, 1));
  ok(cublasSger(handle, 2, 2, &zero, x, 1, y, 1, a, 2));
  ok(cublasSgemv(handle, plain, 0, 2, &zero, a, 0, x, 1, &zero, y, 1));
  int position = 0;
  ok(cublasIsamax(handle, 4, x, 1, &position));
  expect(y.holds({1, 1, 1, 1}) && a.holds({1, 1, 1, 1}) && position == 4);
}

void test_copies() {
  const std::vector<float> sent = {1, 2, 3, 4, 5, 6};
  const OnDevice<float> device = {0, 0, 0, 0, 0, 0};
  ok(cublasSetVector(2, sizeof(float), sent.data(), 3, device, 5));
  expect(device.holds({1, 0, 0, 0, 0, 4}));
  ok(cublasSetMatrix(2, 2, sizeof(float), sent.data(), 4, device, 3));
  expect(device.holds({1, 2, 0, 5, 6, 4}));
  std::vector<float> received(4);
  ok(cublasGetMatrix(2, 2, sizeof(float), device, 3, received.data(), 2));
  expect(received == std::vector<float>{1, 2, 5, 6});
  ok(cublasGetVector(2, sizeof(float), device, 5, received.data(), 2));
  expect(received == std::vector<float>{1, 2, 4, 6});
  ok(cublasSetVector(0, sizeof(float), sent.data(), 1, device, 1));
}

void test_refusals(cublasHandle_t handle) {
  allow_refusals();
  const auto invalid = [](cublasStatus_t status, int line = __builtin_LINE()) {
    expect_status(status, CUBLAS_STATUS_INVALID_VALUE, line);
  };
  const float one = 1;
  const OnDevice<float> a = {1, 2, 3, 4, 5, 6};
  const OnDevice<float> c = {1, 2, 3, 4, 5, 6};
  expect_status(cublasSscal(nullptr, 6, &one, c, 1), CUBLAS_STATUS_NOT_INITIALIZED);
  expect_status(cublasDestroy(nullptr), CUBLAS_STATUS_NOT_INITIALIZED);
  invalid(cublasSgemm(handle, plain, plain, -1, 2, 3, &one, a, 2, a, 3, &one, c, 2));
  invalid(cublasSgemm(handle, plain, plain, 2, 2, 3, &one, a, 1, a, 3, &one, c, 2));
  invalid(cublasSgemm(handle, turned, plain, 2, 2, 3, &one, a, 2, a, 3, &one, c, 2));
  invalid(cublasSgemm(handle, plain, plain, 2, 2, 3, &one, a, 2, a, 2, &one, c, 2));
  invalid(cublasSgemm(handle, plain, plain, 2, 2, 3, &one, a, 2, a, 3, &one, c, 1));
  invalid(cublasSgemmStridedBatched(handle, plain, plain, 2, 2, 2, &one, a, 1, 4, a, 2, 4, &one, c,
                                    2, 4, 0));
  invalid(cublasSgemv(handle, turned, 3, 2, &one, a, 2, a, 1, &one, c, 1));
  invalid(cublasSgeam(handle, turned, plain, 2, 2, &one, c, 2, &one, a, 2, c, 2));
  invalid(cublasSger(handle, 2, 3, &one, a, 1, a, 1, c, 1));
  invalid(cublasSetVector(1, sizeof(float), &one, 0, c, 1));
  invalid(cublasSetVector(1, 0, &one, 1, c, 1));
  invalid(cublasSetMatrix(-1, 1, sizeof(float), &one, 1, c, 1));
  expect(c.holds({1, 2, 3, 4, 5, 6}));
  expect(std::strcmp(cublasGetStatusName(CUBLAS_STATUS_INVALID_VALUE),
                     "CUBLAS_STATUS_INVALID_VALUE") == 0);
}

int main() {
  cublasHandle_t handle = nullptr;
  ok(cublasCreate(&handle));
  if (failures > 0) return verdict();
  test_updates<float>(handle);
  test_updates<double>(handle);
  test_reductions<float>(handle);
  test_reductions<double>(handle);
  test_matrices<float>(handle);
  test_matrices<double>(handle);
  test_typed_products<float>(handle, CUDA_R_32F, CUBLAS_COMPUTE_32F);
  test_typed_products<double>(handle, CUDA_R_64F, CUBLAS_COMPUTE_64F);
  test_edges(handle);
  test_options(handle);
  test_copies();
  test_refusals(handle);
  ok(cublasDestroy(handle));
  return verdict();
}
