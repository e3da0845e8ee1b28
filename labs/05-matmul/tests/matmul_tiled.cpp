#include "check_product.hpp"
#include "matmul.hpp"

TEST_CASE("does nothing for m = 0 or n = 0") { check_empty_products(matmul_tiled); }
TEST_CASE("multiplies 1 x 1 x 1") { check_product(matmul_tiled, {1, 1, 1}); }
TEST_CASE("multiplies 2 x 3 x 4") { check_product(matmul_tiled, {2, 3, 4}); }
TEST_CASE("multiplies zeros and the largest floats") { check_extreme_values(matmul_tiled); }
TEST_CASE("gives zeros for 3 x 5 x 0") { check_product(matmul_tiled, {3, 5, 0}); }
TEST_CASE("multiplies 3 x 2 x 1,031") { check_product(matmul_tiled, {3, 2, 1031}); }
TEST_CASE("multiplies 17 x 15 x 31 fractions") {
  check_product_of_fractions(matmul_tiled, {17, 15, 31});
}
TEST_CASE("multiplies 31 x 65 x 33") { check_product(matmul_tiled, {31, 65, 33}); }
TEST_CASE("multiplies 8 x 12 x 16 from unaligned addresses") {
  check_unaligned_starts(matmul_tiled, {8, 12, 16});
}

TEST_CASE("multiplies 1,031 x 2 x 3, and then 2 x 1,031 x 3") {
  check_product(matmul_tiled, {1031, 2, 3});
  check_product(matmul_tiled, {2, 1031, 3});
}

TEST_CASE("multiplies 96 x 160 x 64") {
  harness::measure("large", std::size_t{96} * 160 * 64);
  check_product(matmul_tiled, {96, 160, 64});
}

TEST_CASE("multiplies 32,768 x 3 x 3 (large)") { check_product(matmul_tiled, {32'768, 3, 3}); }
TEST_CASE("multiplies 3 x 32,768 x 3 (large)") { check_product(matmul_tiled, {3, 32'768, 3}); }
