// cuBLAS's products in 16 bits and in batches, and cuBLASLt's with their epilogues.
#include <cublasLt.h>
#include <cublas_v2.h>

#include <cmath>

#include "library_checks.cuh"

namespace {

static_assert(CUBLAS_GEMM_ALGO1 == 1 && CUBLAS_GEMM_ALGO23 == 23 &&
              CUBLAS_GEMM_ALGO15_TENSOR_OP == 115);

constexpr cublasOperation_t plain = CUBLAS_OP_N;
constexpr cublasOperation_t turned = CUBLAS_OP_T;
constexpr float one = 1;
constexpr float zero = 0;

template <class T>
class Managed {
 public:
  /// Starts as whole numbers from -2 to 2, so that sums are exact in any order.
  explicit Managed(int size) {
    ok(cudaMallocManaged(&data_, size * sizeof(T)));
    for (int i = 0; i < size; ++i) data_[i] = static_cast<float>((i * 7 + i / 11 + size) % 5 - 2);
  }
  Managed(const Managed&) = delete;
  ~Managed() { cudaFree(data_); }
  operator T*() const { return data_; }

 private:
  T* data_ = nullptr;
};

template <class T>
void test_mixed(cublasHandle_t handle, cudaDataType type) {
  const OnDevice<T> a = {1, 2, 3, 4};
  const OnDevice<T> c = {1, 1, 1, 1};
  const OnDevice<float> wide = {0, 0, 0, 0};
  ok(cublasGemmEx(handle, turned, plain, 2, 2, 2, &one, a, type, 2, a, type, 2, &one, c, type, 2,
                  CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT_TENSOR_OP));
  expect(c.holds({6, 12, 12, 26}));
  ok(cublasGemmStridedBatchedEx(handle, plain, plain, 1, 1, 2, &one, a, type, 1, 2, a, type, 2, 0,
                                &zero, wide, CUDA_R_32F, 1, 3, 2, CUBLAS_COMPUTE_32F,
                                CUBLAS_GEMM_ALGO1));
  expect(wide.holds({5, 0, 0, 11}));
  const OnDevice<void*> inputs = {a + 2, a + 0};
  const OnDevice<void*> outputs = {c + 0, c + 1};
  ok(cublasGemmBatchedEx(handle, plain, plain, 1, 1, 2, &one, inputs, type, 1, inputs, type, 2,
                         &zero, outputs, type, 1, 2, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  expect(c.holds({25, 5, 12, 26}));
}

void test_half(cublasHandle_t handle) {
  const half two = 2;
  const OnDevice<half> a = {1, 2, 3, 4};
  const OnDevice<half> c = {1, 1, 1, 1};
  ok(cublasHgemm(handle, plain, plain, 2, 2, 2, &two, a, 2, a, 2, &two, c, 2));
  expect(c.holds({16, 22, 32, 46}));
}

// Large enough for several cores, and a multiple of no tile.
void test_large(cublasHandle_t handle) {
  constexpr int m = 149, n = 203, k = 301, ld = 310;
  const Managed<float> a(ld * m), b(ld * k), c(ld * n);
  ok(cublasSgemm(handle, turned, turned, m, n, k, &one, a, ld, b, ld, &zero, c, ld));
  ok(cudaDeviceSynchronize());
  for (int column = 0; column < n; ++column) {
    const int row = column * 7 % m;
    float sum = 0;
    for (int i = 0; i < k; ++i) sum += a[row * ld + i] * b[i * ld + column];
    expect(c[column * ld + row] == sum);
  }
}

double gelu(double x) { return x / 2 * (1 + std::tanh(0.7978845608 * (x + 0.044715 * x * x * x))); }

template <class T>
void test_epilogue(cublasLtHandle_t handle, cudaDataType type, cublasLtEpilogue_t epilogue) {
  constexpr int m = 16, n = 8, k = 24;
  const Managed<T> a(k * m), b(k * n), c(m * n), d(m * n), bias(m), input(m * n);
  const cublasOperation_t transb = epilogue == CUBLASLT_EPILOGUE_BGRADB ? turned : plain;
  cublasLtMatmulDesc_t product = nullptr;
  ok(cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F));
  const auto set = [&](cublasLtMatmulDescAttributes_t attribute, auto value) {
    ok(cublasLtMatmulDescSetAttribute(product, attribute, &value, sizeof value));
  };
  set(CUBLASLT_MATMUL_DESC_TRANSB, transb);
  set(CUBLASLT_MATMUL_DESC_EPILOGUE, epilogue);
  if ((epilogue & (CUBLASLT_EPILOGUE_BIAS | CUBLASLT_EPILOGUE_BGRADB)) != 0)
    set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, static_cast<void*>(bias));
  if (epilogue == CUBLASLT_EPILOGUE_GELU_AUX_BIAS || epilogue == CUBLASLT_EPILOGUE_DGELU) {
    set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, static_cast<void*>(input));
    set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, int64_t{m});
  }
  cublasLtMatrixLayout_t a_layout = nullptr, b_layout = nullptr, d_layout = nullptr;
  ok(cublasLtMatrixLayoutCreate(&a_layout, type, m, k, m));
  ok(transb == plain ? cublasLtMatrixLayoutCreate(&b_layout, type, k, n, k)
                     : cublasLtMatrixLayoutCreate(&b_layout, type, n, k, n));
  ok(cublasLtMatrixLayoutCreate(&d_layout, type, m, n, m));
  cublasLtMatmulPreference_t preference = nullptr;
  ok(cublasLtMatmulPreferenceCreate(&preference));
  cublasLtMatmulHeuristicResult_t best{};
  int found = 0;
  ok(cublasLtMatmulAlgoGetHeuristic(handle, product, a_layout, b_layout, d_layout, d_layout,
                                    preference, 1, &best, &found));
  expect(found == 1);
  const float alpha = 0.125;
  ok(cublasLtMatmul(handle, product, &alpha, a, a_layout, b, b_layout, &one, c, d_layout, d,
                    d_layout, &best.algo, nullptr, 0, nullptr));
  ok(cudaDeviceSynchronize());

  bool right = true;
  for (int i = 0; i < m * n; ++i) {
    double x = float(c[i]);
    float sum_of_b = 0;
    for (int j = 0; j < k; ++j) {
      const float from_b = b[transb == plain ? i / m * k + j : j * n + i / m];
      x += alpha * float(a[j * m + i % m]) * from_b;
      sum_of_b += from_b;
    }
    const double kept = float(input[i]);
    if ((epilogue & CUBLASLT_EPILOGUE_BIAS) != 0) x += float(bias[i % m]);
    if (epilogue == CUBLASLT_EPILOGUE_BGRADB) right &= float(bias[i / m]) == sum_of_b;
    if (epilogue == CUBLASLT_EPILOGUE_GELU_AUX_BIAS) right &= kept == x;
    if (epilogue == CUBLASLT_EPILOGUE_RELU_BIAS) x = std::fmax(x, 0);
    if (epilogue == CUBLASLT_EPILOGUE_DGELU) x *= (gelu(kept + 1e-5) - gelu(kept - 1e-5)) / 2e-5;
    if ((epilogue & CUBLASLT_EPILOGUE_GELU) != 0) x = gelu(x);
    right &= std::fabs(float(d[i]) - x) <= 1e-3 + std::fabs(x) / 128;
  }
  expect(right, epilogue);
  ok(cublasLtMatmulPreferenceDestroy(preference));
  ok(cublasLtMatmulDescDestroy(product));
  for (auto* layout : {a_layout, b_layout, d_layout}) ok(cublasLtMatrixLayoutDestroy(layout));
}

