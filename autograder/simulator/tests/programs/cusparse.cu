// cuSPARSE's SpMV against results worked out by hand. With nvcc, link with -lcusparse.
#include <cusparse.h>

#include <cmath>
#include <cstdint>
#include <cstring>

#include "library_checks.cuh"

static_assert(CUSPARSE_STATUS_SUCCESS == 0 && CUSPARSE_STATUS_NOT_INITIALIZED == 1 &&
              CUSPARSE_STATUS_ALLOC_FAILED == 2 && CUSPARSE_STATUS_INVALID_VALUE == 3 &&
              CUSPARSE_STATUS_EXECUTION_FAILED == 6 && CUSPARSE_STATUS_NOT_SUPPORTED == 10 &&
              CUSPARSE_STATUS_INSUFFICIENT_RESOURCES == 11);
static_assert(CUSPARSE_INDEX_16U == 1 && CUSPARSE_INDEX_32I == 2 && CUSPARSE_INDEX_64I == 3);
static_assert(CUSPARSE_FORMAT_CSR == 1 && CUSPARSE_FORMAT_COO == 3);
static_assert(CUSPARSE_SPMV_ALG_DEFAULT == 0 && CUSPARSE_SPMV_COO_ALG1 == 1 &&
              CUSPARSE_SPMV_CSR_ALG1 == 2 && CUSPARSE_SPMV_CSR_ALG2 == 3 &&
              CUSPARSE_SPMV_COO_ALG2 == 4);
static_assert(CUDA_R_32F == 0 && CUDA_R_64F == 1 && CUDA_R_16F == 2 && CUDA_R_8I == 3 &&
              CUDA_C_32F == 4 && CUDA_C_64F == 5 && CUDA_R_32I == 10);

constexpr cusparseOperation_t plain = CUSPARSE_OPERATION_NON_TRANSPOSE;
constexpr cusparseOperation_t turned = CUSPARSE_OPERATION_TRANSPOSE;
constexpr cusparseSpMVAlg_t usual = CUSPARSE_SPMV_ALG_DEFAULT;
constexpr cusparseIndexBase_t from_zero = CUSPARSE_INDEX_BASE_ZERO;
constexpr cusparseIndexType_t ints = CUSPARSE_INDEX_32I;

template <class T>
constexpr cudaDataType type_of = sizeof(T) == 4 ? CUDA_R_32F : CUDA_R_64F;

template <class T>
void multiply(cusparseHandle_t handle, cusparseOperation_t op, const T* alpha,
              cusparseConstSpMatDescr_t a, const T* x, const T* beta, T* y,
              cusparseSpMVAlg_t algorithm = usual) {
  std::int64_t rows = 0, columns = 0, entries = 0;
  ok(cusparseSpMatGetSize(a, &rows, &columns, &entries));
  expect(rows == 3 && columns == 4 && entries == 5);
  cusparseConstDnVecDescr_t in = nullptr;
  cusparseDnVecDescr_t out = nullptr;
  ok(cusparseCreateConstDnVec(&in, op == plain ? columns : rows, x, type_of<T>));
  ok(cusparseCreateDnVec(&out, op == plain ? rows : columns, y, type_of<T>));
  size_t bytes = 0;
  void* buffer = nullptr;
  ok(cusparseSpMV_bufferSize(handle, op, alpha, a, in, beta, out, type_of<T>, algorithm, &bytes));
  ok(cudaMalloc(&buffer, bytes));
  ok(cusparseSpMV(handle, op, alpha, a, in, beta, out, type_of<T>, algorithm, buffer));
  ok(cudaDeviceSynchronize());
  ok(cudaFree(buffer));
  ok(cusparseDestroyDnVec(in));
  ok(cusparseDestroyDnVec(out));
}

