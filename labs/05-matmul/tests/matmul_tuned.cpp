#include "check_product.hpp"
#include "matmul.hpp"

TEST_CASE("does nothing for m = 0 or n = 0") { check_empty_products(matmul_tuned); }
TEST_CASE("multiplies 1 x 1 x 1") { check_product(matmul_tuned, {1, 1, 1}); }
TEST_CASE("multiplies 2 x 3 x 4") { check_product(matmul_tuned, {2, 3, 4}); }
TEST_CASE("multiplies zeros and the largest floats") { check_extreme_values(matmul_tuned); }
TEST_CASE("gives zeros for 3 x 5 x 0") { check_product(matmul_tuned, {3, 5, 0}); }
TEST_CASE("multiplies 12 x 20 x 18, and then 12 x 18 x 20") { check_unaligned_rows(matmul_tuned); }
TEST_CASE("multiplies 8 x 12 x 16 from unaligned addresses") {
  check_unaligned_starts(matmul_tuned, {8, 12, 16});
}
TEST_CASE("multiplies 17 x 15 x 131 fractions") {
  check_product_of_fractions(matmul_tuned, {17, 15, 131});
}
TEST_CASE("multiplies 65 x 132 x 36") { check_product(matmul_tuned, {65, 132, 36}); }
TEST_CASE("multiplies 127 x 129 x 33") { check_product(matmul_tuned, {127, 129, 33}); }

TEST_CASE("multiplies 521 x 4 x 4, and then 2 x 521 x 3") {
  check_product(matmul_tuned, {521, 4, 4});
  check_product(matmul_tuned, {2, 521, 3});
}

TEST_CASE("multiplies 256 x 256 x 64") {
  harness::measure("large", std::size_t{256} * 256 * 64);
  check_product(matmul_tuned, {256, 256, 64});
}

TEST_CASE("multiplies 32,768 x 3 x 3 (large)") { check_product(matmul_tuned, {32'768, 3, 3}); }
TEST_CASE("multiplies 3 x 32,768 x 3 (large)") { check_product(matmul_tuned, {3, 32'768, 3}); }
