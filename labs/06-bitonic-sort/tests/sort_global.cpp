#include "bitonic_sort.hpp"
#include "check_sort.hpp"

TEST_CASE("does nothing for no keys") { check_sort(sort_global, {}); }
TEST_CASE("sorts 1 key") { check_sort(sort_global, {7}); }
TEST_CASE("sorts 2 keys") { check_sort(sort_global, {9, 4}); }
TEST_CASE("sorts 8 keys") { check_sort(sort_global, {5, 2, 7, 4, 8, 1, 6, 3}); }
TEST_CASE("sorts 32 keys, the largest value among them") {
  check_sort(sort_global, extreme_keys(32));
}
TEST_CASE("sorts 128 keys with many duplicates") { check_sort(sort_global, keys_up_to(9, 128)); }
TEST_CASE("sorts 512 keys, sorted and then reversed") {
  check_sorted_and_reversed(sort_global, 512);
}

TEST_CASE("sorts 2,048 keys, and then 16 others") {
  check_sort(sort_global, any_keys(2048));
  check_sort(sort_global, keys_up_to(99, 16));
}

TEST_CASE("sorts 16,384 keys") {
  harness::measure("large", 16'384);
  check_sort(sort_global, any_keys(16'384));
}

TEST_CASE("sorts 131,072 keys (large)") { check_sort(sort_global, any_keys(131'072)); }
