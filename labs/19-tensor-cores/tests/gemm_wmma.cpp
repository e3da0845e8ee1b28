#include "check_product.hpp"
#include "tensor_cores.hpp"

TEST_CASE("does nothing for m = 0 or n = 0") { check_empty_products(gemm_wmma); }
TEST_CASE("multiplies 16 x 16 x 16") { check_product(gemm_wmma, {16, 16, 16}); }
TEST_CASE("multiplies 1 x 1 x 1") { check_product(gemm_wmma, {1, 1, 1}); }
TEST_CASE("multiplies 2 x 3 x 5") { check_product(gemm_wmma, {2, 3, 5}); }
TEST_CASE("gives zeros for 3 x 5 x 0") { check_product(gemm_wmma, {3, 5, 0}); }
TEST_CASE("keeps sums that no half can hold") { check_extreme_values(gemm_wmma); }

TEST_CASE("multiplies 16 x 32 x 16 from unaligned addresses") {
  for (const Offsets offsets : {Offsets{.a = 1}, Offsets{.b = 1}, Offsets{.c = 1}, by_16_bytes}) {
    check_product(gemm_wmma, {16, 32, 16}, offsets);
  }
}

TEST_CASE("multiplies 17 x 15 x 131 fractions") {
  check_product_of_fractions(gemm_wmma, {17, 15, 131});
}
TEST_CASE("multiplies 32 x 34 x 48") { check_product(gemm_wmma, {32, 34, 48}); }
TEST_CASE("multiplies 129 x 131 x 33") { check_product(gemm_wmma, {129, 131, 33}); }
TEST_CASE("multiplies 521 x 8 x 8, and then 2 x 520 x 8") { check_long_sides(gemm_wmma); }
TEST_CASE("multiplies 256 x 256 x 64") { check_measured_product(gemm_wmma, 64); }
