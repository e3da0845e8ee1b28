#include "check_product.hpp"
#include "tensor_cores.hpp"

TEST_CASE("does nothing for m = 0 or n = 0") { check_empty_products(gemm_mma); }
TEST_CASE("multiplies 16 x 8 x 16") { check_product(gemm_mma, {16, 8, 16}); }
TEST_CASE("multiplies 1 x 8 x 8") { check_product(gemm_mma, {1, 8, 8}); }
TEST_CASE("gives zeros for 3 x 8 x 0") { check_product(gemm_mma, {3, 8, 0}); }
TEST_CASE("keeps sums that no half can hold") { check_extreme_values(gemm_mma); }

TEST_CASE("multiplies 9 x 24 x 40 from addresses that are multiples of 16 only") {
  check_product(gemm_mma, {9, 24, 40}, by_16_bytes);
}

TEST_CASE("multiplies 17 x 16 x 328 fractions") {
  check_product_of_fractions(gemm_mma, {17, 16, 328});
}
TEST_CASE("multiplies 129 x 264 x 72") { check_product(gemm_mma, {129, 264, 72}); }
TEST_CASE("multiplies 521 x 8 x 8, and then 2 x 520 x 8") { check_long_sides(gemm_mma); }
TEST_CASE("multiplies 256 x 256 x 128") { check_measured_product(gemm_mma, 128); }
