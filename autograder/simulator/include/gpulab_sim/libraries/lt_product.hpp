// The stand-in for cuBLASLt: the handle, and a product with its epilogue.
#pragma once

#include "blas_products.hpp"
#include "lt_descriptors.hpp"

// A program may cast a cuBLAS handle to this.
struct cublasLtContext : cublasContext {};
using cublasLtHandle_t = cublasLtContext*;

struct cublasLtMatmulAlgo_t {
  std::uint64_t data[8];
};
struct cublasLtMatmulHeuristicResult_t {
  cublasLtMatmulAlgo_t algo;
  std::size_t workspaceSize;
  cublasStatus_t state;
  float wavesCount;
  int reserved[4];
};

namespace gpulab_sim::libraries::lt {

using Operation = cublasLtMatmulDescOpaque_t;

inline void require_modelled(const Call& call, bool holds, const char* what, long long value) {
  if (holds) return;
  call.refuse(Refusal::NotSupported, "unsupported", "It needs a GPU.",
              "the simulator's stand-in lacks %s %lld", what, value);
}

/// op(A), by its layout.
struct Matrix {
  Matrix(const Call& call, char letter, cublasLtMatrixLayout_t descriptor,
         long long op = CUBLAS_OP_N) {
    const char name[] = {static_cast<char>(letter - 'a' + 'A'), 'd', 'e', 's', 'c', 0};
    const auto& layout = call.alive(name, descriptor);
    const long long order = layout.get(CUBLASLT_MATRIX_LAYOUT_ORDER);
    require_modelled(call, order <= CUBLASLT_ORDER_ROW, "order", order);
    call.require_choice(letter == 'a' ? "TRANSA" : "TRANSB", static_cast<int>(op), 3);
    const bool plain = op == CUBLAS_OP_N;
    rows = layout.get(plain ? CUBLASLT_MATRIX_LAYOUT_ROWS : CUBLASLT_MATRIX_LAYOUT_COLS);
    columns = layout.get(plain ? CUBLASLT_MATRIX_LAYOUT_COLS : CUBLASLT_MATRIX_LAYOUT_ROWS);
    count = layout.get(CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT);
    stride = count > 1 ? layout.get(CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET) : 0;
    shape = blas::operand(call, letter, layout.get<cudaDataType>(CUBLASLT_MATRIX_LAYOUT_TYPE),
                          layout.get(CUBLASLT_MATRIX_LAYOUT_LD), rows, columns,
                          plain == (order == CUBLASLT_ORDER_COL) ? CUBLAS_OP_N : CUBLAS_OP_T);
  }

  [[nodiscard]] abi::Operand at(const void* data, long long index) const {
    return blas::moved({data, shape.type, shape.row_step, shape.column_step}, index * stride);
  }

  long long rows, columns, count, stride;
  abi::Operand shape;
};

/// Descriptors that fit together.
struct Plan {
  Plan(const Call& call, cublasLtMatmulDesc_t descriptor, cublasLtMatrixLayout_t Adesc,
       cublasLtMatrixLayout_t Bdesc, cublasLtMatrixLayout_t Cdesc, cublasLtMatrixLayout_t Ddesc)
      : operation(call.alive("computeDesc", descriptor)),
        a(call, 'a', Adesc, operation.get(CUBLASLT_MATMUL_DESC_TRANSA)),
        b(call, 'b', Bdesc, operation.get(CUBLASLT_MATMUL_DESC_TRANSB)),
        c(call, 'c', Cdesc != nullptr ? Cdesc : Ddesc),
        d(call, 'd', Ddesc) {
    call.require(a.columns == b.rows && a.rows == d.rows && b.columns == d.columns &&
                     c.rows == d.rows && c.columns == d.columns,
                 "A layout describes a matrix as it is stored, before it is transposed.",
                 "op(A) is %lld by %lld, op(B) %lld by %lld, C %lld by %lld and D %lld by %lld",
                 a.rows, a.columns, b.rows, b.columns, c.rows, c.columns, d.rows, d.columns);
    const blas::Precision precision =
        operation.get<cublasComputeType_t>(CUBLASLT_MATMUL_DESC_COMPUTE_TYPE);
    blas::require_types(call, a.shape.type, b.shape.type, c.shape.type, precision);
    scale_type = operation.get<cudaDataType>(CUBLASLT_MATMUL_DESC_SCALE_TYPE);
    call.require(scale_type == precision.type && d.shape.type == c.shape.type,
                 "alpha and beta have the type of the sums, and D has the type of C.",
                 "it computes in %s, with scalars of %s, C of %s and D of %s",
                 name_of(precision.type), name_of(scale_type), name_of(c.shape.type),
                 name_of(d.shape.type));
    if (Ddesc->get(CUBLASLT_MATRIX_LAYOUT_ORDER) == CUBLASLT_ORDER_ROW &&
        operation.get(CUBLASLT_MATMUL_DESC_EPILOGUE) != CUBLASLT_EPILOGUE_DEFAULT) {
      call.refuse(Refusal::NotSupported, "invalid-launch",
                  "Describe each matrix as its transpose, by columns, and swap A and B.",
                  "an epilogue needs a column-major D, but `Ddesc` has CUBLASLT_ORDER_ROW");
    }
  }