// Every test has this matrix:  1 0 2 0
//                              0 0 0 0
//                              0 3 4 5
template <class T, class Index>
void test_products(cusparseHandle_t handle, bool csr, cusparseIndexBase_t base) {
  const Index b = base;
  const cusparseIndexType_t index_type = sizeof(Index) == 4 ? ints : CUSPARSE_INDEX_64I;
  const OnDevice<Index> offsets = {b, b + 2, b + 2, b + 5};
  const OnDevice<Index> rows = {b, b, b + 2, b + 2, b + 2};
  const OnDevice<Index> columns = {b, b + 2, b + 1, b + 2, b + 3};
  const OnDevice<T> values = {1, 2, 3, 4, 5};
  cusparseConstSpMatDescr_t a = nullptr;
  ok(csr ? cusparseCreateConstCsr(&a, 3, 4, 5, offsets, columns, values, index_type, index_type,
                                  base, type_of<T>)
         : cusparseCreateConstCoo(&a, 3, 4, 5, rows, columns, values, index_type, base,
                                  type_of<T>));

  const T zero = 0, one = 1, two = 2, nan = NAN;
  const OnDevice<T> x = {1, -1, 2, 3};
  const OnDevice<T> y = {nan, nan, nan};
  multiply<T>(handle, plain, &one, a, x, &zero, y);
  expect(y.holds({5, 0, 20}));
  multiply<T>(handle, plain, &one, a, x, &two, y,
              csr ? CUSPARSE_SPMV_CSR_ALG2 : CUSPARSE_SPMV_COO_ALG2);
  expect(y.holds({15, 0, 60}));
  multiply<T>(handle, turned, &two, a, y, &one, x);
  expect(x.holds({31, 359, 542, 603}));
  ok(cusparseDestroySpMat(a));
}

struct Example {
  const OnDevice<int> offsets = {0, 2, 2, 5};
  const OnDevice<int> columns = {0, 2, 1, 2, 3};
  const OnDevice<float> values = {1, 2, 3, 4, 5};
  const OnDevice<float> x = {1, -1, 2, 3};
  const OnDevice<float> y = {1, 1, 1};
  cusparseSpMatDescr_t a = nullptr;

  Example() {
    ok(cusparseCreateCsr(&a, 3, 4, 5, offsets, columns, values, ints, ints, from_zero, CUDA_R_32F));
  }
  ~Example() { ok(cusparseDestroySpMat(a)); }
};

void test_options(cusparseHandle_t handle) {
  const Example example;
  cudaStream_t stream = nullptr;
  cudaStream_t current = nullptr;
  cusparsePointerMode_t mode = CUSPARSE_POINTER_MODE_HOST;
  ok(cudaStreamCreate(&stream));
  ok(cusparseSetStream(handle, stream));
  ok(cusparseGetStream(handle, &current));
  ok(cusparseSetPointerMode(handle, CUSPARSE_POINTER_MODE_DEVICE));
  ok(cusparseGetPointerMode(handle, &mode));
  expect(current == stream && mode == CUSPARSE_POINTER_MODE_DEVICE);

  const OnDevice<float> two = {2};
  const OnDevice<float> ones = {1, 1, 1, 1, 1};
  ok(cusparseSpMatSetValues(example.a, ones));
  multiply<float>(handle, plain, two, example.a, example.x, two, example.y);
  expect(example.y.holds({8, 2, 10}));
  ok(cusparseSetPointerMode(handle, CUSPARSE_POINTER_MODE_HOST));
  ok(cusparseSetStream(handle, nullptr));
  ok(cudaStreamDestroy(stream));

  cusparseDnVecDescr_t vector = nullptr;
  void* values = nullptr;
  ok(cusparseCreateDnVec(&vector, 3, example.y, CUDA_R_32F));
  ok(cusparseDnVecSetValues(vector, ones));
  ok(cusparseDnVecGetValues(vector, &values));
  expect(values == static_cast<float*>(ones));
  ok(cusparseDestroyDnVec(vector));
  ok(cusparseDestroyDnVec(nullptr));
}

