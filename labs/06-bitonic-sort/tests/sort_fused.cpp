#include "bitonic_sort.hpp"
#include "check_sort.hpp"

TEST_CASE("does nothing for no keys") { check_sort(sort_fused, {}); }
TEST_CASE("sorts 1 key") { check_sort(sort_fused, {7}); }
TEST_CASE("sorts 2 keys") { check_sort(sort_fused, {9, 4}); }
TEST_CASE("sorts 7 keys") { check_sort(sort_fused, {5, 2, 7, 4, 1, 6, 3}); }
TEST_CASE("sorts 33 keys, the largest value among them") {
  check_sort(sort_fused, extreme_keys(33));
}
TEST_CASE("sorts 1,023 keys, sorted and then reversed") {
  check_sorted_and_reversed(sort_fused, 1023);
}
TEST_CASE("sorts 2,048 keys with many duplicates") { check_sort(sort_fused, keys_up_to(99, 2048)); }

// The last key is the smallest, and has to cross every tile.
TEST_CASE("sorts 8,193 reversed keys") { check_sort(sort_fused, reversed(sorted(any_keys(8193)))); }

// Just under a power of two, so that the counts hardly depend on how the rest is padded.
TEST_CASE("sorts 32,749 keys") {
  harness::measure("large", 32'749);
  check_sort(sort_fused, any_keys(32'749));
}

TEST_CASE("sorts 262,145 keys (large)") { check_sort(sort_fused, any_keys(262'145)); }