  const Operation& operation;
  Matrix a, b, c, d;
  cudaDataType scale_type;
};

inline abi::Operand bias_of(const Call& call, const Plan& plan, long long index) {
  const int type = plan.operation.get<int>(CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE);
  const abi::Operand bias{plan.operation.get<void*>(CUBLASLT_MATMUL_DESC_BIAS_POINTER),
                          type < 0 ? plan.d.shape.type : static_cast<cudaDataType>(type), 1};
  blas::require_modelled(call, "BIAS_DATA_TYPE", bias.type);
  call.require_not_null("BIAS_POINTER", bias.data);
  call.require_on_device("BIAS_POINTER", bias.data);
  return blas::moved(bias, index * plan.operation.get(CUBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE));
}

inline abi::Operand input_of(const Call& call, const Plan& plan, long long index) {
  const Operation& operation = plan.operation;
  const abi::Operand input{operation.get<void*>(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER),
                           plan.d.shape.type, 1,
                           operation.get(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD)};
  call.require(input.column_step >= plan.d.rows, blas::column_major_advice,
               "EPILOGUE_AUX_LD is %lld, but a column has %lld elements", input.column_step,
               plan.d.rows);
  call.require_on_device("EPILOGUE_AUX_POINTER", input.data);
  return blas::moved(input, index * operation.get(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE));
}

/// A bias's gradient adds up each row of A, or each column of B. That is a product with ones.
inline void sum_along_depth(const abi::Product& product, bool of_a, const abi::Operand& sums) {
  const float one = 1;
  const abi::Operand& b = product.b;
  abi::multiply({.m = of_a ? product.m : product.n,
                 .n = 1,
                 .k = product.k,
                 .a = of_a ? product.a : abi::Operand{b.data, b.type, b.column_step, b.row_step},
                 .b = {&one},
                 .d = sums});
}

inline void multiply(const Call& call, const Plan& plan, abi::Product product, long long index) {
  const int epilogue = plan.operation.get<int>(CUBLASLT_MATMUL_DESC_EPILOGUE);
  const bool sums = epilogue == CUBLASLT_EPILOGUE_BGRADA || epilogue == CUBLASLT_EPILOGUE_BGRADB;
  const int activation = epilogue & ~CUBLASLT_EPILOGUE_BIAS;
  call.require(
      sums || epilogue != activation || plan.operation.get(CUBLASLT_MATMUL_DESC_BIAS_POINTER) == 0,
      "Choose one with BIAS in its name, or leave the pointer null.",
      "BIAS_POINTER is set, but epilogue %d has no bias", epilogue);
  if (epilogue != activation) product.bias = bias_of(call, plan, index);
  if (activation == CUBLASLT_EPILOGUE_RELU) {
    product.activation = abi::Activation::Relu;
  } else if (activation == CUBLASLT_EPILOGUE_GELU) {
    product.activation = abi::Activation::Gelu;
  } else if (activation == CUBLASLT_EPILOGUE_GELU_AUX || epilogue == CUBLASLT_EPILOGUE_DGELU) {
    product.activation =
        epilogue == CUBLASLT_EPILOGUE_DGELU ? abi::Activation::GeluGradient : abi::Activation::Gelu;
    product.input = input_of(call, plan, index);
  } else {
    require_modelled(call, sums || activation <= CUBLASLT_EPILOGUE_DEFAULT, "epilogue", epilogue);
  }
  blas::multiply(call, product, "D");
  if (sums)
    sum_along_depth(product, epilogue == CUBLASLT_EPILOGUE_BGRADA, bias_of(call, plan, index));
}

}  // namespace gpulab_sim::libraries::lt