void test_row_major_batch(cublasLtHandle_t handle) {
  const OnDevice<float> a = {1, 2, 3, 4, 1, 0, 0, 1};
  const OnDevice<float> b = {0, 1, 0, 0, 5, 6, 7, 8};
  const OnDevice<float> d = {9, 9, 9, 9, 9, 9, 9, 9};
  cublasLtMatmulDesc_t product = nullptr;
  cublasLtMatrixLayout_t layout = nullptr;
  ok(cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F));
  ok(cublasLtMatrixLayoutCreate(&layout, CUDA_R_32F, 2, 2, 2));
  const auto set = [&](cublasLtMatrixLayoutAttribute_t attribute, auto value) {
    return cublasLtMatrixLayoutSetAttribute(layout, attribute, &value, sizeof value);
  };
  const auto multiply = [&] {
    return cublasLtMatmul(handle, product, &one, a, layout, b, layout, &zero, d, layout, d, layout,
                          nullptr, nullptr, 0, nullptr);
  };
  ok(set(CUBLASLT_MATRIX_LAYOUT_ORDER, CUBLASLT_ORDER_ROW));
  ok(set(CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, 2));
  ok(set(CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, int64_t{4}));
  ok(multiply());
  expect(d.holds({0, 1, 0, 3, 5, 6, 7, 8}));
  int count = 0;
  ok(cublasLtMatrixLayoutGetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, &count,
                                      sizeof count, nullptr));
  expect(count == 2);

  allow_refusals();
  expect_status(set(CUBLASLT_MATRIX_LAYOUT_LD, 2), CUBLAS_STATUS_INVALID_VALUE);
  const auto set_for_product = [&](cublasLtMatmulDescAttributes_t attribute, auto value) {
    ok(cublasLtMatmulDescSetAttribute(product, attribute, &value, sizeof value));
  };
  set_for_product(CUBLASLT_MATMUL_DESC_EPILOGUE, CUBLASLT_EPILOGUE_BIAS);
  set_for_product(CUBLASLT_MATMUL_DESC_BIAS_POINTER, static_cast<void*>(a));
  expect_status(multiply(), CUBLAS_STATUS_NOT_SUPPORTED);  // D is row-major
  set_for_product(CUBLASLT_MATMUL_DESC_EPILOGUE, CUBLASLT_EPILOGUE_DEFAULT);
  ok(set(CUBLASLT_MATRIX_LAYOUT_ORDER, CUBLASLT_ORDER_COL));
  expect_status(multiply(), CUBLAS_STATUS_INVALID_VALUE);  // there is a bias, and no use for it
  set_for_product(CUBLASLT_MATMUL_DESC_BIAS_POINTER, static_cast<void*>(nullptr));
  ok(set(CUBLASLT_MATRIX_LAYOUT_ROWS, int64_t{1}));
  expect_status(multiply(), CUBLAS_STATUS_INVALID_VALUE);
  ok(cublasLtMatmulDescDestroy(product));
  ok(cublasLtMatrixLayoutDestroy(layout));
}

}  // namespace

int main() {
  cublasHandle_t handle = nullptr;
  ok(cublasCreate(&handle));
  ok(cublasSetMathMode(handle, CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION));
  test_mixed<half>(handle, CUDA_R_16F);
  test_mixed<nv_bfloat16>(handle, CUDA_R_16BF);
  test_half(handle);
  test_large(handle);
  ok(cublasDestroy(handle));

  cublasLtHandle_t light = nullptr;
  ok(cublasLtCreate(&light));
  for (const cublasLtEpilogue_t epilogue :
       {CUBLASLT_EPILOGUE_DEFAULT, CUBLASLT_EPILOGUE_BIAS, CUBLASLT_EPILOGUE_RELU_BIAS,
        CUBLASLT_EPILOGUE_GELU, CUBLASLT_EPILOGUE_GELU_AUX_BIAS, CUBLASLT_EPILOGUE_DGELU,
        CUBLASLT_EPILOGUE_BGRADB}) {
    test_epilogue<float>(light, CUDA_R_32F, epilogue);
    test_epilogue<nv_bfloat16>(light, CUDA_R_16BF, epilogue);
  }
  test_row_major_batch(light);
  ok(cublasLtDestroy(light));
  return verdict();
}