void test_refusals(cusparseHandle_t handle) {
  allow_refusals();
  const auto invalid = [](cusparseStatus_t status, int line = __builtin_LINE()) {
    expect_status(status, CUSPARSE_STATUS_INVALID_VALUE, line);
  };
  const Example example;
  const auto create = [&](int rows, int entries, cusparseIndexType_t offset_type) {
    cusparseSpMatDescr_t never = nullptr;
    return cusparseCreateCsr(&never, rows, 4, entries, example.offsets, example.columns,
                             example.values, offset_type, ints, from_zero, CUDA_R_32F);
  };
  invalid(create(-1, 5, ints));
  invalid(create(3, 13, ints));
  expect_status(create(3, 5, CUSPARSE_INDEX_64I), CUSPARSE_STATUS_NOT_SUPPORTED);

  cusparseDnVecDescr_t x = nullptr;
  cusparseDnVecDescr_t y = nullptr;
  invalid(cusparseCreateDnVec(&x, -1, example.x, CUDA_R_32F));
  invalid(cusparseCreateDnVec(&x, 1, static_cast<float*>(example.x) + 1, CUDA_R_64F));
  ok(cusparseCreateDnVec(&x, 4, example.x, CUDA_R_32F));
  ok(cusparseCreateDnVec(&y, 3, example.y, CUDA_R_32F));
  const float one = 1;
  size_t bytes = 0;
  invalid(cusparseSpMV_bufferSize(nullptr, plain, &one, example.a, x, &one, y, CUDA_R_32F, usual,
                                  &bytes));
  invalid(cusparseSpMV_bufferSize(handle, turned, &one, example.a, x, &one, y, CUDA_R_32F, usual,
                                  &bytes));
  invalid(
      cusparseSpMV_bufferSize(handle, plain, &one, nullptr, x, &one, y, CUDA_R_32F, usual, &bytes));
  expect_status(cusparseSpMV_bufferSize(handle, plain, &one, example.a, x, &one, y, CUDA_R_64F,
                                        usual, &bytes),
                CUSPARSE_STATUS_NOT_SUPPORTED);
  invalid(cusparseSpMV(handle, plain, &one, example.a, x, &one, y, CUDA_R_32F,
                       CUSPARSE_SPMV_COO_ALG1, &bytes));
  ok(cusparseDestroyDnVec(x));
  ok(cusparseDestroyDnVec(y));
  expect(std::strcmp(cusparseGetErrorName(CUSPARSE_STATUS_INVALID_VALUE),
                     "CUSPARSE_STATUS_INVALID_VALUE") == 0);
}

void test_conversions(cusparseHandle_t handle) {
  for (const int base : {0, 1}) {
    const auto from = static_cast<cusparseIndexBase_t>(base);
    const OnDevice<int> rows({base + 1, base + 1, base + 3});  // of 5, so both ends are empty
    const OnDevice<int> offsets({9, 9, 9, 9, 9, 9});
    const OnDevice<int> rows_again({9, 9, 9});
    ok(cusparseXcoo2csr(handle, rows, 3, 5, offsets, from));
    expect(offsets.holds({base, base, base + 2, base + 2, base + 3, base + 3}));
    ok(cusparseXcsr2coo(handle, offsets, 3, 5, rows_again, from));
    expect(rows_again.holds({base + 1, base + 1, base + 3}));
  }
}

int main() {
  cusparseHandle_t handle = nullptr;
  ok(cusparseCreate(&handle));
  if (failures > 0) return verdict();
  for (const bool csr : {true, false}) {
    for (const cusparseIndexBase_t base : {from_zero, CUSPARSE_INDEX_BASE_ONE}) {
      test_products<float, std::int32_t>(handle, csr, base);
      test_products<double, std::int64_t>(handle, csr, base);
    }
  }
  test_options(handle);
  test_refusals(handle);
  test_conversions(handle);
  ok(cusparseDestroy(handle));
  return verdict();
}
