#include "check_product.hpp"
#include "matmul.hpp"

TEST_CASE("does nothing for m = 0 or n = 0") { check_empty_products(matmul_naive); }
TEST_CASE("multiplies 1 x 1 x 1") { check_product(matmul_naive, {1, 1, 1}); }
TEST_CASE("multiplies 2 x 3 x 4") { check_product(matmul_naive, {2, 3, 4}); }
TEST_CASE("multiplies zeros and the largest floats") { check_extreme_values(matmul_naive); }
TEST_CASE("gives zeros for 3 x 5 x 0") { check_product(matmul_naive, {3, 5, 0}); }
TEST_CASE("multiplies 3 x 2 x 1,031") { check_product(matmul_naive, {3, 2, 1031}); }
TEST_CASE("multiplies 17 x 15 x 31 fractions") {
  check_product_of_fractions(matmul_naive, {17, 15, 31});
}
TEST_CASE("multiplies 31 x 65 x 33") { check_product(matmul_naive, {31, 65, 33}); }
TEST_CASE("multiplies 8 x 12 x 16 from unaligned addresses") {
  check_unaligned_starts(matmul_naive, {8, 12, 16});
}

TEST_CASE("multiplies 1,031 x 2 x 3, and then 2 x 1,031 x 3") {
  check_product(matmul_naive, {1031, 2, 3});
  check_product(matmul_naive, {2, 1031, 3});
}

TEST_CASE("multiplies 96 x 160 x 64") {
  harness::measure("large", std::size_t{96} * 160 * 64);
  check_product(matmul_naive, {96, 160, 64});
}

TEST_CASE("multiplies 32,768 x 3 x 3 (large)") { check_product(matmul_naive, {32'768, 3, 3}); }
TEST_CASE("multiplies 3 x 32,768 x 3 (large)") { check_product(matmul_naive, {3, 32'768, 3}); }
TEST_CASE("multiplies 3 x 3 x 32,768 (large)") { check_product(matmul_naive, {3, 3, 32'768}); }

TEST_CASE("multiplies 17,407 x 1,023 x 1 (large)") {
  harness::try_ends_first();
  // Like harness::large_size, the product is one more than a multiple of 1,024, and above 2^24.
  constexpr int m = 17'407;
  constexpr int n = 1023;
  const auto value = [](int i) { return i % 1021 + 1; };
  const harness::LargeArray<float> a("a", m, value);
  const harness::LargeArray<float> b("b", n, value);
  const harness::LargeArray<float> c("c", m * n, {.columns = n});
  harness::run([&] { matmul_naive(a.data(), b.data(), c.data(), m, n, 1); });
  c.expect_equal([&](int i) { return value(i / n) * value(i % n); });
}
