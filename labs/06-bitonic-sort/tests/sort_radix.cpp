#include "bitonic_sort.hpp"
#include "check_sort.hpp"

TEST_CASE("does nothing for no keys") { check_sort(sort_radix, {}); }
TEST_CASE("sorts 7 keys") { check_sort(sort_radix, {5, 2, 7, 4, 1, 6, 3}); }

// A pass that reorders keys with equal digits undoes the passes before it.
TEST_CASE("sorts 100 keys whose high digits are equal") {
  check_sort(sort_radix, keys_up_to(999, 100));
}

TEST_CASE("sorts 1,000 keys, sorted and then reversed") {
  check_sorted_and_reversed(sort_radix, 1000);
}

TEST_CASE("sorts 1,025 keys, the largest value among them") {
  check_sort(sort_radix, extreme_keys(1025));
}

TEST_CASE("sorts 16,385 keys") {
  harness::measure("large", 16'385);
  check_sort(sort_radix, any_keys(16'385));
}

TEST_CASE("sorts 131,072 keys (large)") { check_sort(sort_radix, any_keys(131'072)); }
