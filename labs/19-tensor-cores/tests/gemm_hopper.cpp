#include "check_product.hpp"
#include "tensor_cores.hpp"

TEST_CASE("does nothing for m = 0 or n = 0") { check_empty_products(gemm_hopper); }
TEST_CASE("multiplies 16 x 8 x 16") { check_product(gemm_hopper, {16, 8, 16}); }
TEST_CASE("multiplies 1 x 8 x 8") { check_product(gemm_hopper, {1, 8, 8}); }
TEST_CASE("gives zeros for 3 x 8 x 0") { check_product(gemm_hopper, {3, 8, 0}); }
TEST_CASE("keeps sums that no half can hold") { check_extreme_values(gemm_hopper); }

TEST_CASE("multiplies 9 x 24 x 40 from addresses that are multiples of 16 only") {
  check_product(gemm_hopper, {9, 24, 40}, by_16_bytes);
}

TEST_CASE("multiplies 17 x 16 x 328 fractions") {
  check_product_of_fractions(gemm_hopper, {17, 16, 328});
}
TEST_CASE("multiplies 129 x 264 x 72") { check_product(gemm_hopper, {129, 264, 72}); }
TEST_CASE("multiplies 521 x 8 x 8, and then 2 x 520 x 8") { check_long_sides(gemm_hopper); }
TEST_CASE("multiplies 256 x 256 x 512") { check_measured_product(gemm_hopper, 512); }

// A block that stays goes round its ring of stages, from one tile into the next.
TEST_CASE("multiplies 521 x 8 x 296 on two multiprocessors") {
  harness::limit_multiprocessors(2);
  check_product(gemm_hopper, {521, 8, 296});
}

// More tiles than an H100 has multiprocessors.
TEST_CASE("multiplies 32,768 x 8 x 8 (large)") { check_product(gemm_hopper, {32'768, 8, 8}); }