inline cublasStatus_t cublasLtCreate(cublasLtHandle_t* handle) {
  using namespace gpulab_sim::libraries;
  return blas::attempt(Call(__func__), [&](const Call& call) { create_handle(call, handle); });
}

inline cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle) {
  using namespace gpulab_sim::libraries;
  return blas::with_handle(Call(__func__), handle, [&](const Call&) { destroy_handle(*handle); });
}

/// There is one algorithm, which needs no workspace.
inline cublasStatus_t cublasLtMatmulAlgoGetHeuristic(
    cublasLtHandle_t handle, cublasLtMatmulDesc_t computeDesc, cublasLtMatrixLayout_t Adesc,
    cublasLtMatrixLayout_t Bdesc, cublasLtMatrixLayout_t Cdesc, cublasLtMatrixLayout_t Ddesc,
    cublasLtMatmulPreference_t preference, int requestedAlgoCount,
    cublasLtMatmulHeuristicResult_t results[], int* returnAlgoCount) {
  using namespace gpulab_sim::libraries;
  return blas::with_handle(Call(__func__), handle, [&](const Call& call) {
    call.alive("preference", preference);
    call.require(requestedAlgoCount > 0, "Ask for at least one.", "`requestedAlgoCount` is %d",
                 requestedAlgoCount);
    call.require_not_null("heuristicResultsArray", results);
    call.require_not_null("returnAlgoCount", returnAlgoCount);
    *returnAlgoCount = 0;
    const lt::Plan checked(call, computeDesc, Adesc, Bdesc, Cdesc, Ddesc);
    results[(*returnAlgoCount)++] = {{}, 0, CUBLAS_STATUS_SUCCESS, 1, {}};
  });
}

inline cublasStatus_t cublasLtMatmul(cublasLtHandle_t handle, cublasLtMatmulDesc_t computeDesc,
                                     const void* alpha, const void* A, cublasLtMatrixLayout_t Adesc,
                                     const void* B, cublasLtMatrixLayout_t Bdesc, const void* beta,
                                     const void* C, cublasLtMatrixLayout_t Cdesc, void* D,
                                     cublasLtMatrixLayout_t Ddesc,
                                     const cublasLtMatmulAlgo_t* /*algo*/, void* workspace,
                                     std::size_t workspaceSizeInBytes, cudaStream_t stream) {
  using namespace gpulab_sim::libraries;
  return blas::with_handle(Call(__func__), handle, [&](const Call& call) {
    const lt::Plan plan(call, computeDesc, Adesc, Bdesc, Cdesc, Ddesc);
    const long long mode = plan.operation.get(CUBLASLT_MATMUL_DESC_POINTER_MODE);
    lt::require_modelled(call, mode <= CUBLASLT_POINTER_MODE_DEVICE, "pointer mode", mode);
    const Context context{stream, mode == CUBLASLT_POINTER_MODE_DEVICE};
    wait_for_turn(context);
    if (workspaceSizeInBytes > 0) {
      call.require_not_null("workspace", workspace);
      call.require_on_device("workspace", workspace);
    }
    gpulab_sim::abi::Product product{plan.d.rows, plan.d.columns, plan.a.columns};
    if (product.m == 0 || product.n == 0) return;

    product.alpha = blas::scalar(call, context, "alpha", alpha, plan.scale_type);
    product.beta = blas::scalar(call, context, "beta", beta, plan.scale_type);
    for (long long i = 0; i < plan.d.count; ++i) {
      product.a = plan.a.at(A, i);
      product.b = plan.b.at(B, i);
      product.c = plan.c.at(C, i);
      product.d = plan.d.at(D, i);
      lt::multiply(call, plan, product, i);
    }
  });
}
