// The sums of a tensor core, bit for bit as Hopper's.
#pragma once

#include "tensor_cores/fragments.hpp"

namespace sim {

/// Room for any matrix of a product. A double holds every type of element exactly.
template <class T>
using Square = std::array<std::array<T, 32>, 32>;

struct Factor {
  Square<double> values;
  Square<std::int16_t> exponents;  // room for add_product()'s own use
};

/// Adds A * B to the sums, which are rounded after each `terms_at_once` along k.
void add_product(const MatrixProduct& product, int terms_at_once, Factor& a, Factor& b,
                 Square<double>& sums);

}  // namespace sim
