// A product of matrices, which the runtime forms at full speed for cuBLAS and cuBLASLt.
#pragma once

#include "../../library_types.h"

namespace gpulab_sim::abi {

/// A matrix of float, double, half or bfloat16. Steps are in elements.
struct Operand {
  const void* data = nullptr;
  cudaDataType type = CUDA_R_32F;
  long long row_step = 0;
  long long column_step = 0;

  [[nodiscard]] long long element_bytes() const {
    return type == CUDA_R_64F ? 8 : type == CUDA_R_32F ? 4 : 2;
  }
};

enum class Activation { None, Relu, Gelu, GeluGradient };

/// d = activation(alpha * a * b + beta * c + bias), where d is m by n and a has k columns.
struct Product {
  long long m = 0;
  long long n = 0;
  long long k = 0;
  double alpha = 1;
  double beta = 0;
  Operand a{}, b{}, c{}, d{};
  Operand bias{};  // one column, or no data
  Activation activation = Activation::None;
  Operand input{};  // of the activation: Gelu writes it if it has data, and GeluGradient reads it
};

/// Checks and counts each operand once, as an access of the library call that is under way.
void multiply(const Product& product) noexcept;

}  // namespace gpulab_sim::abi
