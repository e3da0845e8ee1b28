// The product that the tensor cores form, for both WMMA and mma.sync.
#pragma once

#include "core/program.hpp"
#include "tensor_cores/fragments.hpp"

namespace sim {

/// One lane's part in a product.
struct ProductPart {
  MatrixProduct product;
  int terms_at_once;  // along k, between two roundings
  void* d;
  const void* a;
  const void* b;
  const void* c;
};

/// Waits for the running thread's whole warp. `name` is what findings call the operation.
void multiply_in_warp(const char* name, ProductPart part, Address caller);

}  // namespace sim
