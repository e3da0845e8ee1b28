#include "bitonic_sort.hpp"
#include "check_sort.hpp"

TEST_CASE("does nothing for no keys") { check_sort(sort_shared, {}); }
TEST_CASE("sorts 1 key") { check_sort(sort_shared, {7}); }
TEST_CASE("sorts 2 keys") { check_sort(sort_shared, {9, 4}); }
TEST_CASE("sorts 8 keys") { check_sort(sort_shared, {5, 2, 7, 4, 8, 1, 6, 3}); }
TEST_CASE("sorts 32 keys, the largest value among them") {
  check_sort(sort_shared, extreme_keys(32));
}
TEST_CASE("sorts 128 keys with many duplicates") { check_sort(sort_shared, keys_up_to(9, 128)); }
TEST_CASE("sorts 512 keys, sorted and then reversed") {
  check_sorted_and_reversed(sort_shared, 512);
}

TEST_CASE("sorts 2,048 keys, and then 16 others") {
  check_sort(sort_shared, any_keys(2048));
  check_sort(sort_shared, keys_up_to(99, 16));
}

// Even the largest tile that static shared memory holds leaves a plain step to cross tiles.
TEST_CASE("sorts 32,768 keys") {
  harness::measure("large", 32'768);
  check_sort(sort_shared, any_keys(32'768));
}

TEST_CASE("sorts 131,072 keys (large)") { check_sort(sort_shared, any_keys(131'072)); }
